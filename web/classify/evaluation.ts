/** How the model does on the held-out items. All figures take it from here, and so agree. */
import { computed } from "@preact/signals";
import { subset } from "qixel/bare";
import { follow, type Run } from "../app/follow.ts";
import { pool } from "../engine/pool.ts";
import { experiment } from "./experiment.ts";
import { trained, working } from "./training.ts";

const latest = follow(
  () =>
    trained.value && !working.value ? { ...trained.value, what: experiment.value! } : undefined,
  async ({ model, validationItems, what }, { signal }: Run) => {
    const set = subset(await what.data(), validationItems);
    return { model, set, ...(await (await pool()).predict(model, set, { signal, match: false })) };
  },
);

/** The model's verdict on each item. It waits for training to pause. */
export const verdicts = computed(() =>
  latest.value?.model === trained.value?.model ? latest.value : undefined,
);

/** Of the model as it stands, or during training as of its last checkpoint. */
export const evaluation = computed(() => {
  const result = verdicts.value?.evaluation ?? trained.value?.validation;
  return result?.count ? result : undefined;
});
