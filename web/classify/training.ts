/** The current training run: play, pause, step and reset. It is stored as it goes. */
import { computed, signal } from "@preact/signals";
import type { PoolJob, Trained, TrainProgress } from "qixel/bare";
import { report } from "../app/failures.ts";
import { follow, type Run } from "../app/follow.ts";
import { pool } from "../engine/pool.ts";
import { remove, whenRemoved } from "../stored/shelf.ts";
import { type Experiment, experiment } from "./experiment.ts";
import { addRun, holdExample, runBeyond, runToExtend, type Snapshot, updateRun } from "./runs.ts";

/** A press of a button. It lapses when the experiment changes. */
interface Order {
  action: "example" | "play" | "step" | "clear";
  key: string | undefined;
}

/** Long enough that reporting costs little, and short enough that a pause feels immediate. */
const SLICE_MS = 40;
const CHECKPOINT_MS = 500;
const MAX_BATCHES = 400;

const order = signal<Order | undefined>(undefined);
const standing = computed(() =>
  order.value?.key === experiment.value?.key ? order.value : undefined,
);

export const act = (action: Order["action"]) =>
  (order.value = { action, key: experiment.value?.key });

export function pause(): void {
  // Pausing the example makes it the user's.
  if (standing.value?.action === "example" && snapshot.value)
    addRun(experiment.value!, snapshot.value);
  order.value = undefined;
}

export const reset = () => remove(experiment.value!.key);

/** The key of a run that was deleted, here or in another tab, and that is still held. */
let removed: string | undefined;

whenRemoved((isGone) => {
  if (!isGone(experiment.peek()?.key ?? "")) return;
  removed = experiment.peek()?.key;
  act("clear");
});

/** Whether the workers are training. After a pause, they finish their slice first. */
export const working = signal(false);

/** The job waits on its workers during a pause. Closing it frees their copies of the data. */
let open: PoolJob<TrainProgress, Trained> | undefined;

function close(): void {
  open?.dispose();
  open = undefined;
}

async function jobFor({ data, options }: Experiment, from: Snapshot) {
  const resume = from.trained?.model;
  const asked = resume ? { resume, epochs: options.epochs } : options;
  return (open ??= await (await pool()).startTraining(await data(), asked));
}

/** Adds the latest batch, and thins the earlier ones evenly. */
function sampled(before: Snapshot["batches"], { steps, loss, accuracy }: TrainProgress) {
  const kept: Snapshot["batches"] = [];
  for (const batch of before) {
    const clear = batch.steps >= (kept.at(-1)?.steps ?? 0) + steps / MAX_BATCHES;
    if (clear && batch.steps < steps) kept.push(batch);
  }
  return Number.isFinite(loss) ? [...kept, { steps, loss, accuracy }] : kept;
}

/** Trains until it is done or aborted, or for a step, one epoch. */
async function advance(what: Experiment, from: Snapshot, { action }: Order, run: Run<Snapshot>) {
  const oneEpoch = action === "step";
  const began = performance.now() - from.milliseconds;
  const job = await jobFor(what, from);
  if (action !== "example" && !run.signal.aborted) addRun(what, from);
  let now = from;
  let nextCheckpoint = 0;
  for (;;) {
    const running = await job.step(oneEpoch ? 0 : SLICE_MS);
    const progress = await job.progress();
    const [epochs, time] = [progress.curve.length, performance.now()];
    const stepped = oneEpoch && epochs > (from.progress?.curve.length ?? 0);
    const last = !running || run.signal.aborted || stepped;
    const due = epochs !== now.trained?.model.curve.length && time >= nextCheckpoint;
    now = { ...now, progress, batches: sampled(now.batches, progress), milliseconds: time - began };
    if (progress.phase !== "fit" && (last || due)) {
      now = { ...now, trained: await job.result() };
      updateRun(what, now);
      if (action === "example" && removed !== what.key) holdExample(what, now);
      nextCheckpoint = performance.now() + CHECKPOINT_MS;
    }
    if (!running) close();
    if (last) return now;
    run.show(now);
  }
}

/** Where the experiment stands. The open job is closed unless it stands there too. */
async function recall(what: Experiment): Promise<Snapshot> {
  const fresh: Snapshot = { key: what.key, batches: [], milliseconds: 0 };
  const wasRemoved = removed === what.key;
  removed = undefined;
  const held = latest.peek()?.key === what.key ? latest.peek() : undefined;
  const from = wasRemoved
    ? fresh
    : ((await runBeyond(what, held)) ?? held ?? (await runToExtend(what)) ?? fresh);
  if (from !== held) close();
  return from;
}

async function work(what: Experiment, asked: Order | undefined, run: Run<Snapshot>) {
  const from = await recall(what);
  if (!asked || asked.action === "clear" || from.progress?.phase === "done") return from;
  working.value = true;
  run.show(from);
  try {
    const end = await advance(what, from, asked, run);
    run.show(end);
    return end;
  } catch (error) {
    close();
    report(error);
    return from;
  } finally {
    working.value = false;
  }
}

const latest = follow(
  () => experiment.value && { what: experiment.value, asked: standing.value },
  ({ what, asked }, run: Run<Snapshot>): Promise<Snapshot> =>
    work(what, asked, run).finally(() => {
      if (asked && order.peek() === asked) order.value = undefined;
    }),
);

export const snapshot = computed(() =>
  latest.value?.key === experiment.value?.key ? latest.value : undefined,
);
export const playing = computed(
  () => standing.value !== undefined && standing.value.action !== "clear",
);
/** Apart from `snapshot`, so that what needs only the model does not wake at every batch. */
export const trained = computed(() => snapshot.value?.trained);
