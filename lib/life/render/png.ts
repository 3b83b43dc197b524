import { crc32, deflateSync } from "node:zlib";
import { checkInterrupt } from "../../base/interrupt.ts";
import type { Frame } from "../pattern/sample.ts";
import type { Color } from "../rules/states.ts";
import { concatenate } from "../../base/bytes.ts";
import { rasterize } from "./raster.ts";
import type { Tiles } from "./tiling.ts";

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const PALETTE_COLOR_TYPE = 3;

/** A frame as a palette PNG, with `cellSize` pixels for each row of samples. */
export function encodePng(
  frame: Tiles,
  colors: readonly Color[],
  cellSize = 1,
): Uint8Array<ArrayBuffer> {
  // Squares are enlarged as the lines are packed, which takes an eighth of the memory.
  if ("hexagons" in frame) return encodePng(rasterize(frame, cellSize), colors);
  const depth = [1, 2, 4].find((bits) => colors.length <= 1 << bits) ?? 8;
  const header = Uint8Array.of(
    ...bigEndian(frame.width * cellSize),
    ...bigEndian(frame.height * cellSize),
    ...[depth, PALETTE_COLOR_TYPE, 0, 0, 0],
  );
  return concatenate([
    SIGNATURE,
    chunk("IHDR", header),
    chunk("PLTE", Uint8Array.from(colors.flat())),
    chunk("IDAT", deflateSync(scanlines(frame, depth, cellSize))),
    chunk("IEND", new Uint8Array()),
  ]);
}

/** The rows of pixels, `depth` bits each, every row after a zero that says it is not filtered. */
function scanlines({ width, height, states }: Frame, depth: number, cellSize: number): Uint8Array {
  const stride = 1 + Math.ceil(width * cellSize * depth / 8);
  const bytes = new Uint8Array(stride * height * cellSize);
  const words = new DataView(states.buffer, states.byteOffset, states.byteLength);
  for (let y = 0; y < height; y++) {
    checkInterrupt();
    const row = y * cellSize * stride;
    for (let x = 0; x < width; x++) {
      // Most of a large picture is empty, and is passed over four samples at a time.
      while (x + 4 < width && words.getInt32(y * width + x) === 0) x += 4;
      const state = states[y * width + x];
      if (state === 0) continue;
      for (let bit = x * cellSize * depth, end = bit + cellSize * depth; bit < end; bit += depth) {
        bytes[row + 1 + (bit >> 3)] |= state << 8 - depth - (bit & 7);
      }
    }
    for (let copy = 1; copy < cellSize; copy++) {
      bytes.copyWithin(row + copy * stride, row, row + stride);
    }
  }
  return bytes;
}

function chunk(type: string, data: Uint8Array): Uint8Array {
  const body = concatenate([new TextEncoder().encode(type), data]);
  return concatenate([bigEndian(data.length), body, bigEndian(crc32(body))]);
}

function bigEndian(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}
