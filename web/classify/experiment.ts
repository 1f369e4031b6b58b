/** What to train, and on what, as the settings have it. */
import { computed } from "@preact/signals";
import type { DataSet, TrainOptions } from "qixel/bare";
import { schema, type Settings, settings } from "../app/settings.ts";
import { command } from "../app/text.ts";
import { items, type Named, opened } from "../data/data-set.ts";
import { circuits } from "../data/set-compiler.ts";
import { pool } from "../engine/pool.ts";
import { once } from "../engine/workers.ts";

export const MODEL_FILE = "model.npz";

export const MODELS = [
  ["vqc", "VQC, real"],
  ["vqc-su4", "VQC, SU(4)"],
  ["vqc-nonlinear", "VQC, nonlinear"],
  ["svm", "Kernel SVM"],
  ["mps", "MPS"],
  ["mpo", "MPO"],
] as const;

const TRAINING_KEYS = [
  "data",
  "classes",
  "input",
  "model",
  "recipe",
  "depth",
  "epochs",
  "batch",
  "rate",
] as const;

export const untouched = () =>
  TRAINING_KEYS.every((key) => settings[key].value === schema[key].initial);

export const DEMO: Partial<Settings> = {
  ...Object.fromEntries(TRAINING_KEYS.map((key) => [key, schema[key].initial])),
  classes: "0-1",
  recipe: "demo",
};

/** The chosen classes, as places in the data set's list. */
export const chosenClasses = computed(() => {
  const all = [...(items.value?.classes.keys() ?? [])];
  const listed = new Set(settings.classes.value.split("-"));
  const chosen = all.filter((place) => listed.has(String(place)));
  return chosen.length > 0 ? chosen : all;
});

/** Which options the chosen model has. */
export const has = computed(() => ({
  depth: settings.model.value.startsWith("vqc"),
  steps: settings.model.value !== "svm",
  demo: settings.model.value === "vqc",
}));

const source = computed((): Named | undefined => {
  const [exact, compiled] = [opened.value?.exact, circuits.value];
  return settings.input.value === "exact" ? (exact ?? compiled) : (compiled ?? exact);
});

function options() {
  const given = (applies: boolean, value: number) => (applies && value > 0 ? value : undefined);
  const { depth, steps, demo } = has.value;
  const recipe = settings.recipe.value;
  return {
    model: settings.model.value,
    recipe: recipe === "demo" && !demo ? "default" : recipe,
    depth: given(depth, settings.depth.value),
    epochs: given(steps, settings.epochs.value),
    batch: given(steps, settings.batch.value),
    rate: given(steps, settings.rate.value),
    seed: settings.trainSeed.value || undefined,
  } as const satisfies TrainOptions;
}

export interface Experiment {
  /** Equal for experiments that give the same model. */
  key: string;
  label: string;
  command: string;
  options: ReturnType<typeof options>;
  count: number;
  /** The items of the chosen classes. They are copied out on first use. */
  data: () => Promise<DataSet>;
}

export const experiment = computed((): Experiment | undefined => {
  if (!source.value) return undefined;
  const { set, key, paths, flags } = source.value;
  const [places, chosen] = [chosenClasses.value, options()];
  const some = places.length < set.classes.length;
  const names = places.map((place) => set.classes[place]!);
  const { model, recipe, ...numbers } = chosen;
  const label = [
    MODELS.find(([kind]) => kind === model)?.[1],
    recipe !== "default" && `${recipe} recipe`,
    paths[0]?.replace("assets/", ""),
    set.encoding?.kind === "amplitude" && "amplitudes",
    some && (names.length > 3 ? `${names.length} classes` : names.join(" / ")),
    ...Object.entries(numbers).map(([name, value]) => value && `${name} ${value}`),
  ];
  const select = async () => (some ? (await pool()).select(set, { classes: names }) : set);
  return {
    key: JSON.stringify([key, places, chosen]),
    label: label.filter(Boolean).join(" · "),
    command: command("train", paths, {
      ...flags,
      classes: some && names.join(),
      ...chosen,
      recipe: recipe !== "default" && recipe,
      o: MODEL_FILE,
    }),
    options: chosen,
    count: some ? set.classOf.filter((place) => places.includes(place)).length : set.count,
    data: once(select),
  };
});
