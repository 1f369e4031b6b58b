/** Files dropped anywhere on the page go to the section that can use them. */
import { loadModel } from "../classify/model.ts";
import { openFiles } from "../data/own-files.ts";
import { pool } from "../engine/pool.ts";
import { showOwn } from "../picture/picture.ts";
import { goTo, reveal } from "../ui/layout.tsx";
import type { PathFile } from "./files.ts";

export async function openDropped(files: PathFile[]): Promise<void> {
  const [first] = files;
  if (!first) throw new Error("Nothing that was dropped is a file.");
  const kind = files.length === 1 ? await (await pool()).fileKind(first) : "folder";
  if (kind === "png" || kind === "jpeg") {
    await showOwn(first.bytes, first.name);
    reveal("overview");
  } else if (kind === "model") {
    await loadModel(first.bytes);
    reveal("scores");
  } else {
    await openFiles(files);
    goTo("data");
  }
}
