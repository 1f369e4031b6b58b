// A queue of calls, each run by the next free worker.
import type { Control } from "../options.js";
import type { CallRequest, Reply, Seat, WorkerPort } from "./protocol.js";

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

  run<Result>(request: CallRequest, { signal, ...watch }: Watch = {}): Promise<Result> {
    let abort: () => void;
    return new Promise<Result>((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#closed) {
        throw new Error("the pool is closed");
      }
      const task = { ...watch, request, resolve, reject };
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

  #dispatch(): void {
    for (const task of this.#waiting) {
      const idle = [...this.#slots].find((slot) => !slot.task);
      if (!idle && this.#slots.size === this.size) {
        return;
      }
      this.#waiting.delete(task);
      try {
        const slot = idle ?? this.#start();
        slot.task = task;
        slot.port.setBusy?.(true);
        if (slot.ready) {
          slot.port.send(task.request, task.request.transfer);
        } else {
          slot.port.send({ wasm: this.wasm });
        }
      } catch (error) {
        this.#fail(task, error);
      }
    }
  }

  #start(): Slot {
    const slot: Slot = { port: this.spawn(), ready: false };
    slot.port.listen((reply) => {
      const { task } = slot;
      try {
        if (task) {
          this.#receive(slot, task, reply);
        }
      } catch (error) {
        this.#fail(task, error);
      }
    });
    slot.port.onDeath((cause) => {
      const { task } = slot;
      this.#retire(slot);
      this.#fail(task, new Error(`a worker stopped: ${cause}`));
    });
    this.#slots.add(slot);
    return slot;
  }

  #receive(slot: Slot, task: Task, reply: Reply): void {
    if ("progress" in reply) {
      task.onProgress?.(reply.progress as never);
      return;
    }
    if ("seats" in reply) {
      reply.seats.forEach((seat) => task.onSeat?.(seat));
      return;
    }
    if (!slot.ready && "result" in reply) {
      slot.ready = true;
      slot.port.send(task.request, task.request.transfer);
      return;
    }
    if ("error" in reply) {
      task.reject(new Error(reply.error));
    } else {
      task.resolve(reply.result);
    }
    slot.task = undefined;
    slot.port.setBusy?.(false);
    this.#dispatch();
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
