import type { World } from "../world.ts";
import { DEFAULT_MAX_BYTES } from "./limits.ts";
import { Output } from "./output.ts";
import { FORMATS, type WritableFormat } from "./table.ts";

/** A file's text, and what its user should know was left out or added. */
interface Writing {
  readonly text: string;
  readonly warnings: string[];
}

/** Writes a world in a format. What the format cannot say is a `Refusal` that names it. */
export async function writeWorld(
  world: World,
  format: WritableFormat,
  maxBytes: number = DEFAULT_MAX_BYTES,
): Promise<Writing> {
  const { write } = await FORMATS[format].writer();
  const output = new Output(format, maxBytes);
  write(world, output);
  return { text: output.text, warnings: output.warnings };
}
