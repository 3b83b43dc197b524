// Zip archives, as Golly ships them: a pattern or several, with their rule files, scripts and notes.
// The list of files at the end of a zip is what counts, as the header before a file may lack its sizes.
import { crc32, inflateRawSync } from "node:zlib";
import { checkInterrupt } from "../../../base/interrupt.ts";
import { Refusal } from "../../../base/refusal.ts";
import { printable, quote } from "../../../base/text.ts";
import type { RuleFolder } from "../../rules/tables/find.ts";
import { maxBytesWithin, megabytes, tooLargeForMemory } from "./limits.ts";
import { folderOfFiles } from "./rule_files.ts";
import { Source } from "./source.ts";

/** The signatures of the end record, of a file in the list, and of the header before a file. */
const END = 0x06054b50, LISTED = 0x02014b50, HEADER = 0x04034b50;
const END_BYTES = 22, MAX_COMMENT_BYTES = 0xffff;
const STORED = 0, DEFLATED = 8;
const ENCRYPTED = 1;

/** A size or an offset of `IN_ZIP64` says that the real one is in the extra field tagged `ZIP64_TAG`. */
const IN_ZIP64 = 0xffffffff, ZIP64_TAG = 1;

const MAX_FILES = 20_000;

/** The patterns that a message names. A whole collection would bury the message itself. */
const MAX_LISTED = 50;

/** What marks the zips that word processors save: Word's, OpenDocument and Pages. */
const DOCUMENT_PART = /^(\[Content_Types\]\.xml|mimetype|Index\/Document\.iwa|word\/.*\.xml)$/;

/** What macOS adds, and other hidden files. */
const HIDDEN = /(^|\/)(__MACOSX\/|\.[^./])/;

/** The files that a zip may be opened for. A later kind counts only if it has none of an earlier. */
const OPENABLE = [
  /\.(rle|mc|lif|life|life10[56]|l|cells|mcl)(\.gz)?$/i,
  /^(?!.*\b(read ?me|licen[cs]e|notes?)\b)(.*\.(txt|json)|(.*\/)?[^./]+)(\.gz)?$/i,
  /\.rule$/i,
];

const SCRIPT = /\.(lua|py|pl)$/i;

interface Entry {
  readonly path: string;
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly checksum: number;
  readonly size: number;
  readonly packedSize: number;
  /** Where its header starts. */
  readonly offset: number;
}

interface ZipOptions {
  /** The path, or just the name, of the pattern to open. */
  readonly pick?: string;
  /** The most that all the files that are read may unpack to. */
  readonly maxBytes: number;
  readonly memoryMb?: number;
}

/** The pattern of a zip, which may itself be gzipped, and the zip as a place to look for its rule. */
export function openZip(
  zip: Uint8Array,
  { pick, maxBytes, memoryMb }: ZipOptions,
): { path: string; bytes: Uint8Array; folder: RuleFolder } {
  const entries = unlessDamaged(() => listEntries(zip))
    .filter(({ path }) => !path.endsWith("/") && !HIDDEN.test(path));
  if (entries.some(({ path }) => DOCUMENT_PART.test(path))) {
    throw new Refusal("Unknown format: this is a word processor's document. Save it as plain text");
  }
  let unpacked = 0;
  function read(entry: Entry, limit: number): Uint8Array {
    if (entry.size > limit || (unpacked += entry.size) > maxBytes) {
      const passed = megabytes(Math.min(limit, maxBytes));
      throw new Refusal(`${quote(entry.path)} unpacks to more than the limit of ${passed}`);
    }
    if (unpacked > maxBytesWithin(memoryMb)) throw tooLargeForMemory(memoryMb!);
    return unlessDamaged(() => extract(zip, entry));
  }

  const pattern = choosePattern(entries, pick);
  const beside = pattern.path.slice(0, -nameOf(pattern.path).length);
  const folder = folderOfFiles("in the zip", (fileName, limit) => {
    const entry = entries.find(({ path }) => path === beside + fileName) ??
      entries.find(({ path }) => nameOf(path).toLowerCase() === fileName.toLowerCase());
    return entry && read(entry, limit);
  });
  return { path: pattern.path, bytes: read(pattern, maxBytes), folder };
}

