// What reading and writing files needs from a browser or from Node.
import type * as H5 from "h5wasm";

import { download } from "../engine.js";
import { toImageData } from "../rgba.js";
import type { Picture } from "../values.js";
import { blobOf, ofBlob, type Contents } from "./contents.js";

export type Hdf5Library = typeof H5;

/** A file with its path, in which "/" separates folders. */
export interface NamedFile {
  name: string;
  bytes: Blob | Uint8Array;
  /** Whether it lies in a folder that was chosen. By default, whether the name has a folder. */
  found?: boolean;
}

/** A string or URL is a file or folder in Node, and is fetched in a browser. */
export type FileSource = File | NamedFile | Uint8Array | string | URL;

export interface Entry {
  name: string;
  /** Of a name that is not UTF-8, for the core to spell. */
  nameBytes?: Uint8Array;
  found: boolean;
  /** If it is known without opening the file. */
  size?: number;
  open(): Promise<Contents>;
}

/** Throws if a picture is too large. */
export type CheckSize = (width: number, height: number) => void;

export interface Platform {
  /** The files at an address, and any of `beside(name)` that exist. */
  list(address: string | URL, beside: (name: string) => string[]): Promise<Entry[]>;
  gunzip(pieces: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array>;
  /** An upright picture, perhaps in memory that cannot be moved. */
  decodeImage(file: Uint8Array, checkSize: CheckSize): Promise<Picture>;
  encodePng(picture: Picture): Promise<Uint8Array>;
  hdf5?: () => Promise<Hdf5Library>;
  /** An unused path on the HDF5 library's file system. */
  scratchPath(): string;
}

const newCanvas = (width: number, height: number) =>
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;

/** Making a canvas takes longer than decoding a small picture, so there is only one. */
let canvas: OffscreenCanvasRenderingContext2D | undefined;

function pixelsOf(bitmap: ImageBitmap): Uint8Array {
  const { width, height } = bitmap;
  canvas ??= newCanvas(width, height);
  if (canvas.canvas.width !== width || canvas.canvas.height !== height) {
    Object.assign(canvas.canvas, { width, height });
  }
  canvas.globalCompositeOperation = "copy";
  canvas.drawImage(bitmap, 0, 0);
  return new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer);
}

let scratchCount = 0;

export const browser: Platform = {
  async list(address) {
    const blob = await (await download(address)).blob();
    const name = address
      .toString()
      .replace(/[?#].*/, "")
      .replace(/.*\//, "");
    return [{ name, found: false, open: () => ofBlob(blob) }];
  },

  async *gunzip(pieces) {
    const source = pieces[Symbol.asyncIterator]();
    const packed = new ReadableStream({
      async pull(stream) {
        const next = await source.next();
        return next.done ? stream.close() : stream.enqueue(next.value);
      },
    });
    const reader = packed.pipeThrough(new DecompressionStream("gzip")).getReader();
    try {
      for (let next; !(next = await reader.read()).done;) {
        yield next.value;
      }
    } finally {
      reader.cancel().catch(() => undefined);
    }
  },

  async decodeImage(file, checkSize) {
    const bitmap = await createImageBitmap(blobOf(file), {
      colorSpaceConversion: "none",
      premultiplyAlpha: "none",
    });
    try {
      const { width, height } = bitmap;
      checkSize(width, height);
      return { width, height, channels: 4, pixels: pixelsOf(bitmap) };
    } finally {
      bitmap.close();
    }
  },

  async encodePng(picture) {
    const drawn = newCanvas(picture.width, picture.height);
    drawn.putImageData(toImageData(picture), 0, 0);
    return new Uint8Array(await (await drawn.canvas.convertToBlob()).arrayBuffer());
  },

  scratchPath: () => `/qixel-${(scratchCount += 1)}`,
};
