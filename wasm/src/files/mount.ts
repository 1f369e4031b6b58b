// Contents as a file of the HDF5 library's Emscripten file system.
import { wholeOf, type Contents } from "./contents.js";

type Read = (stream: unknown, to: Int8Array, at: number, length: number, from: number) => number;

export interface FileSystem {
  filesystems: { WORKERFS: unknown };
  lookupPath(path: string): { node: { stream_ops: { read: Read } } };
  mkdir(path: string): void;
  rmdir(path: string): void;
  mount(type: unknown, options: object, path: string): void;
  unmount(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
  readFile(path: string): Uint8Array;
  unlink(path: string): void;
}

const KEPT_BYTES = 2 ** 26;

// HDF5 reads a few hundred bytes at a time, and each read of a Blob is a trip to another process.
function inBlocks(read: Read, fileBytes: number): Read {
  // What is wanted lies scattered, so in a large file large blocks would push each other out.
  const blockBytes = fileBytes > KEPT_BYTES ? 2 ** 14 : 2 ** 18;
  const blocks = new Map<number, Int8Array>(); // The most recently used is last.

  function blockAt(stream: unknown, start: number): Int8Array {
    let block = blocks.get(start);
    if (!block) {
      block = new Int8Array(blockBytes);
      block = block.subarray(0, read(stream, block, 0, blockBytes, start));
    }
    blocks.delete(start);
    blocks.set(start, block);
    if (blocks.size * blockBytes > KEPT_BYTES) {
      blocks.delete(blocks.keys().next().value!);
    }
    return block;
  }

  return (stream, to, at, length, from) => {
    for (let done = 0; ;) {
      const skip = (from + done) % blockBytes;
      const piece = blockAt(stream, from + done - skip).subarray(skip, skip + length - done);
      to.set(piece, at + done);
      done += piece.length;
      if (done === length || piece.length === 0) {
        return done;
      }
    }
  };
}

/**
 * Gives the file's path, and the function that removes it. Only a worker can read pieces of a Blob
 * synchronously, so elsewhere it is copied whole.
 */
export async function mount(
  fs: FileSystem,
  contents: Contents,
  at: string,
): Promise<[string, () => void]> {
  const { blob } = contents;
  if (!blob || !("FileReaderSync" in globalThis)) {
    fs.writeFile(at, await wholeOf(contents));
    return [at, () => fs.unlink(at)];
  }
  const path = `${at}/file`;
  fs.mkdir(at);
  fs.mount(fs.filesystems.WORKERFS, { blobs: [{ name: "file", data: blob }] }, at);
  const { node } = fs.lookupPath(path);
  node.stream_ops = { ...node.stream_ops, read: inBlocks(node.stream_ops.read, blob.size) };
  const remove = () => {
    fs.unmount(at);
    fs.rmdir(at);
  };
  return [path, remove];
}
