// What a pool and its workers offer each other. Comlink carries the calls, both ways on one channel,
// so a call's progress arrives before its result.
import type { Endpoint } from "comlink";

export interface CallRequest {
  name: string;
  args: unknown[];
  /** The place of the options that want `onProgress`. */
  reportAt?: number;
  /** What is moved to the worker, not copied. */
  transfer?: Transferable[];
}

/** A helper's channels to the members of its team, in their order. Its own place is empty. */
export type Seat = (MessagePort | undefined)[];

/** A worker has one call at a time. */
export interface WorkerSide {
  start(wasm: WebAssembly.Module): Promise<void>;
  run(request: CallRequest): Promise<unknown>;
}

export interface PoolSide {
  progress(progress: unknown): void;
  /** A training run asks for a helper on each. */
  recruit(seats: Seat[]): void;
}

/** A web worker or one of Node's. */
export interface WorkerPort {
  endpoint: Endpoint;
  onDeath(report: (cause: string) => void): void;
  /** Node exits if only idle workers are left. */
  setBusy?(busy: boolean): void;
  terminate(): void;
}

export function webWorkerPort(worker: Worker): WorkerPort {
  return {
    endpoint: worker,
    onDeath(report) {
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        report(event.message || "its script did not load");
      });
      worker.addEventListener("messageerror", () => report("its reply could not be read"));
    },
    terminate: () => worker.terminate(),
  };
}

export const portsOf = (seat: Seat): MessagePort[] => seat.filter((port) => port !== undefined);

/** The memory of a value's large arrays, which a worker can give away once it is done with it. */
export function buffersOf(value: unknown): ArrayBuffer[] {
  if (typeof value !== "object" || value === null) {
    return [];
  }
  const parts: unknown[] = ArrayBuffer.isView(value) ? [value] : Object.values(value);
  const views = parts.filter((part) => ArrayBuffer.isView(part));
  return [...new Set(views.map((view) => view.buffer as ArrayBuffer))];
}

/**
 * A copy that later changes to `value` do not reach, with its arrays' memory added to `buffers`.
 * Unlike `structuredClone`, it copies only what a view shows, and keeps callbacks and signals.
 */
export function snapshot<T>(value: T, buffers: Transferable[] = []): T {
  if (ArrayBuffer.isView(value) && "length" in value) {
    // A Buffer's own `slice` would share its memory.
    const copy = Uint8Array.prototype.slice.call(value) as T & Uint8Array;
    buffers.push(copy.buffer);
    return copy;
  }
  if (Array.isArray(value)) {
    return value.map((item: unknown) => snapshot(item, buffers)) as T;
  }
  const tag = Object.prototype.toString.call(value);
  if (tag !== "[object Object]") {
    return tag === "[object ImageData]" ? structuredClone(value) : value;
  }
  const members = Object.entries(value as object);
  return Object.fromEntries(members.map(([key, item]) => [key, snapshot(item, buffers)])) as T;
}