function choosePattern(entries: readonly Entry[], pick?: string): Entry {
  const patterns = OPENABLE.map((kind) => entries.filter(({ path }) => kind.test(path)))
    .find((found) => found.length > 0) ?? [];
  if (patterns.length === 0) {
    const hasScript = entries.some(({ path }) => SCRIPT.test(path));
    throw new Refusal(
      `This zip holds no pattern${hasScript ? ", only a script for Golly to run" : ""}`,
    );
  }
  const exact = entries.find(({ path }) => path === pick);
  const named = patterns.filter(({ path }) => {
    const name = nameOf(path).toLowerCase();
    return pick === undefined || [name, name.split(".")[0]].includes(pick.toLowerCase());
  });
  if (exact || named.length === 1) return exact ?? named[0];
  const paths = (named.length > 0 ? named : patterns).map(({ path }) => path);
  const fault = named.length > 0
    ? `This zip holds ${named.length} patterns${pick ? ` named ${quote(pick)}` : ""}`
    : `This zip holds no pattern ${quote(pick!)}`;
  const rest = paths.length > MAX_LISTED ? ` and ${paths.length - MAX_LISTED} more` : "";
  throw new Refusal(`${fault}. Pick one of: ${paths.slice(0, MAX_LISTED).join(", ")}${rest}`)
    .suggesting(...paths.map((value) => ({ setting: "pick", value } as const)));
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A view throws if it is read past its end, and zlib if its data is bad. */
function unlessDamaged<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    const isDamage = error instanceof RangeError ||
      /^Z_/.test((error as { code?: string }).code ?? "");
    throw isDamage ? damaged() : error;
  }
}

function damaged(): Refusal {
  return new Refusal("This zip archive or word processor's document is damaged or cut short");
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function listEntries(zip: Uint8Array): Entry[] {
  const view = viewOf(zip);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  let end = zip.length - END_BYTES;
  for (; long(end) !== END; end--) {
    if (zip.length - end > END_BYTES + MAX_COMMENT_BYTES) throw damaged();
  }
  const count = short(end + 10);
  if (count > MAX_FILES) throw new Refusal(`This zip is past the limit of ${MAX_FILES} files`);

  let at = long(end + 16);
  // Zip64 has the list's offset in a longer end record, whose own offset stands just before this one.
  if (at === IN_ZIP64) at = long(long(end - 12) + 48);
  return Array.from({ length: count }, () => {
    checkInterrupt();
    if (long(at) !== LISTED) throw damaged();
    const name = new Source(zip.subarray(at + 46, at + 46 + short(at + 28)));
    const extraStart = at + 46 + name.bytes.length;
    const extraEnd = extraStart + short(at + 30);
    let extra = extraStart;
    while (extra < extraEnd && short(extra) !== ZIP64_TAG) extra += 4 + short(extra + 2);
    const [size, packedSize, offset] = [24, 20, 42].map((field) =>
      long(at + field) === IN_ZIP64 && extra < extraEnd
        ? Number(view.getBigUint64((extra += 8) - 4, true))
        : long(at + field)
    );
    const entry = {
      path: printable(name.text(0, name.bytes.length)).replaceAll("\\", "/"),
      isEncrypted: (short(at + 8) & ENCRYPTED) !== 0,
      method: short(at + 10),
      checksum: long(at + 16),
      size,
      packedSize,
      offset,
    };
    at = extraEnd + short(at + 32);
    return entry;
  });
}

function extract(zip: Uint8Array, entry: Entry): Uint8Array {
  const { path, method, size, offset } = entry;
  if (entry.isEncrypted) throw new Refusal(`${quote(path)} is locked with a password`);
  if (method !== STORED && method !== DEFLATED) {
    throw new Refusal(
      `${quote(path)} is packed by method ${method}, and only deflate is supported`,
    );
  }
  const view = viewOf(zip);
  if (view.getUint32(offset, true) !== HEADER) throw damaged();
  const start = offset + 30 + view.getUint16(offset + 26, true) + view.getUint16(offset + 28, true);
  const packed = zip.subarray(start, start + entry.packedSize);
  // A file that unpacks to more than its stated size is stopped there.
  const limits = { maxOutputLength: size + 1, chunkSize: Math.max(size + 1, 2 ** 14) };
  const bytes = method === STORED ? packed : inflateRawSync(packed, limits);
  if (bytes.length !== size || crc32(bytes) >>> 0 !== entry.checksum) throw damaged();
  return new Uint8Array(bytes.buffer, bytes.byteOffset, size);
}
