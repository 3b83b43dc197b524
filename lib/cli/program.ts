import manifest from "../../deno.json" with { type: "json" };
import { Refusal, type Remedy } from "../base/refusal.ts";
import { either, printableLines } from "../base/text.ts";
import { UsageError } from "./flags.ts";

/** The version of Tessera. */
export const VERSION: string = manifest.version;

/** Tells the user, on stderr, of something that does not stop the job. */
export function warn(message: string): void {
  console.error("%s", printableLines(`warning: ${message}`));
}

/**
 * Runs a program's `main`, and ends the process. A refusal gets its message and no stack trace: the exit
 * status is 2 for a bad command line and 1 for anything else.
 */
export async function runProgram(name: string, main: () => Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A message with a place starts `file:line:column`, which editors look for.
    console.error("%s", printableLines(error.place ? error.message : `${name}: ${error.message}`));
    const flags = [...new Set(error.remedies.map(flagFor))];
    if (flags.length) console.error(`Try ${either(flags)}.`);
    if (error instanceof UsageError) console.error(`Run "${name} -h" for help.`);
    Deno.exitCode = error instanceof UsageError ? 2 : 1;
  }
  // A read of the keyboard or a stalled client may still be waiting, and would keep the process alive.
  // This also skips Deno's tidying up, which is a twentieth of a small job.
  Deno.exit();
}

/** The flags that apply a remedy. */
function flagFor({ setting, value }: Remedy): string {
  switch (setting) {
    case "format":
      return `--to ${value}`;
    case "memory":
      return `--memory ${value}`;
    case "step":
      return value ? `--step ${value}` : "a longer --step N";
    case "generations":
      return "a shorter -g FIRST..LAST";
    case "cellSize":
      return `-s ${value}`;
    case "window":
      return "a window (-wx L..H -wy L..H)";
    case "terrain":
      return [...String(value)].map((axis) => `-t${axis} L..H`).join(" ");
    case "pick":
      return "--pick NAME";
    case "ruleTable":
      return `--rules DIR, with ${value}.rule in DIR`;
    case "elementary":
      return `--elementary ${value}`;
    case "width":
      return "a narrower --width W";
    case "fit":
    case "population":
      return `--${setting}`;
  }
}

/** Why a file could not be read or written, in a few plain words. */
export function explainFailure(error: unknown): string {
  if (error instanceof Deno.errors.NotFound) return "no such file or folder";
  if (error instanceof Deno.errors.IsADirectory) return "it is a folder, not a file";
  if (error instanceof Deno.errors.NotCapable) return "Deno does not permit it; try a pipe instead";
  if (!(error instanceof Error)) throw error;
  // Deno words these as `Permission denied (os error 13): open 'x'`.
  return error.message.replace(/ \(os error.*/s, "").replace(/^./, (first) => first.toLowerCase());
}
