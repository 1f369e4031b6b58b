// Pictures as a canvas takes them.
import { expectKind } from "./kinds.js";
import type { Image, Picture } from "./values.js";

export function toPicture(image: Image): Picture {
  expectKind("image", "a picture", image);
  const given = image as Partial<Picture> & { data?: Uint8ClampedArray };
  const { width = 0, height = 0, channels = 4, pixels = given.data } = given;
  if (![1, 2, 3, 4].includes(channels) || pixels?.length !== width * height * channels) {
    throw new Error("image must have width * height * channels values, in 1 to 4 channels");
  }
  return { width, height, channels, pixels: pixels as Uint8Array };
}

/** A copy with four channels. */
export function toRgba(image: Image): Picture {
  const { width, height, channels, pixels: from } = toPicture(image);
  if (channels === 4) {
    return { width, height, channels, pixels: new Uint8Array(from) };
  }
  const pixels = new Uint8Array(width * height * 4);
  const step = channels < 3 ? 0 : 1;
  for (let at = 0, to = 0; at < from.length; at += channels, to += 4) {
    pixels[to] = from[at]!;
    pixels[to + 1] = from[at + step]!;
    pixels[to + 2] = from[at + 2 * step]!;
    pixels[to + 3] = channels === 2 ? from[at + 1]! : 255;
  }
  return { width, height, channels: 4, pixels };
}

/** For a canvas's `putImageData`. Only in a browser. */
export function toImageData(picture: Picture): ImageData {
  const { width, height, pixels } = toRgba(picture);
  return new ImageData(new Uint8ClampedArray(pixels.buffer as ArrayBuffer), width, height);
}
