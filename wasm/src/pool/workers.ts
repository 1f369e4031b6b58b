// A queue of calls, each run by the next free worker.
import { expose, transfer, wrap, type Remote } from "comlink";

import type { Control } from "../options.js";
import type { CallRequest, PoolSide, Seat, WorkerPort, WorkerSide } from "./protocol.js";
import { snapshot } from "./protocol.js";

interface Watch extends Control<never> {
  onSeat?: (seat: Seat) => void;
}

interface Task extends Watch {
  request: CallRequest;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

interface Slot {
  port: WorkerPort;
  remote: Remote<WorkerSide>;
  task?: Task;
  /** Until the worker has loaded the module, its task is held back. */
  ready: boolean;
}

/** Workers start when needed. One that dies, or whose call is aborted, is replaced. */
export class Workers {
  readonly #slots = new Set<Slot>();
  readonly #waiting = new Set<Task>();
  readonly #others = new Set<Workers>();
  #parent?: Workers;
  #closed = false;

  constructor(
    readonly size: number,
    private readonly wasm: WebAssembly.Module,
    private readonly spawn: () => WorkerPort,
  ) {}

  /** More workers, which end with these at the latest. Only `keepAlive` ones keep Node running. */
  beside(size: number, { keepAlive }: { keepAlive: boolean }): Workers {
    const other = new Workers(size, this.wasm, () => {
      const port = this.spawn();
      return { ...port, setBusy: (busy) => port.setBusy?.(busy && keepAlive) };
    });
    other.#parent = this;
    other.#closed = this.#closed;
    this.#others.add(other);
    return other;
  }

  /** Takes the arguments as they are now, however long the call has to wait. */
  run<Result>(request: CallRequest, { signal, ...watch }: Watch = {}): Promise<Result> {
    let abort: () => void;
    return new Promise<Result>((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#closed) {
        throw new Error("the pool is closed");
      }
      const task = { ...watch, request, resolve, reject };
      if (!this.#idle()?.ready) {
        const moved = [...(request.transfer ?? [])];
        task.request = { ...request, args: snapshot(request.args, moved), transfer: moved };
      }
      abort = () => this.#fail(task, signal?.reason);
      signal?.addEventListener("abort", abort);
      this.#waiting.add(task);
      this.#dispatch();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  close(): void {
    this.#closed = true;
    const tasks = [...this.#waiting, ...[...this.#slots].map((slot) => slot.task)];
    this.#waiting.clear();
    this.#slots.forEach((slot) => this.#retire(slot));
    tasks.forEach((task) => task?.reject(new Error("the pool is closed")));
    this.#others.forEach((other) => other.close());
    if (this.#parent) {
      this.#parent.#others.delete(this);
    }
  }

  #idle(): Slot | undefined {
    return [...this.#slots].find((slot) => !slot.task);
  }

  #dispatch(): void {
    for (const task of this.#waiting) {
      if (!this.#idle() && this.#slots.size === this.size) {
        return;
      }
      this.#waiting.delete(task);
      this.#perform(task).catch((error: unknown) => this.#fail(task, error));
    }
  }

  async #perform(task: Task): Promise<void> {
    const slot = this.#idle() ?? this.#start();
    slot.task = task;
    slot.port.setBusy?.(true);
    if (!slot.ready) {
      await slot.remote.start(this.wasm);
      slot.ready = true;
    }
    const { transfer: moved = [], ...request } = task.request;
    const outcome = slot.remote.run(transfer(request, moved));
    // The worker is freed first, so that the caller's next call finds it idle.
    await outcome.catch(() => undefined);
    slot.task = undefined;
    slot.port.setBusy?.(false);
    this.#dispatch();
    task.resolve(await outcome);
  }

  #start(): Slot {
    const port = this.spawn();
    const slot: Slot = { port, remote: wrap(port.endpoint), ready: false };
    const listener: PoolSide = {
      progress: (progress) => {
        try {
          slot.task?.onProgress?.(progress as never);
        } catch (error) {
          this.#fail(slot.task, error);
        }
      },
      recruit: (seats) => seats.forEach((seat) => slot.task?.onSeat?.(seat)),
    };
    expose(listener, port.endpoint);
    port.onDeath((cause) => {
      const { task } = slot;
      this.#retire(slot);
      this.#fail(task, new Error(`a worker stopped: ${cause}`));
    });
    this.#slots.add(slot);
    return slot;
  }

  // Ending the worker is the only way to stop a call that it has begun.
  #fail(task: Task | undefined, reason: unknown): void {
    if (task) {
      this.#waiting.delete(task);
      [...this.#slots].filter((slot) => slot.task === task).forEach((slot) => this.#retire(slot));
      task.reject(reason);
    }
    this.#dispatch();
  }

  #retire(slot: Slot): void {
    slot.task = undefined;
    this.#slots.delete(slot);
    slot.port.terminate();
  }
}

/** Gives `work` a signal that stops all its calls once one has failed, or `signal` is aborted. */
export function untilFailure<Result>(
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const stop = new AbortController();
  return work(AbortSignal.any([stop.signal, signal ?? stop.signal])).finally(() => stop.abort());
}
