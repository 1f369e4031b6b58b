// Files and HDF5 in Node. Libraries load only when they are needed.
import { randomUUID } from "node:crypto";
import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve, sep } from "node:path";
import { pipeline } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { createGunzip } from "node:zlib";

import { loaded, PIECE_BYTES } from "./contents.js";
import { decodeImage, encodePng } from "./node-images.js";
import type { Entry, Platform } from "./platform.js";

function entryOf(path: string | Buffer, found: boolean): Entry {
  // Blocking for one piece is brief, and several times quicker than the thread pool on small files.
  async function read(start: number, end: number) {
    await setImmediate();
    const bytes = Buffer.allocUnsafe(end - start);
    const file = openSync(path, "r");
    try {
      if (readSync(file, bytes, 0, bytes.length, start) < bytes.length) {
        throw new Error("the file changed while it was being read");
      }
    } finally {
      closeSync(file);
    }
    return bytes;
  }
  const text = path.toString();
  const nameBytes = text.includes("\ufffd") ? Buffer.from(path) : undefined;
  const open = async () =>
    loaded({ size: statSync(path).size, read, ...(!nameBytes && { path: text }) }, PIECE_BYTES);
  return { name: text.replaceAll(sep, "/"), nameBytes, found, open };
}

// Follows links, but not back into a folder that it is inside. Names are bytes, in any encoding.
async function listFolder(folder: Buffer, above: string[]): Promise<Entry[]> {
  const real = await realpath(folder, "latin1");
  const options = { withFileTypes: true, encoding: "latin1" } as const;
  const items = above.includes(real) ? [] : await readdir(folder, options);
  const lists = [];
  for (const item of items) {
    const path = Buffer.from(join(folder.toString("latin1"), item.name), "latin1");
    const type = item.isSymbolicLink() ? await stat(path).catch(() => undefined) : item;
    if (type?.isDirectory()) {
      lists.push(await listFolder(path, [...above, real]));
    } else if (type?.isFile()) {
      lists.push([entryOf(path, true)]);
    }
  }
  return lists.flat();
}

export const node: Platform = {
  async list(address, beside) {
    const path = address instanceof URL ? fileURLToPath(address) : address;
    if ((await stat(path)).isDirectory()) {
      return listFolder(Buffer.from(resolve(path)), []);
    }
    const labels = beside(path).filter(existsSync).slice(0, 1);
    return [path, ...labels].map((named) => entryOf(named, false));
  },

  // A failure of either stream ends the iteration with its error.
  gunzip: (pieces) => pipeline(pieces, createGunzip({ chunkSize: PIECE_BYTES }), () => undefined),
  decodeImage,
  encodePng,
  hdf5: () => import("h5wasm/node"),
  scratchPath: () => join(tmpdir(), `qixel-${randomUUID()}`),
};
