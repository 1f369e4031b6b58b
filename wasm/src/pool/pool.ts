// The direct API's calls as promises, run by workers.
import { awaitingPromises, wrapEach } from "../callbacks.js";
import { compileWasm, type Call, type WasmSource } from "../engine.js";
import { portable } from "../files/sources.js";
import type { FileSource, Platform } from "../files/platform.js";
import { splitControl } from "../job.js";
import { refuse } from "../kinds.js";
import type { CompileSetOptions, Control } from "../options.js";
import { SetRun } from "../set-run.js";
import { allCalls, type Qixel } from "../qixel.js";
import { itemAt } from "../subset.js";
import type { DataSet } from "../values.js";
import { snapshot, type WorkerPort } from "./protocol.js";
import { trainingOn } from "./training.js";
import { untilFailure, Workers } from "./workers.js";

type Promised<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** Calls wait their turn for a free worker. `compileSet` and training use several. */
export interface Pool extends Promised<Omit<Qixel, "startCompile" | "startTraining">> {
  startTraining: ReturnType<typeof trainingOn>["startTraining"];
  /** Ends the workers, and rejects the calls that have not finished. */
  close(): void;
}

const MAX_THREADS = 256;

/** Where each long call has its options. */
const CONTROL_AT: Record<string, number | undefined> = {
  compile: 1,
  predict: 2,
  read: 1,
  refit: 2,
};

/** These go on using their arguments after they have returned. The queue copies those of the rest. */
const IN_STEPS = ["compileSet", "train", "crossValidate", "startTraining"];

function checkArguments(name: string, args: unknown[]): unknown[] {
  const at = args.findIndex((arg) => arg instanceof Promise || typeof arg === "function");
  if (at >= 0) {
    refuse(`argument ${at + 1} of ${name}`, "a plain value", args[at]);
  }
  return IN_STEPS.includes(name) ? snapshot(args) : args;
}

function checkThreads(threads: number): number {
  if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
    refuse("options.threads", `a whole number from 1 to ${MAX_THREADS}`, threads);
  }
  return threads;
}

export async function startPool(
  wasm: WasmSource,
  threads: number,
  spawn: () => WorkerPort,
): Promise<Pool> {
  const workers = new Workers(checkThreads(threads), await compileWasm(wasm), spawn);

  async function remote<Result>(name: string, ...args: unknown[]): Promise<Result> {
    const at = CONTROL_AT[name];
    let control: Control<unknown> = {};
    if (at !== undefined && args[at] !== undefined) {
      [control, args[at]] = splitControl(args[at] as object);
    }
    const reportAt = control.onProgress && at;
    return workers.run({ name, args, reportAt }, control);
  }

  async function compileSet(data: DataSet, options: CompileSetOptions = {}) {
    const run = new SetRun(data, options);
    return untilFailure(run.control.signal, async (signal) => {
      const ask = <Result>(name: string, ...args: unknown[]) =>
        workers.run<Result>({ name, args }, { signal });
      const plan = run.begin(await ask("planCompile", data, run.options));
      async function work() {
        for (let next; (next = run.next(threads));) {
          const [items, take] = next;
          take(await ask("compileSet", items, { ...plan, curve: options.curve }));
        }
      }
      await Promise.all(Array.from({ length: threads }, work));
      return run.marked(await ask("merge", run.finished, plan));
    });
  }

  // The calls are listed, never made, so they need no module.
  const names = Object.keys(allCalls(undefined as unknown as Call, {} as Platform));
  const forwarded = names
    .filter((name) => name !== "startCompile")
    .map((name) => [name, (...args: unknown[]) => remote(name, ...args)]);
  const onFile = (name: string) => async (file: FileSource) => remote(name, portable(file)[0]);
  const onItem =
    (name: string) =>
    async (data: DataSet, index: number, ...rest: unknown[]) =>
      remote(name, itemAt(data, index), 0, ...rest);

  const calls = {
    ...Object.fromEntries(forwarded),
    ...trainingOn(workers),
    compileSet,
    stateAt: onItem("stateAt"),
    circuitAt: onItem("circuitAt"),
    readImage: onFile("readImage"),
    readModel: onFile("readModel"),
    fileKind: onFile("fileKind"),
    mergeShards: async (files: FileSource[]) => remote("mergeShards", portable(files)),
    read: async (...[files, options]: Parameters<Qixel["read"]>) =>
      remote(
        "read",
        portable(files),
        options?.labels ? { ...options, labels: portable(options.labels)[0] } : options,
      ),
  } as Pool;
  const pool = wrapEach(calls, (method, name) =>
    awaitingPromises((...args) => method(...checkArguments(name, args))),
  );
  pool.close = () => workers.close();
  // Makes a worker that cannot start fail here.
  await pool.version().catch((error: unknown) => {
    pool.close();
    throw error;
  });
  return pool;
}
