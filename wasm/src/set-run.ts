// Compiling a set a few items at a time, directly or on a pool.
import type { DeviceBudget } from "./fields.js";
import { checkCallback, splitControl } from "./job.js";
import type { CompileOptions, CompileSetOptions, Control, SetProgress } from "./options.js";
import { checkDataSet, subset } from "./subset.js";
import type { CircuitSet, CompiledSet, DataSet } from "./values.js";

const PART_MILLISECONDS = 250;

export type PlanOptions = Omit<CompileSetOptions, "onPart" | "resume" | keyof Control<never>>;

export interface CompilePlan {
  /** The items to compile, if they were prepared or cut to a shard. */
  data?: DataSet;
  /** With these, any run of the items compiles as it does within the whole. */
  options: CompileOptions;
  digest: string;
  device?: DeviceBudget;
  notes: string[];
}

/** Hands out runs of items, and takes their circuits back in any order. */
export class SetRun {
  /** The finished parts from the first item on, without a gap. */
  readonly finished: CircuitSet[];
  readonly options: PlanOptions;
  readonly control: Control<SetProgress>;
  readonly #onPart: CompileSetOptions["onPart"];
  readonly #early = new Map<number, CircuitSet>();
  #data: DataSet;
  #plan!: CompilePlan;
  #done = 0;
  #handedOut = 0;
  #size = 1;

  constructor(data: DataSet, all: CompileSetOptions) {
    checkDataSet(data);
    const [control, { onPart, resume = [], ...options }] = splitControl(all);
    checkCallback("onPart", onPart);
    if (!(resume instanceof Array)) {
      throw new Error("options.resume must be an array of parts");
    }
    this.finished = [...resume];
    this.options = options;
    this.control = control;
    this.#onPart = onPart;
    this.#data = data;
  }

  /** Gives the options for each run of items. */
  begin(plan: CompilePlan): CompileOptions {
    this.#plan = plan;
    this.#data = plan.data ?? this.#data;
    this.finished.forEach((part, index) => {
      if (part?.origin !== this.#origin()) {
        throw new Error(`options.resume[${index}] is out of order, or from other data or options`);
      }
      this.#done += part.count;
    });
    this.#handedOut = this.#done;
    return plan.options;
  }

  /** The merged result, with what the plan has to add. */
  marked(set: CompiledSet): CompiledSet {
    const { digest, device, notes } = this.#plan;
    const shard = this.options.shard && { ...this.options.shard, job: digest };
    return {
      ...set,
      ...(shard && { shard }),
      ...(device && { device }),
      notes: [...notes, ...(set.notes ?? [])],
    };
  }

  #origin(): string {
    const { shard } = this.options;
    return [this.#plan.digest, shard?.index, shard?.count, this.#done].join("/");
  }

  /** The next run of items, and the function that takes their circuits. Runs shrink towards the end, so that all `workers` finish together. */
  next(workers = 1): [DataSet, (part: CircuitSet) => void] | undefined {
    this.control.signal?.throwIfAborted();
    const start = this.#handedOut;
    const end = start + Math.min(this.#size, Math.ceil((this.#data.count - start) / workers));
    if (start === end) {
      return undefined;
    }
    this.#handedOut = end;
    const began = performance.now();
    const take = (part: CircuitSet) => {
      const fitting = (part.count * PART_MILLISECONDS) / (performance.now() - began + 1);
      this.#size = Math.max(1, Math.min(Math.floor(fitting), 2 * part.count));
      this.#early.set(start, part);
      this.#deliver();
    };
    return [subset(this.#data, { start, end }), take];
  }

  #deliver(): void {
    for (let part; (part = this.#early.get(this.#done));) {
      this.control.signal?.throwIfAborted();
      this.#early.delete(this.#done);
      part.origin = this.#origin();
      this.#done += part.count;
      this.finished.push(part);
      this.#onPart?.(part);
      this.control.onProgress?.({ done: this.#done, total: this.#data.count });
    }
  }
}
