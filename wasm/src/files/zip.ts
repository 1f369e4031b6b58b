// Zip and .npz files, within the core's limits on what they may unpack to.
import CRC32 from "crc-32";
import { inflateSync, Zip as ZipWriter, type ZipInputFile } from "fflate";

import type { Call } from "../engine.js";
import { inMemory, join, piecesOf, type Contents, type Upload } from "./contents.js";
import type { Entry, Platform } from "./platform.js";
import { listZip, rangeOf, type ZipEntry } from "./zip-directory.js";

const STORED = 0;
const DEFLATED = 8;
/** Up to here, inflating in JavaScript is quicker than starting the platform's faster stream. */
const SMALL_BYTES = 2 ** 15;

/** A platform may have no stream for bare deflate, but it is gzip without the ends (RFC 1952). */
async function* asGzip(deflated: AsyncIterable<Uint8Array>, { crc, size }: ZipEntry) {
  yield Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0xff);
  yield* deflated;
  yield new Uint8Array(Uint32Array.of(crc, size).buffer);
}

/** An archive whose directory has been read. */
export class Zip {
  readonly isNpz: boolean;

  private constructor(
    call: Call,
    private readonly platform: Platform,
    private readonly contents: Contents,
    private readonly entries: ZipEntry[],
  ) {
    const unpacked = entries.reduce((sum, { size }) => sum + size, 0);
    call("checkUnpacked", { packed: contents.size, unpacked });
    this.isNpz = call("isNpz", { entries: entries.map(({ name }) => name) });
  }

  static async open(call: Call, platform: Platform, contents: Contents): Promise<Zip> {
    return new Zip(call, platform, contents, await listZip(contents));
  }

  /** The files of a zip that stands for a folder. Each is unpacked when it is opened. */
  files(folder: string): Entry[] {
    const open = async (entry: ZipEntry) => {
      const parts = [];
      for await (const part of this.#unpack(entry)) {
        parts.push(part);
      }
      return inMemory(parts);
    };
    return this.entries
      .filter(({ name }) => !name.endsWith("/"))
      .map((entry) => ({
        name: `${folder}/${entry.name}`,
        found: true,
        size: entry.size,
        open: () => open(entry),
      }));
  }

  /** Uploads the .npy files of an .npz, or `only` one, and names them without their extension. */
  async members(upload: Upload, only?: string): Promise<Record<string, number>> {
    if (!this.isNpz) {
      throw new Error("expected an .npz file, found another kind of zip");
    }
    const members = new Map<string, number>();
    for (const entry of this.entries) {
      const name = entry.name.replace(/\.npy$/, "");
      if (name === (only ?? name)) {
        members.set(name, await upload(entry.size, this.#unpack(entry)));
      }
    }
    return Object.fromEntries(members);
  }

  async *#unpack(entry: ZipEntry) {
    if (entry.encrypted || (entry.method !== STORED && entry.method !== DEFLATED)) {
      throw new Error(`the zip entry ${entry.name} is encrypted, or packed by a rare method`);
    }
    const range = await rangeOf(this.contents, entry);
    let [size, crc] = [0, 0];
    try {
      for await (const piece of await this.#inflated(entry, range)) {
        size += piece.length;
        if (size > entry.size) {
          break;
        }
        crc = CRC32.buf(piece, crc);
        yield piece;
      }
    } catch (cause) {
      throw new Error(`the zip entry ${entry.name} is damaged`, { cause });
    }
    if (size !== entry.size || crc >>> 0 !== entry.crc) {
      throw new Error(`the zip entry ${entry.name} is damaged`);
    }
  }

  async #inflated(entry: ZipEntry, range: [number, number]) {
    if (entry.method === STORED) {
      return piecesOf(this.contents, ...range);
    }
    return Math.max(entry.size, entry.packedSize) <= SMALL_BYTES
      ? [inflateSync(await this.contents.read(...range), { out: new Uint8Array(entry.size) })]
      : this.platform.gunzip(asGzip(piecesOf(this.contents, ...range), entry));
  }
}

/** Stores each member, given in parts. The date is fixed, so that equal data gives equal files. */
export function writeNpz(members: Record<string, Uint8Array[]>): Uint8Array {
  const written: Uint8Array[] = [];
  const zip = new ZipWriter((_, bytes) => written.push(bytes));
  for (const [name, parts] of Object.entries(members)) {
    const file: ZipInputFile = {
      filename: `${name}.npy`,
      compression: STORED,
      mtime: new Date(1980, 0, 2),
      size: parts.reduce((size, part) => size + part.length, 0),
      crc: parts.reduce((crc, part) => CRC32.buf(part, crc), 0),
    };
    zip.add(file);
    parts.forEach((part, index) =>
      file.ondata!(null, part as Uint8Array<ArrayBuffer>, index === parts.length - 1),
    );
  }
  zip.end();
  return join(written);
}
