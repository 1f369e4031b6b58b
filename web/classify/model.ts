/** The model that judges drawings: the page's own, the one in training, or one from a file. */
import { computed, effect } from "@preact/signals";
import type { Model } from "qixel/bare";
import { download } from "../app/files.ts";
import { follow } from "../app/follow.ts";
import { settings } from "../app/settings.ts";
import { handwritingModel } from "../engine/models.ts";
import { pool } from "../engine/pool.ts";
import { kept } from "../stored/kept.ts";
import { MODEL_FILE, untouched } from "./experiment.ts";
import { playing, trained } from "./training.ts";

export const loaded = kept<{ name: string; model: Model }>("model", "loaded", "scores");
export const ownModel = computed(() => loaded.value?.model ?? trained.value?.model);

const chosen = computed(() => {
  // The example that trains by itself has seen too few digits to take over unasked.
  const usual = loaded.value || !untouched() ? "own" : "mnist";
  if (!ownModel.value) return "mnist";
  return settings.judge.value === "auto" ? usual : settings.judge.value;
});

export const judge = {
  get value() {
    return chosen.value;
  },
  set value(choice) {
    settings.judge.value = choice;
  },
};

const bundled = follow(() => true, handwritingModel.read);
export const model = computed(() => (judge.value === "own" ? ownModel.value : bundled.value));

effect(() => {
  if (playing.value) loaded.close();
});

export async function loadModel(file: File): Promise<void> {
  const read = await (await pool()).readModel(file);
  await loaded.open(file.name, { name: file.name, model: read }, file, { judge: "auto" });
}

export async function saveModel(): Promise<void> {
  download(MODEL_FILE, await (await pool()).toNpz(ownModel.value!));
}
