/** What to train, and on what, as the settings have it. */
import { computed } from "@preact/signals";
import type { DataSet, TrainOptions } from "qixel/bare";
import { schema, type Settings, settings } from "../app/settings.ts";
import { asList, command } from "../app/text.ts";
import { items, type Named, opened } from "../data/data-set.ts";
import { compiled, compileView, restoring } from "../data/set-compiler.ts";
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
  "dataEncoding",
  "classes",
  "input",
  "model",
  "recipe",
  "depth",
  "epochs",
  "batch",
  "rate",
  "trainSeed",
] as const;

const valuesOf = (value: (key: (typeof TRAINING_KEYS)[number]) => unknown): Partial<Settings> =>
  Object.fromEntries(TRAINING_KEYS.map((key) => [key, value(key)]));

export const DEFAULTS = valuesOf((key) => schema[key].initial);

export const untouched = () => TRAINING_KEYS.every((key) => settings[key].value === DEFAULTS[key]);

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

/** The states to train on, and the choice of input that gives them whatever is compiled later. */
const source = computed((): (Named & Pick<Settings, "input">) | undefined => {
  const [input, { exact, circuits }] = [settings.input.value, opened.value ?? {}];
  if (input === "circuits" && restoring.value) return undefined;
  if (input === "circuits" && compiled.value) return { ...compiled.value, input };
  if (circuits && !exact) return { ...circuits, input: "circuits" };
  if (circuits && input !== "exact") return { ...circuits, input: "bundled" };
  return exact && { ...exact, input: "exact" };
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
  /** Equal for the same states, classes and options. */
  key: string;
  keyWithoutEpochs: string;
  /** Equal for the same data set and classes, whose losses can be compared. */
  task: string;
  label: string;
  /** The settings that give this experiment. */
  view: Partial<Settings>;
  command: string;
  file: Named["file"];
  options: ReturnType<typeof options>;
  count: number;
  /** The items of the chosen classes. They are copied out on first use. */
  data: () => Promise<DataSet>;
}

export const experiment = computed((): Experiment | undefined => {
  if (!source.value) return undefined;
  const { set, key, name, paths, flags, file, input } = source.value;
  const [places, chosen, { view }] = [chosenClasses.value, options(), opened.value!];
  const some = places.length < set.classes.length;
  const names = places.map((place) => set.classes[place]!);
  const { model, recipe, ...numbers } = chosen;
  const label = [
    MODELS.find(([kind]) => kind === model)?.[1],
    recipe !== "default" && `${recipe} recipe`,
    name,
    input === "exact" && "exact states",
    input === "exact" && set.encoding?.kind === "amplitude" && "amplitudes",
    some && (names.length > 3 ? `${names.length} classes` : names.join(" / ")),
    ...Object.entries(numbers).map(([name, value]) => value && `${name} ${value}`),
  ];
  const select = async () => (some ? (await pool()).select(set, { classes: names }) : set);
  return {
    key: `${key} ${JSON.stringify([places, chosen])}`,
    keyWithoutEpochs: JSON.stringify([key, places, { ...chosen, epochs: undefined }]),
    task: JSON.stringify([view.data, names]),
    label: label.filter(Boolean).join(" · "),
    view: {
      ...valuesOf((key) => settings[key].peek()),
      ...view,
      ...(input === "circuits" && compileView.peek()),
      input,
      loaded: "",
    },
    command: command("train", paths, {
      ...flags,
      classes: some && asList(names),
      ...chosen,
      recipe: recipe !== "default" && recipe,
      o: MODEL_FILE,
    }),
    file,
    options: chosen,
    count: some ? set.classOf.filter((place) => places.includes(place)).length : set.count,
    data: once(select),
  };
});
