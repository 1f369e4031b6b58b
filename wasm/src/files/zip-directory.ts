// Where the entries of a zip file lie. fflate would need the whole file in memory to tell.
// Section numbers are those of PKWARE's APPNOTE.
import { strFromU8 } from "fflate";

import type { Contents } from "./contents.js";

export interface ZipEntry {
  name: string;
  encrypted: boolean;
  /** 0 is stored and 8 is deflated. */
  method: number;
  crc: number;
  size: number;
  packedSize: number;
  headerAt: number;
}

const DAMAGED = "the zip file is truncated or damaged";

const LONGEST_END = 20 + 22 + 0xffff; // The zip64 locator, the end record and its comment.
const IN_ZIP64 = 0xffffffff;

async function recordAt(zip: Contents, start: number, length: number) {
  const bytes = start + length <= zip.size ? await zip.read(start, start + length) : undefined;
  if (!bytes) {
    throw new Error(DAMAGED);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  function u16(at: number): number {
    if (at < 0 || at + 2 > length) {
      throw new Error(DAMAGED);
    }
    return view.getUint16(at, true);
  }
  const u32 = (at: number) => u16(at) + u16(at + 2) * 2 ** 16;
  return { bytes, u16, u32, u64: (at: number) => u32(at) + u32(at + 4) * 2 ** 32 };
}

/** 4.3.14 to 4.3.16. */
async function directoryOf(zip: Contents) {
  const length = Math.min(zip.size, LONGEST_END);
  const tail = await recordAt(zip, zip.size - length, length);
  let end = length - 22;
  while (tail.u32(end) !== 0x06054b50) {
    end -= 1;
  }
  if (end < 20 || tail.u32(end - 20) !== 0x07064b50) {
    return recordAt(zip, tail.u32(end + 16), tail.u32(end + 12));
  }
  const wide = await recordAt(zip, tail.u64(end - 12), 56);
  return recordAt(zip, wide.u64(48), wide.u64(40));
}

/** 4.3.12, and 4.5.3 for the values that do not fit in 32 bits. */
export async function listZip(zip: Contents): Promise<ZipEntry[]> {
  const { bytes, u16, u32, u64 } = await directoryOf(zip);
  const entries = [];
  for (let at = 0; at < bytes.length;) {
    if (u32(at) !== 0x02014b50) {
      throw new Error(DAMAGED);
    }
    const nameEnd = at + 46 + u16(at + 28);
    const extraEnd = nameEnd + u16(at + 30);
    let extra = nameEnd;
    while (extra + 4 <= extraEnd && u16(extra) !== 1) {
      extra += 4 + u16(extra + 2);
    }
    let wide = extra - 4;
    const field = (offset: number) =>
      u32(at + offset) === IN_ZIP64 ? u64((wide += 8)) : u32(at + offset);
    const isUtf8 = (u16(at + 8) & 0x800) !== 0;
    entries.push({
      name: strFromU8(bytes.subarray(at + 46, nameEnd), !isUtf8).replaceAll("\\", "/"),
      encrypted: (u16(at + 8) & 1) === 1,
      method: u16(at + 10),
      crc: u32(at + 16),
      size: field(24),
      packedSize: field(20),
      headerAt: field(42),
    });
    at = extraEnd + u16(at + 32);
  }
  return entries;
}

/** Where an entry's packed bytes start and end: 4.3.7. */
export async function rangeOf(zip: Contents, entry: ZipEntry): Promise<[number, number]> {
  const { u16 } = await recordAt(zip, entry.headerAt, 30);
  const start = entry.headerAt + 30 + u16(26) + u16(28);
  if (start + entry.packedSize > zip.size) {
    throw new Error(DAMAGED);
  }
  return [start, start + entry.packedSize];
}
