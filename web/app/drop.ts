import { droppedFiles, type PathFile } from "./files.ts";

/** Makes the whole window a place to drop files and folders. */
export function acceptDrops(open: (files: PathFile[], onto: Element) => Promise<void>): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  const mark = (on: boolean) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (mark(hasFiles(event))) event.preventDefault();
  });
  addEventListener("dragleave", () => mark(false));
  addEventListener("drop", (event) => {
    mark(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    void droppedFiles(event.dataTransfer!).then((files) => open(files, event.target as Element));
  });
}
