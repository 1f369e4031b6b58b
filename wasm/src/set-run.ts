// Compiling a set a few items at a time, directly or on a pool.
import { checkCallback, splitControl } from "./job.js";
import type { CompileOptions, CompileSetOptions, Control, SetProgress } from "./options.js";
import { checkDataSet, subset } from "./subset.js";
import type { CircuitSet, DataSet, Shard } from "./values.js";

const PART_MILLISECONDS = 250;

/** Hands out runs of items, and takes their circuits back in any order. */
export class SetRun {
  /** The finished parts from the first item on, without a gap. */
  readonly finished: CircuitSet[];
  readonly options: CompileOptions;
  readonly control: Control<SetProgress>;
  readonly shard?: Shard;
  readonly needsDigest: boolean;
  readonly #onPart: CompileSetOptions["onPart"];
  readonly #early = new Map<number, CircuitSet>();
  #data: DataSet;
  #digest = "";
  #done = 0;
  #handedOut = 0;
  #size = 1;

  constructor(data: DataSet, all: CompileSetOptions) {
    checkDataSet(data);
    const [control, { onPart, resume = [], shard, ...options }] = splitControl(all);
    checkCallback("onPart", onPart);
    if (!(resume instanceof Array)) {
      throw new Error("options.resume must be an array of parts");
    }
    this.finished = [...resume];
    this.options = options;
    this.control = control;
    this.shard = shard;
    this.needsDigest = Boolean(onPart ?? shard) || resume.length > 0;
    this.#onPart = onPart;
    this.#data = data;
  }

  /** Takes the digest of the whole job, if it is needed, and the items of this shard. */
  begin(digest: string | undefined, items: DataSet): void {
    this.#digest = digest ?? "";
    this.#data = items;
    this.finished.forEach((part, index) => {
      if (part?.origin !== this.#origin()) {
        throw new Error(`options.resume[${index}] is out of order, or from other data or options`);
      }
      this.#done += part.count;
    });
    this.#handedOut = this.#done;
  }

  /** The merged result, marked as a shard if it is one. */
  marked(set: CircuitSet): CircuitSet {
    return this.shard ? { ...set, shard: { ...this.shard, job: this.#digest } } : set;
  }

  #origin(): string {
    return [this.#digest, this.shard?.index, this.shard?.count, this.#done].join("/");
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
