// What the platforms' PNG decoders do slowly, differently or not at all.
import { convertIndexedToRgb, decode } from "fast-png";

import type { Picture } from "../values.js";
import { join } from "./contents.js";
import type { CheckSize, Platform } from "./platform.js";

/** A picture as its file has it, in samples of 8 or 16 bits. */
export type Samples = Omit<Picture, "pixels"> & { pixels: Uint8Array | Uint16Array };

// Data sets come as thousands of tiny files. A browser or sharp takes a millisecond to start on
// each, in which JavaScript decodes some twenty.
const SMALL = { pixels: 2 ** 14, bytes: 2 ** 15 };
const PALETTE = 3;
const CHUNK = { data: 0x49444154, exif: 0x65584966 }; // "IDAT" and "eXIf".
const ORIENTATION_TAG = 0x112;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** From 1 to 8, as the first directory of a TIFF structure gives it. */
function orientationIn(tiff: DataView): number {
  try {
    const little = tiff.getUint8(0) === "I".charCodeAt(0);
    const first = tiff.getUint32(4, little) + 2;
    for (let at = first; at < first + 12 * tiff.getUint16(first - 2, little); at += 12) {
      if (tiff.getUint16(at, little) === ORIENTATION_TAG) {
        return tiff.getUint16(at + 8, little);
      }
    }
  } catch {
    // Damaged EXIF data leaves the picture as it is.
  }
  return 1;
}

/** Cuts the EXIF chunk out, since some decoders heed it and others do not. */
function withoutExif(png: Uint8Array): [Uint8Array, orientation: number] {
  const view = viewOf(png);
  for (let at = 8; at + 12 <= png.length && view.getUint32(at + 4) !== CHUNK.data;) {
    const end = at + 12 + view.getUint32(at);
    if (view.getUint32(at + 4) === CHUNK.exif) {
      const orientation = orientationIn(viewOf(png.subarray(at + 8, end - 4)));
      return [join([png.subarray(0, at), png.subarray(end)]), orientation];
    }
    at = end;
  }
  return [png, 1];
}

function upright(stored: Samples, orientation: number): Samples {
  if (orientation < 2 || orientation > 8) {
    return stored;
  }
  const { channels, pixels: from } = stored;
  const transposed = orientation >= 5;
  const [width, height] = transposed
    ? [stored.height, stored.width]
    : [stored.width, stored.height];
  const [mirrorX, mirrorY] = [
    [2, 3, 7, 8].includes(orientation),
    [3, 4, 6, 7].includes(orientation),
  ];
  const pixels = from.map(() => 0);
  for (let y = 0, at = 0; y < stored.height; y += 1) {
    const row = mirrorY ? stored.height - 1 - y : y;
    for (let x = 0; x < stored.width; x += 1) {
      const column = mirrorX ? stored.width - 1 - x : x;
      const to = (transposed ? column * width + row : row * width + column) * channels;
      for (let channel = 0; channel < channels; channel += 1) {
        pixels[to + channel] = from[at++]!;
      }
    }
  }
  return { width, height, channels, pixels };
}

/** A small file of 8-bit samples or a palette, or any of 16 bits. Undefined for the platform's files. */
function decodeHere(png: Uint8Array, checkSize: CheckSize): Samples | undefined {
  // The header is always the first chunk.
  const [depth, colourType, , , interlace] = png.subarray(24, 29);
  if (interlace === undefined) {
    return undefined;
  }
  const [width, height] = [viewOf(png).getUint32(16), viewOf(png).getUint32(20)];
  const small = png.length <= SMALL.bytes && width * height <= SMALL.pixels;
  if (depth === 16) {
    checkSize(width, height);
  } else if (!small || (depth !== 8 && colourType !== PALETTE) || interlace !== 0) {
    return undefined;
  }
  try {
    const decoded = decode(png, { checkCrc: true });
    if (colourType === PALETTE) {
      const pixels = convertIndexedToRgb(decoded);
      return { width, height, channels: pixels.length / (width * height), pixels };
    }
    const { channels, data, transparency } = decoded;
    return transparency ? undefined : { width, height, channels, pixels: data as Uint8Array };
  } catch {
    return undefined;
  }
}

export async function decodePng(platform: Platform, file: Uint8Array, checkSize: CheckSize) {
  const [png, orientation] = withoutExif(file);
  const stored = decodeHere(png, checkSize) ?? (await platform.decodeImage(png, checkSize));
  return upright(stored, orientation);
}
