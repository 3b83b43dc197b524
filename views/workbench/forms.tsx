// What the control panel's forms are built from.
import type { PropsWithChildren } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { Section } from "../../lib/workbench/view.ts";
import { LiveForm } from "../live.tsx";
import type { Fault, Shown } from "./shown.ts";

/** Further properties become attributes. */
type Attributes = Readonly<Record<string, unknown>>;

interface FormProps extends Attributes {
  readonly shown: Shown;
  readonly section?: Section;
}

/** A form in the panel. It says where it stands, so that the next page has that part unfolded. */
export function PanelForm(props: PropsWithChildren<FormProps>): JSX.Element {
  const { shown: { address, view }, section, children, ...more } = props;
  return (
    <LiveForm address={address} {...more}>
      {children}
      {(section || view.panel === "folded") && (
        <input type="hidden" name="panel" value={section ?? "unfolded"} />
      )}
    </LiveForm>
  );
}

/** A button that posts a command. */
export function Button(
  { command, children, ...more }: PropsWithChildren<{ readonly command: string } & Attributes>,
): JSX.Element {
  return <button type="submit" name="do" value={command} {...more}>{children}</button>;
}

/** The attributes that tie a field to the message, if it is at fault. */
export function blame(name: string, fault?: Fault): Attributes {
  return fault?.field === name ? { "aria-invalid": "true", "aria-describedby": "status" } : {};
}

interface FieldProps extends Attributes {
  readonly shown: Shown;
  readonly name: string;
  readonly label: string;
  readonly value: string | number | bigint;
}

/** A labelled line of text. After a refusal it holds what was typed. */
export function Field({ shown: { fault }, name, label, value, ...more }: FieldProps): JSX.Element {
  return (
    <div class="field">
      <label for={name}>{label}</label>
      <input
        id={name}
        name={name}
        value={fault?.typed[name] ?? String(value)}
        spellcheck={false}
        {...blame(name, fault)}
        {...more}
      />
    </div>
  );
}
