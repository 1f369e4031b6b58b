/** Training runs: stored one for each experiment, and compared with those on the same data. */
import { computed, signal } from "@preact/signals";
import type { Epoch, Trained, TrainProgress } from "qixel/bare";
import { percent, plural } from "../app/text.ts";
import { shelf, whenRemoved, type Work } from "../stored/shelf.ts";
import { type Experiment, experiment } from "./experiment.ts";

/** All that is shown of a run, and all that it takes to resume it. */
export interface Snapshot {
  key: string;
  progress?: TrainProgress;
  /** As of the last checkpoint. */
  trained?: Trained;
  /** A sample of the batches so far. */
  batches: { steps: number; loss: number; accuracy: number }[];
  /** Time spent playing. */
  milliseconds: number;
}

type Facts = Pick<Experiment, "task" | "keyWithoutEpochs"> & { curve: Epoch[] };

const COMPARED = 6;
const store = shelf<Snapshot, Facts>("training run");

/** The page's opening example is nobody's work, so it is not stored. */
const example = signal<{ work: Work<Facts>; snapshot: Snapshot } | undefined>(undefined);

whenRemoved((isGone) => isGone(example.peek()?.work.id ?? "") && (example.value = undefined));

const runs = computed(() => {
  const work = example.value?.work;
  return work && !store.find(work.id) ? [...store.list.value, work] : store.list.value;
});

/** The newest first. */
export const earlierRuns = computed(() => {
  const { key, task } = experiment.value ?? {};
  const others = runs.value.filter(({ id, facts }) => id !== key && facts!.task === task);
  return others.filter(({ facts }) => facts!.curve.length > 0).slice(0, COMPARED);
});

/** It grows with every step of a run. */
const extent = ({ progress }: Snapshot) =>
  progress ? progress.steps + progress.curve.length + progress.fraction : 0;

function entry({ key, label, view, task, keyWithoutEpochs }: Experiment, snapshot: Snapshot) {
  const curve = snapshot.progress?.curve ?? [];
  const accuracy = snapshot.trained?.validation.accuracy;
  const done = snapshot.progress?.phase === "done";
  const stopped = done ? "" : `, unfinished after ${plural(curve.length, "epoch")}`;
  return {
    id: key,
    name: label,
    detail: curve.length > 0 ? `${percent(accuracy ?? NaN, 2)} right${stopped}` : "just begun",
    view,
    figure: "training",
    progress: extent(snapshot),
    facts: { task, keyWithoutEpochs, curve },
  };
}

export const addRun = (what: Experiment, now: Snapshot) => store.add(entry(what, now), now);
export const updateRun = (what: Experiment, now: Snapshot) => store.update(entry(what, now), now);

export function holdExample(what: Experiment, snapshot: Snapshot): void {
  example.value = { work: { ...entry(what, snapshot), kind: "example", time: 0 }, snapshot };
}

async function load(id: string): Promise<Snapshot | undefined> {
  const held = example.peek();
  return (await store.load(id))[0] ?? (held?.work.id === id ? held.snapshot : undefined);
}

/** The experiment's own run, if it has come further than `known`, as it may in another tab. */
export async function runBeyond({ key }: Experiment, known: Snapshot | undefined) {
  const { progress } = runs.peek().find(({ id }) => id === key) ?? {};
  return progress !== undefined && (!known || progress > extent(known)) ? load(key) : undefined;
}

/** The longest run that more epochs would make into this experiment. It stays stored as it is. */
export async function runToExtend({ key, keyWithoutEpochs, options: { epochs } }: Experiment) {
  const [longest] = runs
    .peek()
    .filter(({ facts }) => facts!.keyWithoutEpochs === keyWithoutEpochs)
    .filter(({ facts }) => facts!.curve.length < (epochs ?? 0))
    .sort((a, b) => b.progress! - a.progress!);
  const run = longest && (await load(longest.id));
  if (!run?.trained || !run.progress) return undefined;
  const fraction = run.progress.curve.length / epochs!;
  return {
    ...run,
    key,
    progress: { ...run.progress, phase: "train", fraction },
  } satisfies Snapshot;
}
