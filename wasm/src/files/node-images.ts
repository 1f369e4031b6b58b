// PNG and JPEG in Node. The libraries load only when they are needed.
import type { Picture } from "../values.js";
import type { Platform } from "./platform.js";

/** sharp takes a millisecond to start on a file, in which pngjs decodes about so many pixels. */
const FEW_PIXELS = 2 ** 14;

let pngjs: Promise<typeof import("pngjs")> | undefined;

// As browsers and Pillow do it. sharp would apply a printer's profile.
function inksToRgba(cmyk: Uint8Array): Uint8Array {
  const light = (ink: number, at: number) => ((255 - ink) * (255 - cmyk[at | 3]!)) / 255;
  return new Uint8Array(cmyk).map((ink, at) => (at % 4 === 3 ? 255 : Math.round(light(ink, at))));
}

/** Undefined for a file that is better left to sharp, which also forgives more faults. */
async function decodeSmallPng(png: Buffer): Promise<Picture | undefined> {
  // The header comes first. pngjs would not bound what an interlaced file inflates to.
  const size = png.length > 28 ? png.readUInt32BE(16) * png.readUInt32BE(20) : 0;
  if (size === 0 || size > FEW_PIXELS || png[24]! > 8 || png[28] !== 0) {
    return undefined;
  }
  const { PNG } = await (pngjs ??= import("pngjs"));
  try {
    const { width, height, data } = PNG.sync.read(png);
    return { width, height, channels: 4, pixels: data };
  } catch {
    return undefined;
  }
}

export const decodeImage: Platform["decodeImage"] = async (bytes, kind, checkSize) => {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const small = kind === "png" && (await decodeSmallPng(file));
  if (small) {
    return small;
  }
  const { default: sharp } = await import("sharp");
  const image = sharp(file, { autoOrient: true, ignoreIcc: true, limitInputPixels: false });
  const header = await image.metadata();
  checkSize(header.width, header.height);
  const inks = header.space === "cmyk";
  const converted = inks
    ? image.pipelineColourspace("cmyk").toColourspace("cmyk")
    : image.toColourspace("srgb");
  const { data, info } = await converted.raw().toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  return { width, height, channels, pixels: inks ? inksToRgba(data) : data };
};

export async function encodePng({ width, height, channels, pixels }: Picture): Promise<Uint8Array> {
  const { default: sharp } = await import("sharp");
  const image = sharp(pixels, { raw: { width, height, channels: channels as 1 | 2 | 3 | 4 } });
  const png = image.toColourspace(channels < 3 ? "b-w" : "srgb").png();
  return new Uint8Array(await png.toBuffer());
}
