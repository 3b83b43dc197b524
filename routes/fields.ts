import type { Context } from "hono";
import { Refusal } from "../lib/refusal.ts";

/** The text fields of a form or a query. */
export type Fields = Readonly<Record<string, string | undefined>>;

/** Room for a range of two coordinates of a thousand digits. */
const MOST_CHARACTERS = 2100;
const SHOWN_CHARACTERS = 40;

/** A refusal that the page can tie to the field that caused it. */
export class FieldRefusal extends Refusal {
  constructor(readonly field: string, message: string, place?: Refusal["place"]) {
    super(message, place);
  }
}

/** The text fields of a posted form, without its files. */
export async function postedFields(c: Context): Promise<Fields> {
  const entries = Object.entries(await c.req.parseBody());
  return Object.fromEntries(entries.filter(([, value]) => typeof value === "string")) as Fields;
}

/**
 * The value of a short field, if it is there. `parse` throws a `Refusal` that says what it
 * expected, and `meaning` names the field for the visitor: "the delay".
 */
export function field<Value>(
  fields: Fields,
  name: string,
  meaning: string,
  parse: (text: string) => Value,
): Value | undefined {
  const text = fields[name]?.trim();
  if (text === undefined) return undefined;
  try {
    if (text.length > MOST_CHARACTERS) throw new Refusal("it is too long");
    return parse(text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const shown = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
    const given = text ? `"${shown}"` : "an empty field";
    throw new FieldRefusal(name, `Cannot use ${given} as ${meaning}: ${error.message}`);
  }
}
