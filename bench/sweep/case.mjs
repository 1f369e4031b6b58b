// One feature at one size: its inputs, and what it needs.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { load } from "qixel";
import { copyTime, nativeY, wasmY } from "./meters.mjs";

/** It prepares inputs, and is never timed. */
export const helper = await load();

/** The file or folder of each reader. */
export const SOURCES = {
  "read IDX": "images-idx3-ubyte.gz",
  "read npy": "images.npy",
  "read npz": "images.npz",
  "read CSV": "images.csv",
  "read PNG folder": "png",
  "read zip": "png.zip",
  "read JPEG photos": "jpeg",
  "read PNG photos": "photo-png",
  "read circuit set": "set.npz",
  "read HDF5": "set.h5",
  "read states": "states.npy",
};

/** A photo is decoded outside WebAssembly, so its pixels cross too. */
const PHOTO_BYTES = { "read JPEG photos": 36e6, "read PNG photos": 9e6 };

/** Their needs are vector arithmetic, which WebAssembly does at its own Y. */
const ARITHMETIC = /^(encode|decode$|simulate|sample|entropy|truncate|compile|train|predict)/;

export class Case {
  /** `row` is the same job's in C++, one of `rows`. */
  constructor(folder, row, rows) {
    this.folder = folder;
    this.row = row;
    // The package has one call for parsing and simulating.
    const parsing = ({ feature, size }) => feature === "read OpenQASM" && size === row.size;
    this.before = row.feature === "simulate OpenQASM" ? (rows.find(parsing)?.seconds ?? 0) : 0;
    /** For a classifier. */
    this.kind = row.feature.split(" ")[1];
  }

  path = (name) => join(this.folder, this.row.size, name);
  filesIn = (name) => readdirSync(this.path(name)).map((file) => join(this.path(name), file));
  modelPath = () => join(this.folder, "models", `${this.kind}.npz`);
  pictures = () => helper.read(this.path("images.npy"), { limit: this.row.items });
  circuits = () => helper.read(this.path("set.npz"), { limit: this.row.items });
  each = (make) => Array.from({ length: this.row.items }, (_, item) => make(item));

  /** That of C++, and one copy of the bytes that cross into or out of WebAssembly. */
  async need(crossing) {
    const { feature, items, need, need_seconds, need_megabytes } = this.row;
    const photo = PHOTO_BYTES[feature] ?? 0;
    const slower = ARITHMETIC.test(feature) ? wasmY() / nativeY() : 1;
    return {
      need_seconds:
        this.before + need_seconds * slower + (await copyTime(crossing + items * photo)),
      need_megabytes: need_megabytes + (crossing + photo) / 1e6,
      need,
    };
  }
}
