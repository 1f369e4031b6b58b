// Zip and .npz files, within the core's limits on what they may unpack to.
import CRC32 from "crc-32";
import { inflateSync, Zip as ZipWriter, type ZipInputFile } from "fflate";
import { unzipRaw, type ZipEntry } from "unzipit";

import type { Call } from "../engine.js";
import { inMemory, join, piecesOf, type Contents, type Upload } from "./contents.js";
import type { Entry, Platform } from "./platform.js";

const STORED = 0;
const DEFLATED = 8;
/** Up to here, inflating in JavaScript is quicker than starting the platform's faster stream. */
const SMALL_BYTES = 2 ** 15;

/** unzipit keeps these to itself, but its own unpacking skips the checksum and is slow to start. */
const recordOf = (entry: ZipEntry) =>
  entry["_rawEntry"] as { crc32: number; relativeOffsetOfLocalHeader: number };

/** Code page 437 from 128 on, which no TextDecoder has. */
const CP437 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
  "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

/** As libzip reads it: UTF-8 wherever it is valid, flagged or not, and otherwise code page 437. */
function pathOf({ name, nameBytes }: ZipEntry): string {
  const letter = (byte: number) => CP437[byte - 128] ?? String.fromCharCode(byte);
  const text = name.includes("\ufffd") ? Array.from(nameBytes, letter).join("") : name;
  return text.replaceAll("\\", "/");
}

async function readWithin(zip: Contents, start: number, length: number) {
  if (start < 0 || start + length > zip.size) {
    throw new RangeError("past the end of the file");
  }
  return zip.read(start, start + length);
}

/** A platform may have no stream for bare deflate, but it is gzip without the ends (RFC 1952). */
async function* asGzip(deflated: AsyncIterable<Uint8Array>, entry: ZipEntry) {
  yield Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0xff);
  yield* deflated;
  yield new Uint8Array(Uint32Array.of(recordOf(entry).crc32, entry.size).buffer);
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
    call("checkArchive", {
      size: contents.size,
      packed: Float64Array.from(entries, ({ compressedSize }) => compressedSize),
      unpacked: Float64Array.from(entries, ({ size }) => size),
    });
    this.isNpz = call("isNpz", { entries: entries.map(pathOf) });
  }

  static async open(call: Call, platform: Platform, contents: Contents): Promise<Zip> {
    const { entries } = await unzipRaw({
      getLength: () => Promise.resolve(contents.size),
      read: (start, length) =>
        readWithin(contents, start, length) as Promise<Uint8Array<ArrayBuffer>>,
    }).catch((cause: unknown) => {
      throw new Error("the zip file is truncated or damaged", { cause });
    });
    return new Zip(call, platform, contents, entries);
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
      .filter((entry) => !pathOf(entry).endsWith("/"))
      .map((entry) => ({
        name: `${folder}/${pathOf(entry)}`,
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
      const name = pathOf(entry).replace(/\.npy$/, "");
      if (name === (only ?? name)) {
        members.set(name, await upload(entry.size, this.#unpack(entry)));
      }
    }
    return Object.fromEntries(members);
  }

  async *#unpack(entry: ZipEntry) {
    if (entry.encrypted || ![STORED, DEFLATED].includes(entry.compressionMethod)) {
      throw new Error(`the zip entry ${entry.name} is encrypted, or packed by a rare method`);
    }
    let [size, crc] = [0, 0];
    try {
      for await (const piece of await this.#inflated(entry)) {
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
    if (size !== entry.size || crc >>> 0 !== recordOf(entry).crc32) {
      throw new Error(`the zip entry ${entry.name} is damaged`);
    }
  }

  async #inflated(entry: ZipEntry) {
    // The packed bytes follow a header of 30 bytes, a name and extra fields: APPNOTE 4.3.7.
    const at = recordOf(entry).relativeOffsetOfLocalHeader;
    const header = await readWithin(this.contents, at, 30);
    const lengths = new DataView(header.buffer, header.byteOffset + 26);
    const start = at + 30 + lengths.getUint16(0, true) + lengths.getUint16(2, true);
    const range = [start, Math.min(start + entry.compressedSize, this.contents.size)] as const;
    if (entry.compressionMethod === STORED) {
      return piecesOf(this.contents, ...range);
    }
    return Math.max(entry.size, entry.compressedSize) <= SMALL_BYTES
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
