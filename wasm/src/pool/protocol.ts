// Messages between a pool and its workers. A worker has one call at a time, so none needs an id.

export interface CallRequest {
  name: string;
  args: unknown[];
  /** The place of the options that want `onProgress`. */
  reportAt?: number;
  /** What is moved to the worker, not copied. */
  transfer?: Transferable[];
}

export type Request = { wasm: WebAssembly.Module } | CallRequest;

/** A helper's channels to the members of its team, in their order. Its own place is empty. */
export type Seat = (MessagePort | undefined)[];

export type Reply =
  | { result: unknown }
  | { error: string }
  | { progress: unknown }
  /** A training run asks for a helper on each. */
  | { seats: Seat[] };

/** One end of the channel, for a web worker or one of Node's. */
export interface Port<In, Out> {
  send(message: Out, transfer?: Transferable[]): void;
  listen(receive: (message: In) => void): void;
}

export interface WorkerPort extends Port<Reply, Request> {
  onDeath(report: (cause: string) => void): void;
  /** Node exits if only idle workers are left. */
  setBusy?(busy: boolean): void;
  terminate(): void;
}

export function webWorkerPort(worker: Worker): WorkerPort {
  return {
    send: (message, transfer) => worker.postMessage(message, { transfer }),
    listen: (receive) =>
      worker.addEventListener("message", (event) => receive(event.data as Reply)),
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
