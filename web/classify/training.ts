/** The current training run: play, pause, step and reset. It is stored as it goes. */
import { computed, signal } from "@preact/signals";
import type { PoolJob, Trained, TrainProgress } from "qixel/bare";
import { report } from "../app/failures.ts";
import { follow, type Run } from "../app/follow.ts";
import { slot } from "../app/storage.ts";
import { pool } from "../engine/pool.ts";
import { type Experiment, experiment } from "./experiment.ts";
import { remember } from "./runs.ts";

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

/** A press of a button. It lapses when the experiment changes. */
interface Order {
  action: "play" | "step" | "reset";
  key: string | undefined;
}

/** Long enough that reporting costs little, and short enough that a pause feels immediate. */
const SLICE_MS = 40;
const CHECKPOINT_MS = 500;
const MAX_BATCHES = 400;

const stored = slot<Snapshot>("training");
const order = signal<Order | undefined>(undefined);
const standing = computed(() =>
  order.value?.key === experiment.value?.key ? order.value : undefined,
);

export const act = (action: Order["action"]) =>
  (order.value = { action, key: experiment.value?.key });
export const pause = () => (order.value = undefined);
/** Whether the workers are training. After a pause, they finish their slice first. */
export const working = signal(false);

/** The job waits on its workers during a pause. Closing it frees their copies of the data. */
let open: { key: string; job: PoolJob<TrainProgress, Trained> } | undefined;

function close(): void {
  open?.job.dispose();
  open = undefined;
}

async function jobFor({ key, data, options }: Experiment, from: Snapshot) {
  const resume = from.trained?.model;
  open ??= {
    key,
    job: await (await pool()).startTraining(await data(), resume ? { resume } : options),
  };
  return open.job;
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

function checkpoint({ key, label }: Experiment, now: Snapshot, trained: Trained): Snapshot {
  const snapshot = { ...now, trained };
  void stored.save(snapshot);
  const { count, accuracy } = trained.validation;
  if (count > 0) remember({ key, label, curve: trained.model.curve, accuracy });
  return snapshot;
}

/** Trains until it is done or aborted, or else for one epoch. */
async function advance(what: Experiment, from: Snapshot, oneEpoch: boolean, run: Run<Snapshot>) {
  const began = performance.now() - from.milliseconds;
  const job = await jobFor(what, from);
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
      now = checkpoint(what, now, await job.result());
      nextCheckpoint = performance.now() + CHECKPOINT_MS;
    }
    if (!running) close();
    if (last) return now;
    run.show(now);
  }
}

async function work(
  what: Experiment,
  action: Order["action"] | undefined,
  run: Run<Snapshot>,
): Promise<Snapshot> {
  const fresh: Snapshot = { key: what.key, batches: [], milliseconds: 0 };
  if (action === "reset" || open?.key !== what.key) close();
  if (action === "reset") {
    await stored.save(fresh);
    return fresh;
  }
  const known = latest.peek()?.key === what.key ? latest.peek() : await stored.load();
  const from = known?.key === what.key ? known : fresh;
  if (!action) return from;
  // Playing a finished run plays it again.
  const start = from.progress?.phase === "done" ? fresh : from;
  working.value = true;
  try {
    const end = await advance(what, start, action === "step", run);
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
  ({ what, asked }, run: Run<Snapshot>) =>
    work(what, asked?.action, run).finally(() => {
      if (asked && order.peek() === asked) pause();
    }),
);

export const snapshot = computed(() =>
  latest.value?.key === experiment.value?.key ? latest.value : undefined,
);
export const playing = computed(
  () => standing.value !== undefined && standing.value.action !== "reset",
);
/** Apart from `snapshot`, so that what needs only the model does not wake at every batch. */
export const trained = computed(() => snapshot.value?.trained);
