/** Files dropped anywhere on the page go to the section that can use them. */
import { loadModel } from "../classify/model.ts";
import { classifyPhoto } from "../classify/own-picture.tsx";
import { openFiles } from "../data/own-files.ts";
import { openJson } from "../device/on-device.tsx";
import { pool } from "../engine/pool.ts";
import { showOwn } from "../picture/picture.ts";
import { goTo, reveal } from "../ui/layout.tsx";
import type { PathFile } from "./files.ts";

export async function openDropped(files: PathFile[], onto: Element): Promise<void> {
  const [first] = files;
  if (!first) throw new Error("Nothing that was dropped is a file.");
  const kind = files.length === 1 ? await (await pool()).fileKind(first) : "folder";
  const isPhoto = kind === "png" || kind === "jpeg";
  if (isPhoto && onto.closest("#scores, #outcomes")) {
    await classifyPhoto(first.bytes);
  } else if (isPhoto) {
    await showOwn(first.bytes, first.name);
    reveal("overview");
  } else if (kind === "model") {
    await loadModel(first.bytes);
    reveal("scores");
  } else if (kind === "json") {
    await openJson(first.bytes);
  } else {
    await openFiles(files);
    goTo("data");
  }
}
