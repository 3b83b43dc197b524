import { lateImporter } from "../../late.ts";
import type { Reader, Writer } from "./format.ts";

interface Modules {
  "./apgcode.ts": typeof import("./apgcode.ts");
  "./life_1.ts": typeof import("./life_1.ts");
  "./life_file/reader.ts": typeof import("./life_file/reader.ts");
  "./life_file/writer.ts": typeof import("./life_file/writer.ts");
  "./macrocell.ts": typeof import("./macrocell.ts");
  "./mcell.ts": typeof import("./mcell.ts");
  "./plaintext.ts": typeof import("./plaintext.ts");
  "./rle.ts": typeof import("./rle.ts");
}

const importLate = lateImporter<Modules>(import.meta);

interface FormatEntry {
  /** The usual one first. They choose what to write; what is read goes by content. */
  readonly extensions: readonly string[];
  readonly reader: () => Promise<Reader>;
  readonly writer?: () => Promise<Writer>;
}

/** Every format. Each is loaded only when a job needs it. */
export const FORMATS = {
  life: {
    extensions: ["life"],
    reader: () => importLate("./life_file/reader.ts"),
    writer: () => importLate("./life_file/writer.ts"),
  },
  rle: {
    extensions: ["rle"],
    reader: () => importLate("./rle.ts"),
    writer: () => importLate("./rle.ts"),
  },
  cells: {
    extensions: ["cells"],
    reader: () => importLate("./plaintext.ts"),
    writer: () => importLate("./plaintext.ts"),
  },
  life106: {
    extensions: ["lif"],
    reader: () => importLate("./life_1.ts"),
    writer: () => importLate("./life_1.ts"),
  },
  mc: {
    extensions: ["mc"],
    reader: () => importLate("./macrocell.ts"),
    writer: () => importLate("./macrocell.ts"),
  },
  life105: { extensions: [], reader: () => importLate("./life_1.ts") },
  mcell: { extensions: [], reader: () => importLate("./mcell.ts") },
  apgcode: { extensions: [], reader: () => importLate("./apgcode.ts") },
} as const satisfies Record<string, FormatEntry>;

/** A format that can be read. */
export type Format = keyof typeof FORMATS;

/** A format that can be written too. */
export type WritableFormat = {
  [F in Format]: (typeof FORMATS)[F] extends { writer: unknown } ? F : never;
}[Format];

export const WRITABLE_FORMATS: readonly WritableFormat[] = Object.entries(FORMATS)
  .filter(([, entry]) => "writer" in entry)
  .map(([format]) => format as WritableFormat);
