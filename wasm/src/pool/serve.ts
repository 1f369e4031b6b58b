// The worker's side of a pool.
import { startEngine, type Call } from "../engine.js";
import type { Platform } from "../files/platform.js";
import { REPORT_MILLISECONDS } from "../job.js";
import type { Control, TrainOptions } from "../options.js";
import { allCalls } from "../qixel.js";
import type { DataSet, TrainProgress } from "../values.js";
import { buffersOf, portsOf, type Port, type Reply, type Request, type Seat } from "./protocol.js";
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
    startTraining(data: DataSet, options: TrainOptions | undefined, most: number) {
      job = new Leader(call, data, options, most, recruit);
    },
    step: (milliseconds?: number) => job.step(milliseconds),
    progress: () => job.alone.progress(),
    result: () => job.alone.result(),
    help: (seat: Seat) => help(call, seat),
  };
}

export function serveOn(port: Port<Request, Reply>, platform: Platform): void {
  let calls: Calls;

  async function answer(request: Request): Promise<unknown> {
    if ("wasm" in request) {
      const call = await startEngine(request.wasm);
      const recruit = (seats: Seat[]) => port.send({ seats }, seats.flatMap(portsOf));
      calls = { ...allCalls(call, platform), ...trainingCalls(call, recruit) } as unknown as Calls;
      return undefined;
    }
    const { name, args, reportAt } = request;
    if (reportAt !== undefined) {
      const onProgress = (progress: unknown) => port.send({ progress });
      args[reportAt] = { ...(args[reportAt] as object), onProgress };
    }
    return calls[name]!(...args);
  }

  port.listen((request) => {
    answer(request)
      .then((result) => port.send({ result }, buffersOf(result)))
      .catch((error: Error) => port.send({ error: error.message }));
  });
}
