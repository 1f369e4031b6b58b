// The worker's side of a pool.
import { expose, transfer, wrap, type Endpoint } from "comlink";

import { startEngine, type Call } from "../engine.js";
import type { Platform } from "../files/platform.js";
import { foldCalls } from "../folds.js";
import { REPORT_MILLISECONDS } from "../job.js";
import type { Control, TrainOptions } from "../options.js";
import { allCalls } from "../qixel.js";
import type { DataSet, TrainProgress } from "../values.js";
import { buffersOf, portsOf, type PoolSide, type Seat, type WorkerSide } from "./protocol.js";
import { help, Leader } from "./team.js";

type Calls = Record<string, (...args: unknown[]) => unknown>;

/** What src/pool/training.ts asks for. A worker that is given a job has no other. */
function trainingCalls(call: Call, recruit: (seats: Seat[]) => void) {
  let job: Leader;
  return {
    async train(data: DataSet, all: TrainOptions & Control<TrainProgress>, most: number) {
      const { onProgress, ...options } = all;
      const run = new Leader(call, data, options, most, recruit);
      try {
        for (let running = true; running;) {
          running = await run.step(REPORT_MILLISECONDS);
          onProgress?.(run.alone.progress());
        }
        return run.alone.result();
      } finally {
        run.dispose();
      }
    },
    ...foldCalls(call),
    startTraining(data: DataSet, options: TrainOptions | undefined, most: number) {
      job = new Leader(call, data, options, most, recruit);
    },
    step: (milliseconds?: number) => job.step(milliseconds),
    progress: () => job.alone.progress(),
    result: () => job.alone.result(),
    help: (seat: Seat) => help(call, seat),
  };
}

export function serveOn(endpoint: Endpoint, platform: Platform): void {
  const pool = wrap<PoolSide>(endpoint);
  const onProgress = (progress: unknown) => void pool.progress(progress);
  const recruit = (seats: Seat[]) => void pool.recruit(transfer(seats, seats.flatMap(portsOf)));
  let calls: Calls;
  const worker: WorkerSide = {
    async start(wasm) {
      const call = await startEngine(wasm);
      calls = { ...allCalls(call, platform), ...trainingCalls(call, recruit) } as unknown as Calls;
    },
    async run({ name, args, reportAt }) {
      if (reportAt !== undefined) {
        args[reportAt] = { ...(args[reportAt] as object), onProgress };
      }
      const result = await calls[name]!(...args);
      return result instanceof Object ? transfer(result, buffersOf(result)) : result;
    },
  };
  expose(worker, endpoint);
}
