// Data sets come as thousands of tiny PNG files. A browser or sharp takes a millisecond to start on
// each, in which JavaScript decodes some twenty.
import { decode } from "fast-png";

import type { Picture } from "../values.js";

const MAX_PIXELS = 2 ** 14;
/** This also bounds what a damaged file can inflate to. */
const MAX_BYTES = 2 ** 15;
const PALETTE = 3;

/** Undefined for all but a small, sound file of plain 8-bit samples: the platform has the rest. */
export function decodeSmallPng(png: Uint8Array): Picture | undefined {
  try {
    // The header is always the first chunk.
    const header = new DataView(png.buffer, png.byteOffset, png.length);
    const size = header.getUint32(16) * header.getUint32(20);
    const [depth, colourType, , , interlace] = png.subarray(24, 29);
    const plain = depth === 8 && colourType !== PALETTE && interlace === 0;
    if (!plain || png.length > MAX_BYTES || size > MAX_PIXELS) {
      return undefined;
    }
    const { width, height, channels, data, transparency } = decode(png, { checkCrc: true });
    return transparency ? undefined : { width, height, channels, pixels: data as Uint8Array };
  } catch {
    return undefined;
  }
}
