// From the bytes of a file as it was saved to the bytes of its text.
import { Refusal } from "../../../base/refusal.ts";
import { maxBytesWithin, megabytes, tooLargeForMemory } from "./limits.ts";

/** A file with a NUL byte this near its start counts as binary. */
const SNIFFED_BYTES = 1024;
const MIN_CHUNK_BYTES = 2 ** 14;
const LF = 10, CR = 13, DOS_END_OF_FILE = 26;

/** Undoes gzip, if the file has it. */
export async function decompress(
  file: Uint8Array,
  maxBytes: number,
  memoryMb?: number,
): Promise<Uint8Array> {
  return startsWith(file, "\x1f\x8b") ? await gunzip(file, maxBytes, memoryMb) : file;
}

/** Whether a file is a zip archive, as a word processor's document is too. */
export function isZip(file: Uint8Array): boolean {
  return startsWith(file, "PK\x03\x04") || startsWith(file, "PK\x05\x06");
}

/** Undoes UTF-16 and drops a byte-order mark, leaving UTF-8 or Windows-1252. */
export function textOf(file: Uint8Array, memoryMb?: number): Uint8Array {
  let bytes = file;
  if (bytes.length > maxBytesWithin(memoryMb)) throw tooLargeForMemory(memoryMb!);
  const wide = wideEncoding(bytes);
  if (wide) bytes = new TextEncoder().encode(new TextDecoder(wide).decode(bytes));
  if (startsWith(bytes, "\xef\xbb\xbf")) bytes = bytes.subarray(3);
  if (bytes.at(-1) === DOS_END_OF_FILE) bytes = bytes.subarray(0, -1);

  if (isZip(bytes)) throw new Refusal("Unknown format: this is a zip archive, and not text");
  if (startsWith(bytes, "{\\rtf")) {
    throw new Refusal("Unknown format: this is rich text (RTF). Save it as plain text");
  }
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) {
    throw new Refusal("Unknown format: this is a binary file, and patterns are text");
  }
  return hasDoubledReturns(bytes) ? bytes.filter((byte) => byte !== CR) : bytes;
}

/** Text converted for Windows twice ends every line in CR CR LF, which is not meant as two lines. */
function hasDoubledReturns(bytes: Uint8Array): boolean {
  let at = bytes.subarray(0, bytes.indexOf(LF) + 1).indexOf(CR);
  if (at < 0) return false;
  for (; at >= 0; at = bytes.indexOf(CR, at + 2)) {
    if (bytes[at + 1] !== CR || bytes[at + 2] !== LF) return false;
  }
  return true;
}

function startsWith(bytes: Uint8Array, sign: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, sign.length)) === sign;
}

/** Without a byte-order mark, UTF-16 shows in the zeros beside its first two characters. */
function wideEncoding(bytes: Uint8Array): string | undefined {
  const zeros = Array.from(bytes.subarray(0, 4), (byte) => byte ? "x" : "0").join("");
  if (startsWith(bytes, "\xff\xfe") || zeros === "x0x0") return "utf-16le";
  if (startsWith(bytes, "\xfe\xff") || zeros === "0x0x") return "utf-16be";
}

async function gunzip(
  packed: Uint8Array,
  maxBytes: number,
  memoryMb?: number,
): Promise<Uint8Array> {
  // Loading zlib would slow every start, and few files need it.
  const { gunzipSync } = await import("node:zlib");
  const maxOutputLength = Math.min(maxBytes, maxBytesWithin(memoryMb));
  // A gzip file ends with its unpacked size. One chunk of that size spares a copy of the whole.
  const statedSize = packed.subarray(-4).reduceRight((size, byte) => 256 * size + byte, 0);
  const chunkSize = Math.max(MIN_CHUNK_BYTES, Math.min(statedSize, maxOutputLength) + 1);
  try {
    const { buffer, byteOffset, length } = gunzipSync(packed, { maxOutputLength, chunkSize });
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    if (error instanceof RangeError && maxOutputLength < maxBytes) {
      throw tooLargeForMemory(memoryMb!);
    }
    throw new Refusal(
      error instanceof RangeError
        ? `This gzip file unpacks to more than the limit of ${megabytes(maxBytes)}`
        : "This gzip file is damaged or cut short",
    );
  }
}
