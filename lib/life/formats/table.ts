import type { Reader, Writer } from "./format.ts";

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
    reader: () => import("./life_file/reader.ts"),
    writer: () => import("./life_file/writer.ts"),
  },
  rle: {
    extensions: ["rle"],
    reader: () => import("./rle.ts"),
    writer: () => import("./rle.ts"),
  },
  cells: {
    extensions: ["cells"],
    reader: () => import("./plaintext.ts"),
    writer: () => import("./plaintext.ts"),
  },
  life106: {
    extensions: ["lif"],
    reader: () => import("./life_1.ts"),
    writer: () => import("./life_1.ts"),
  },
  mc: {
    extensions: ["mc"],
    reader: () => import("./macrocell.ts"),
    writer: () => import("./macrocell.ts"),
  },
  life105: { extensions: [], reader: () => import("./life_1.ts") },
  mcell: { extensions: [], reader: () => import("./mcell.ts") },
  apgcode: { extensions: [], reader: () => import("./apgcode.ts") },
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
