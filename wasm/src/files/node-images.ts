// PNG and JPEG in Node. sharp loads only when it is needed.
import type { Picture } from "../values.js";
import type { CheckSize, Platform } from "./platform.js";

// As browsers and Pillow do it. sharp would apply a printer's profile.
function inksToRgba(cmyk: Uint8Array): Uint8Array {
  const light = (ink: number, at: number) => ((255 - ink) * (255 - cmyk[at | 3]!)) / 255;
  return new Uint8Array(cmyk).map((ink, at) => (at % 4 === 3 ? 255 : Math.round(light(ink, at))));
}

async function decode(file: Uint8Array, checkSize: CheckSize, failOn: "warning" | "error") {
  const { default: sharp } = await import("sharp");
  const image = sharp(file, { failOn, autoOrient: true, ignoreIcc: true, limitInputPixels: false });
  const header = await image.metadata();
  checkSize(header.width, header.height);
  const inks = header.space === "cmyk";
  const converted = inks
    ? image.pipelineColourspace("cmyk").toColourspace("cmyk")
    : image.toColourspace("srgb");
  const { data, info } = await converted.raw().toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  return { width, height, channels, pixels: inks ? inksToRgba(data) : data };
}

/** After these warnings libjpeg would make up pixels. Cameras cause others in sound files. */
const LOST_PIXELS = /premature end|bad Huffman code|instead of RST/i;

export const decodeImage: Platform["decodeImage"] = (file, checkSize) =>
  decode(file, checkSize, "warning").catch((error: Error) =>
    error.message.includes("VipsJpeg") && !LOST_PIXELS.test(error.message)
      ? decode(file, checkSize, "error")
      : Promise.reject(error),
  );

export async function encodePng({ width, height, channels, pixels }: Picture): Promise<Uint8Array> {
  const { default: sharp } = await import("sharp");
  const image = sharp(pixels, { raw: { width, height, channels: channels as 1 | 2 | 3 | 4 } });
  const png = image.toColourspace(channels < 3 ? "b-w" : "srgb").png();
  return new Uint8Array(await png.toBuffer());
}
