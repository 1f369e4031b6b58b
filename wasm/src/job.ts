// Long work as an object that is stepped.
import type { Call } from "./engine.js";
import { expectKind, refuse } from "./kinds.js";
import type { Control } from "./options.js";

/** The only kind of thing that holds WebAssembly memory: `dispose` of it when done. */
export interface Job<Progress, Result> {
  /** Does one short step, then more until `milliseconds` have passed. False once it is done. */
  step(milliseconds?: number): boolean;
  progress(): Progress;
  /** The result so far. */
  result(): Result;
  dispose(): void;
}

export const REPORT_MILLISECONDS = 16;

/** `job` is the number that the call which started it gave. */
export function jobOf<Progress, Result>(call: Call, job: number): Job<Progress, Result> {
  return {
    step: (milliseconds = 0) => call("step", { job, milliseconds }),
    progress: () => call("progress", { job }),
    result: () => call("result", { job }),
    dispose: () => call("dispose", { job }),
  };
}

export function checkCallback(name: string, callback: unknown): void {
  if (callback !== undefined && typeof callback !== "function") {
    refuse(`options.${name}`, "a function", callback);
  }
}

/** Separates what steers a call from the options that the core reads. */
export function splitControl<Progress, Options extends object>(
  all: Options & Control<Progress>,
): [Control<Progress>, Omit<Options, keyof Control<Progress>>] {
  expectKind("options", "an object", all);
  const { onProgress, signal, ...options } = all;
  checkCallback("onProgress", onProgress);
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    refuse("options.signal", "an AbortSignal", signal);
  }
  signal?.throwIfAborted();
  return [{ onProgress, signal }, options];
}

/** Starts a job, runs it to its end and disposes of it. */
export function runJob<Progress, Result>(
  call: Call,
  kind: string,
  args: object,
  all: Control<Progress>,
): Result {
  const [{ onProgress, signal }, options] = splitControl(all);
  const job = jobOf<Progress, Result>(call, call(kind, { ...args, options }));
  try {
    for (let running = true; running;) {
      running = job.step(REPORT_MILLISECONDS);
      onProgress?.(job.progress());
      signal?.throwIfAborted();
    }
    return job.result();
  } finally {
    job.dispose();
  }
}
