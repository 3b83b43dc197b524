import type { World } from "../world.ts";
import { DEFAULT_MAX_BYTES } from "./limits.ts";
import { Output } from "./output.ts";
import { FORMATS, type WritableFormat } from "./table.ts";

export interface WriteOptions {
  /** The longest text to write; 128 MB by default. */
  readonly maxBytes?: number;
}

/** A file's text, and what its user should know was left out or added. */
export interface Writing {
  readonly text: string;
  readonly warnings: string[];
}

/** Writes a world in a format. What the format cannot say is a `Refusal` that names it. */
export async function writeWorld(
  world: World,
  format: WritableFormat,
  { maxBytes = DEFAULT_MAX_BYTES }: WriteOptions = {},
): Promise<Writing> {
  const { write } = await FORMATS[format].writer();
  const wayOut = format === "mc"
    ? "Try an earlier generation"
    : "Macrocell (--to mc) holds a pattern of any size";
  const output = new Output(maxBytes, wayOut);
  write(world, output);
  return { text: output.text, warnings: output.warnings };
}
