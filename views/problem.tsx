import type { JSX } from "hono/jsx/jsx-runtime";

interface Props {
  readonly title: string;
  /** Without its full stop, as errors have it. */
  readonly message: string;
}

/** A page that says what went wrong, and where to go instead. */
export function Problem({ title, message }: Props): JSX.Element {
  return (
    <section class="problem stack">
      <h1>{title}</h1>
      <p role="status">{sentence(message)}</p>
      <p class="row">
        <a class="button primary" href="/">Browse the gallery</a>
        <a class="button" href="/life">Open the workbench</a>
      </p>
    </section>
  );
}

/** The same in brief, to float over a page that stays as it was. */
export function Notice({ title, message }: Props): JSX.Element {
  return (
    <p role="alert">
      <strong>{title}.</strong> {sentence(message)}
    </p>
  );
}

/** A message as errors have it, with the full stop that a page gives it. */
export function sentence(message: string): string {
  return /[.?]$/.test(message) ? message : `${message}.`;
}
