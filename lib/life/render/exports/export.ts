import { concatenate, MB } from "../../../base/bytes.ts";
import { type ByteWriter, Sink } from "../../formats/shared/sink.ts";
import type { WritableFormat } from "../../formats/write.ts";
import type { World } from "../../world.ts";
import type { ExportOptions } from "./options.ts";
import { writeAscii } from "./ascii.ts";

/** Every format that a world can be exported in. */
export type ExportFormat = WritableFormat | "ascii" | "csv" | "svg" | "png" | "gif";

/** Writes a file piece by piece, and returns its warnings. */
type Streamer = (
  world: World,
  write: ByteWriter,
  options: ExportOptions,
) => Promise<string[]>;

interface ExportEntry {
  /** The end of a file name that asks for this format. */
  readonly extension: string;
  readonly mediaType: string;
  /** Whether it is not text, and so would garble a terminal. */
  readonly binary?: boolean;
  /** Whether it covers a range of generations. */
  readonly ranged?: boolean;
  readonly stream: Streamer;
}

const PLAIN_TEXT = "text/plain; charset=utf-8";

/** Only a CSV of very long numbers, or a long GIF of noise, comes near this. */
const MAX_RENDERED_BYTES = 512 * MB;

/** Imported on demand, since it brings in the analysis and an npm package, which would slow every start. */
const animation = (): Promise<typeof import("./animation.ts")> => import("./animation.ts");

const pictures = (): Promise<typeof import("./pictures.ts")> => import("./pictures.ts");

/** A format that can be read again. */
function patternFile(
  format: WritableFormat,
  extension: string,
  mediaType: string = PLAIN_TEXT,
): ExportEntry {
  const stream: Streamer = async (world, write) =>
    (await import("../../formats/write.ts")).streamWorld(world, format, write);
  return { extension, mediaType, stream };
}

/** A format that only shows or describes a world. */
function rendering(
  extension: string,
  mediaType: string,
  render: (world: World, sink: Sink, options: ExportOptions) => void | Promise<void>,
): ExportEntry {
  const stream: Streamer = async (world, write, options) => {
    const sink = new Sink(write, { maxBytes: MAX_RENDERED_BYTES });
    await render(world, sink, options);
    sink.flush();
    return sink.warnings;
  };
  return { extension, mediaType, stream };
}

export const EXPORTS: Readonly<Record<ExportFormat, ExportEntry>> = {
  ascii: rendering("txt", PLAIN_TEXT, writeAscii),
  life: patternFile("life", "life"),
  rle: patternFile("rle", "rle"),
  cells: patternFile("cells", "cells"),
  life106: patternFile("life106", "lif"),
  mc: patternFile("mc", "mc"),
  json: patternFile("json", "json", "application/json"),
  csv: {
    ...rendering(
      "csv",
      "text/csv; charset=utf-8",
      async (...args) => (await import("./series.ts")).writeCsv(...args),
    ),
    ranged: true,
  },
  svg: rendering("svg", "image/svg+xml", async (...args) => (await pictures()).writeSvg(...args)),
  png: {
    ...rendering("png", "image/png", async (...args) => (await pictures()).writePng(...args)),
    binary: true,
  },
  gif: {
    ...rendering("gif", "image/gif", async (...args) => (await animation()).writeGif(...args)),
    binary: true,
    ranged: true,
  },
};

export const EXPORT_FORMATS = Object.keys(EXPORTS) as readonly ExportFormat[];

/** The bytes of a file, and what its user should know was left out or chosen for them. */
export interface ExportedFile {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly warnings: readonly string[];
}

/**
 * A world as a whole file; `EXPORTS[format].stream` gives it in pieces. What the format cannot hold,
 * or a result past its limit, is a `Refusal`.
 */
export async function exportWorld(
  world: World,
  format: ExportFormat,
  options: ExportOptions = {},
): Promise<ExportedFile> {
  const pieces: Uint8Array[] = [];
  const warnings = await EXPORTS[format].stream(world, (piece) => pieces.push(piece), options);
  return { bytes: concatenate(pieces), warnings };
}
