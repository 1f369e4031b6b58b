// A file's bytes, wherever they are. Large files are read a piece at a time.
import type { Call } from "../engine.js";

export interface Contents {
  size: number;
  /** The range must lie within the file. The result may share memory with it, so do not change it. */
  read(start: number, end: number): Uint8Array | Promise<Uint8Array>;
  /** For the HDF5 library, which opens a file by itself. */
  path?: string;
  blob?: Blob;
}

export type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Each read costs about as much as this many bytes of it, so a smaller file is read at once. */
export const PIECE_BYTES = 2 ** 20;

export const wholeOf = async (contents: Contents) => contents.read(0, contents.size);

export async function* piecesOf(contents: Contents, start = 0, end = contents.size) {
  for (let at = start; at < end; at += PIECE_BYTES) {
    yield await contents.read(at, Math.min(at + PIECE_BYTES, end));
  }
}

export function join(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** Bytes in memory, in parts that are never all joined unless they are all asked for. */
export function inMemory(parts: readonly Uint8Array[]): Contents {
  let size = 0;
  const placed = parts.map((part) => ({ part, first: (size += part.length) - part.length }));
  function read(start: number, end: number) {
    const cuts = placed
      .filter(({ part, first }) => first < end && first + part.length > start)
      .map(({ part, first }) => part.subarray(Math.max(start - first, 0), end - first));
    return cuts.length === 1 ? cuts[0]! : join(cuts);
  }
  return { size, read };
}

/** Loads a file whole if it has at most so many bytes. */
export async function loaded(contents: Contents, most: number): Promise<Contents> {
  return contents.size > most ? contents : { ...contents, ...inMemory([await wholeOf(contents)]) };
}

/** Pieces that are their reader's own. The collector would let some 50 MB of them pile up. */
const unshared = new WeakSet<Uint8Array>();

function free(piece: Uint8Array): void {
  if (unshared.has(piece)) {
    (piece.buffer as { transfer?: (length: number) => void }).transfer?.(0);
  }
}

export function ofBlob(blob: Blob): Promise<Contents> {
  async function read(start: number, end: number) {
    const piece = new Uint8Array(await blob.slice(start, end).arrayBuffer());
    unshared.add(piece);
    return piece;
  }
  return loaded({ size: blob.size, read, blob }, PIECE_BYTES);
}

export const blobOf = (bytes: Uint8Array) => new Blob([bytes as Uint8Array<ArrayBuffer>]);

/** Copies `size` bytes into WebAssembly, and gives the number by which a call takes them over. */
export type Upload = (size: number, pieces: Pieces) => Promise<number>;

/** Whatever `use` uploads and no call has taken is freed when it ends. */
export async function withUploads<Result>(call: Call, use: (upload: Upload) => Promise<Result>) {
  const jobs: number[] = [];
  try {
    return await use(async (size, pieces) => {
      const job = call<number>("upload", { size });
      jobs.push(job);
      for await (const bytes of pieces) {
        call("append", { job, bytes });
        free(bytes);
      }
      return job;
    });
  } finally {
    jobs.forEach((job) => call("dispose", { job }));
  }
}
