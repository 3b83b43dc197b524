// How a fault in a file is put to the user.
import type { Place, Refusal } from "../../refusal.ts";

const QUOTED_CHARACTERS = 40;
const EXCERPT_CHARACTERS = 72;

/** Controls, and the marks that reorder text, would let a file take over a terminal. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Text from a file on one line, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (control) => /\s/.test(control) ? " " : "\ufffd");
}

/** Text from a file in quotation marks, clipped if it is long. */
export function quote(text: string): string {
  const ellipsis = text.length > QUOTED_CHARACTERS ? "…" : "";
  return `"${printable(text.slice(0, QUOTED_CHARACTERS))}${ellipsis}"`;
}

/** Words as a sentence lists them: "a, b or c". */
export function either(words: readonly string[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} or ${words.at(-1)}` : words[0];
}

/** The message for a cell in a state that a rule of so many states lacks. */
export function lackedState(state: number, states: number): string {
  return `There is no state ${state} under this rule, which has states 0 to ${states - 1}`;
}

/** The one of `words` that `typed` seems to be a misspelling of, if any. */
export function nearestWord(typed: string, words: readonly string[]): string | undefined {
  const start = typed.slice(0, QUOTED_CHARACTERS).toLowerCase();
  return words
    .map((word) => ({ word, distance: editDistance(start, word.toLowerCase()) }))
    .filter(({ word, distance }) => distance <= Math.max(word.length, start.length) / 2)
    .sort((a, b) => a.distance - b.distance)[0]?.word;
}

/** The fewest letters to add, drop or change to make one word the other. */
function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + (a[i] === b[j] ? 0 : 1)));
    }
    above = row;
  }
  return above[b.length];
}

/** A refusal as a compiler shows it: `file:line:column`, the message, the line and a caret. */
export function describeRefusal({ message, place }: Refusal, fileName: string): string {
  if (!place) return printable(`${fileName}: ${message}`);
  return `${printable(`${fileName}:${place.line}:${place.column}: ${message}`)}\n${excerpt(place)}`;
}

function excerpt({ line, column, text }: Place): string {
  const latest = text.length - EXCERPT_CHARACTERS;
  const from = Math.max(0, Math.min(column - 1 - EXCERPT_CHARACTERS / 2, latest));
  const to = from + EXCERPT_CHARACTERS;
  const before = (from > 0 ? "…" : "") + text.slice(from, column - 1);
  const rest = text.slice(column - 1, to) + (to < text.length ? "…" : "");
  const margin = " ".repeat(String(line).length);
  return `  ${line} | ${printable(before + rest)}\n  ${margin} | ${" ".repeat(before.length)}^`;
}
