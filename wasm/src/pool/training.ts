// Training on a pool. Helpers are workers beside the pool's own and end with their run, so other
// calls go on meanwhile and the copies of the data are freed. src/pool/team.ts is their side.
import { splitControl } from "../job.js";
import type { Control, FoldOptions, TrainOptions } from "../options.js";
import type { CrossValidated, DataSet, Trained, TrainProgress } from "../values.js";
import { portsOf, type Seat } from "./protocol.js";
import { untilFailure, type Workers } from "./workers.js";

/** A job whose calls return promises. It has workers of its own, which `dispose` ends. */
export interface PoolJob<Progress, Result> {
  step(milliseconds?: number): Promise<boolean>;
  progress(): Promise<Progress>;
  result(): Promise<Result>;
  dispose(): void;
}

export function trainingOn(workers: Workers) {
  const runs = new Set<object>();

  /** The helpers of one run. If one fails, `signal` stops the leader, which would wait for ever. */
  async function startRun(givenSignal?: AbortSignal) {
    const stop = new AbortController();
    runs.add(stop);
    await Promise.resolve(); // Runs that are started together divide the threads.
    const most = Math.max(1, Math.floor(workers.size / runs.size));
    const helpers = workers.beside(most - 1, { keepAlive: false });
    const onSeat = (seat: Seat) =>
      void helpers
        .run({ name: "help", args: [seat], transfer: portsOf(seat) })
        .catch((error: unknown) => stop.abort(error));
    const end = () => {
      stop.abort(new Error("the job has been disposed of"));
      runs.delete(stop);
      helpers.close();
    };
    return {
      most,
      onSeat,
      end,
      signal: AbortSignal.any([stop.signal, givenSignal ?? stop.signal]),
    };
  }

  async function train(data: DataSet, all: TrainOptions & Control<TrainProgress> = {}) {
    const [control, options] = splitControl(all);
    const { most, end, ...watch } = await startRun(control.signal);
    const request = { name: "train", args: [data, options, most] };
    const { onProgress } = control;
    return workers
      .run<Trained>({ ...request, reportAt: onProgress && 1 }, { ...watch, onProgress })
      .finally(end);
  }

  return {
    train,

    async crossValidate(data: DataSet, all: FoldOptions): Promise<CrossValidated> {
      const [control, options] = splitControl(all);
      return untilFailure(control.signal, async (signal) => {
        const ask = <Result>(name: string, ...args: unknown[]) =>
          workers.run<Result>({ name, args }, { signal });
        const runs = await ask<TrainOptions[]>("foldOptions", options);
        const folds = await Promise.all(
          runs.map((one) => train(data, { ...one, ...control, signal })),
        );
        const accuracies = folds.map((fold) => fold.validation.accuracy);
        return { folds, accuracy: await ask<number>("meanAccuracy", accuracies) };
      });
    },

    async startTraining(
      data: DataSet,
      options?: TrainOptions,
    ): Promise<PoolJob<TrainProgress, Trained>> {
      const { most, end, ...watch } = await startRun();
      const leader = workers.beside(1, { keepAlive: true });
      const ask = <Result>(name: string, ...args: unknown[]) =>
        leader.run<Result>({ name, args }, watch);
      const dispose = () => {
        end();
        leader.close();
      };
      await ask("startTraining", data, options, most).catch((error: unknown) => {
        dispose();
        throw error;
      });
      return {
        step: (milliseconds) => ask("step", milliseconds),
        progress: () => ask("progress"),
        result: () => ask("result"),
        dispose,
      };
    },
  };
}
