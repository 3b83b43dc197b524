import { MB } from "../../base/bytes.ts";
import type { World } from "../world.ts";
import * as json from "./json.ts";
import * as life1 from "./life_1.ts";
import * as lifeFile from "./life_file/writer.ts";
import * as macrocell from "./macrocell.ts";
import * as plaintext from "./plaintext.ts";
import * as rle from "./rle.ts";
import { DEFAULT_MAX_BYTES } from "./shared/limits.ts";
import { type ByteWriter, Sink } from "./shared/sink.ts";

/** The formats that can be written. Each writes a world, or refuses by name what it cannot hold. */
const WRITERS = {
  life: lifeFile.write,
  rle: rle.write,
  cells: plaintext.write,
  life106: life1.write,
  mc: macrocell.write,
  json: json.write,
} as const satisfies Record<string, (world: World, sink: Sink) => void>;

export type WritableFormat = keyof typeof WRITERS;

export const WRITABLE_FORMATS = Object.keys(WRITERS) as readonly WritableFormat[];

/** JSON takes several times the bytes of the other formats for each cell. */
const MAX_JSON_BYTES = 256 * MB;

/** Writes a world piece by piece, and returns what its user should know was left out or added. */
export function streamWorld(
  world: World,
  format: WritableFormat,
  write: ByteWriter,
  maxBytes: number = format === "json" ? MAX_JSON_BYTES : DEFAULT_MAX_BYTES,
): string[] {
  const sink = new Sink(write, { maxBytes, suggestMacrocell: format !== "mc" });
  WRITERS[format](world, sink);
  sink.flush();
  return sink.warnings;
}

/** Like `streamWorld`, but gives the whole text. */
export function writeWorld(
  world: World,
  format: WritableFormat,
  maxBytes?: number,
): { text: string; warnings: string[] } {
  const decoder = new TextDecoder();
  let text = "";
  const warnings = streamWorld(world, format, (bytes) => text += decoder.decode(bytes), maxBytes);
  return { text, warnings };
}
