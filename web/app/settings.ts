/** Every setting of the page. Each is a signal, and together they are the page's address. */
import { batch, effect, type Signal, signal } from "@preact/signals";
import { dismissPassing, report } from "./failures.ts";
import {
  formatHash,
  oneOf,
  parseHash,
  share,
  storedId,
  type Values,
  whole,
  words,
} from "./hash.ts";

export const SIZES = [8, 16, 32, 64, 128] as const;
export const NOISES = [0, 0.1, 0.2, 0.5, 1, 1.5, 2, 3];
export const DEVICE_BUDGETS = [0, 10, 20, 40, 60, 80, 100, 120, 140, 160, 180, 200];
export const CLASS_SHOTS = [10, 20, 50, 100, 200, 500, 1000];
const EFFORTS = ["fast", "normal", "best"] as const;
const ENCODINGS = ["frqi", "amplitude"] as const;
const seed = whole(0, 2 ** 32 - 1, 0);

export const schema = {
  theme: oneOf(["auto", "light", "dark"], "auto"),

  picture: storedId("digit", "boot", "astronaut", "cat", "coffee", "rocket", "drawn"),
  drawing: storedId(),
  size: oneOf(SIZES, 32),
  colour: oneOf([false, true], false),
  encoding: oneOf(ENCODINGS, "frqi"),
  bond: whole(1, 32, 4),
  cnots: whole(0, 400, 80),
  effort: oneOf(EFFORTS, "normal"),
  seed,
  shots: whole(1, 1_000_000, 10_000),

  data: storedId("mnist", "fashion"),
  /** Reading options for the user's files, as a query string. */
  answers: words(/^[\w%+*.=&-]*$/),
  /** Zero leaves the size to the files. */
  dataSize: oneOf([0, ...SIZES], 0),
  /** So does "auto" the encoding. */
  dataEncoding: oneOf(["auto", ...ENCODINGS], "auto"),
  dataDepth: whole(1, 16, 4),
  dataEffort: oneOf(EFFORTS, "fast"),
  dataSeed: seed,
  standardise: oneOf([true, false], true),
  sort: oneOf(["stored", "worst", "best"], "stored"),

  /** Places in the data set's list of classes, such as "0-1"; empty for all. */
  classes: words(/^(\d+(-\d+)*)?$/),
  input: oneOf(["circuits", "bundled", "exact"], "circuits"),
  model: oneOf(["vqc", "vqc-su4", "vqc-nonlinear", "svm", "mps", "mpo"], "vqc"),
  recipe: oneOf(["default", "demo", "paper"], "default"),
  trainSeed: seed,
  // Zero leaves each of these to the recipe.
  depth: whole(0, 32, 0),
  epochs: whole(0, 1000, 0),
  batch: whole(0, 4096, 0),
  rate: share(0),

  judge: oneOf(["auto", "mnist", "own"], "auto"),
  /** The drawing to classify, and a photo in its place. */
  sketch: storedId(),
  photo: storedId(),

  device: storedId("superconducting", "trapped-ion"),
  noise: oneOf(NOISES, 1),
  deviceCnots: oneOf(DEVICE_BUDGETS, 60),
  classShots: oneOf(CLASS_SHOTS, 200),
  counts: storedId(),
  /** A model from a file. */
  loaded: storedId(),
};

export type Settings = Values<typeof schema>;

const keys = Object.keys(schema) as (keyof Settings)[];

export const settings = Object.fromEntries(
  keys.map((key) => [key, signal(schema[key].initial)]),
) as { [K in keyof Settings]: Signal<Settings[K]> };

/** Changes several settings at once, so that work starts only once. */
export function change(values: Partial<Settings>): void {
  batch(() => {
    for (const key of keys) settings[key].value = values[key] ?? settings[key].peek();
  });
}

function readAddress(): void {
  const { values, rejected } = parseHash(schema, location.hash);
  dismissPassing();
  change(values);
  if (rejected.length === 0) return;
  report(
    `Part of the address was not understood, and is ignored: ${rejected.slice(0, 3).join(", ")}`,
  );
}

// Safari throws if the address changes too often, as it would while a slider is dragged.
const ADDRESS_DELAY = 150;

function writeAddress() {
  const values = Object.fromEntries(keys.map((key) => [key, settings[key].value])) as Settings;
  const address = new URL(location.href);
  address.hash = formatHash(schema, values);
  const timer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY);
  return () => clearTimeout(timer);
}

readAddress();
addEventListener("hashchange", readAddress);
effect(writeAddress);
