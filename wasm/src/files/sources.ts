// The many ways to name files, as one list.
import { refuse } from "../kinds.js";
import { inMemory, ofBlob } from "./contents.js";
import type { Entry, FileSource, NamedFile, Platform } from "./platform.js";

type Portable = NamedFile | string | { url: string };

function portableOne(file: FileSource | Portable): Portable {
  if (file instanceof URL) {
    return { url: file.href };
  }
  if (file instanceof Blob) {
    return { name: file.webkitRelativePath || file.name || "input", bytes: file };
  }
  if (file instanceof Uint8Array) {
    return { name: "input", bytes: file };
  }
  const { name, bytes, url } = Object(file) as Partial<NamedFile & { url: string }>;
  const named = typeof name === "string" && (bytes instanceof Blob || bytes instanceof Uint8Array);
  if (!named && typeof file !== "string" && typeof url !== "string") {
    refuse("files", "given as a File, a Uint8Array, {name, bytes}, a path or a URL", file);
  }
  return file;
}

/** A form that survives the way to a worker, which a URL and a File's folder do not. */
export function portable(files: FileSource | Iterable<FileSource>): Portable[] {
  const many =
    typeof files === "object" && Symbol.iterator in Object(files) && !ArrayBuffer.isView(files);
  return (many ? [...(files as Iterable<FileSource>)] : [files as FileSource]).map(portableOne);
}

export async function listEntries(
  platform: Platform,
  files: FileSource | Iterable<FileSource>,
  beside: (name: string) => string[] = () => [],
): Promise<Entry[]> {
  const lists = portable(files).map(async (file): Promise<Entry[]> => {
    if (typeof file === "string" || "url" in file) {
      return platform.list(typeof file === "string" ? file : new URL(file.url), beside);
    }
    const { name, bytes, found = name.includes("/") } = file;
    return bytes instanceof Blob
      ? [{ name, found, size: bytes.size, open: () => ofBlob(bytes) }]
      : [{ name, found, size: bytes.length, open: () => Promise.resolve(inMemory([bytes])) }];
  });
  return (await Promise.all(lists)).flat();
}
