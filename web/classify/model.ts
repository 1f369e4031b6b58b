/** The model that judges drawings: the one in training, or one from a file. */
import { computed, effect } from "@preact/signals";
import type { Model } from "qixel/bare";
import { download } from "../app/files.ts";
import { pool } from "../engine/pool.ts";
import { kept } from "../stored/kept.ts";
import { MODEL_FILE } from "./experiment.ts";
import { playing, trained } from "./training.ts";

export const loaded = kept<{ name: string; model: Model }>("model", "loaded", "scores");
export const model = computed(() => loaded.value?.model ?? trained.value?.model);

effect(() => {
  if (playing.value) loaded.close();
});

export async function loadModel(file: File): Promise<void> {
  const read = await (await pool()).readModel(file);
  await loaded.open(file.name, { name: file.name, model: read }, file);
}

export async function saveModel(): Promise<void> {
  download(MODEL_FILE, await (await pool()).toNpz(model.value!));
}
