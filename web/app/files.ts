/** Files in and out of the page. */
import type { NamedFile } from "qixel/bare";

export function download(name: string, content: Blob | string | Uint8Array): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content as BlobPart]));
  link.download = name;
  link.click();
  // Browsers read the address some time after the click, and do not say when.
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}

/** A file that is made when it is asked for. */
export interface SavedFile {
  name: string;
  bytes: () => Promise<Blob | Uint8Array>;
}

export const save = async ({ name, bytes }: SavedFile) => download(name, await bytes());

/** A file named by its path inside the chosen folder, which carries its class. */
export interface PathFile extends NamedFile {
  bytes: File;
}

export const withPath = (file: File): PathFile => ({
  name: file.webkitRelativePath || file.name,
  bytes: file,
});

async function filesUnder(entry: FileSystemEntry): Promise<PathFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    return [{ name: entry.fullPath.slice(1), bytes: file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PathFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

async function filesIn(handle: FileSystemHandle, name = handle.name): Promise<PathFile[]> {
  if (handle instanceof FileSystemFileHandle) return [{ name, bytes: await handle.getFile() }];
  const found = [];
  for await (const inner of (handle as FileSystemDirectoryHandle).values())
    found.push(await filesIn(inner, `${name}/${inner.name}`));
  return found.flat();
}

type DroppedItem = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle> };

/** Everything that was dropped, folders included. Call it before the drop event returns. */
export async function droppedFiles(transfer: DataTransfer): Promise<PathFile[]> {
  const items: DroppedItem[] = [...transfer.items].filter(({ kind }) => kind === "file");
  if (!items.some((item) => item.webkitGetAsEntry()?.isDirectory))
    return [...transfer.files].map(withPath);
  // Chromium refuses entries to a page that was opened from disk, but gives it handles.
  const lists = items.map((item) =>
    location.protocol === "file:" && item.getAsFileSystemHandle
      ? item.getAsFileSystemHandle().then(filesIn)
      : filesUnder(item.webkitGetAsEntry()!),
  );
  const found = await Promise.all(lists).catch(() => {
    throw new Error("This browser cannot read the dropped folder. Use “Open a folder” instead.");
  });
  return found.flat();
}
