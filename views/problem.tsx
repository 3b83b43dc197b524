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

/** The same in brief. It joins the messages in `#status`, and floats over the page. */
export function Notice({ title, message }: Props): JSX.Element {
  return (
    <span class="notice">
      <strong>{title}.</strong> {sentence(message)}
    </span>
  );
}

/** A message as errors have it, with the full stop that a page gives it. */
export function sentence(message: string): string {
  return /[.?]$/.test(message) ? message : `${message}.`;
}
