import type { Call } from "../engine.js";
import type { CompileOptions, CompileSetOptions, DataOptions } from "../options.js";
import { SetRun } from "../set-run.js";
import { itemAt } from "../subset.js";
import type { CircuitSet, DataSet, Fit, Picture, Shard, State, Summary } from "../values.js";

export interface ArrayOptions extends DataOptions {
  /** As in NumPy, such as [count, 28, 28] or [count, 32, 32, 3]. */
  shape: readonly number[];
  /** One per item. */
  labels?: ArrayLike<string | number>;
}

export function setCalls(call: Call) {
  const merge = (parts: readonly CircuitSet[]): CircuitSet => call("merge", { parts });
  const shardOf = (data: DataSet, shard: Shard): DataSet => call("shard", { data, shard });
  const jobDigest = (data: DataSet, options?: CompileOptions): string =>
    call("jobDigest", { data, options });
  return {
    /** A data set from values in memory, read as an .npy file of them would be. */
    dataSet: (values: Uint8Array | Float32Array | Float64Array, options: ArrayOptions): DataSet =>
      call("dataSet", { values, options }),

    /** The state of each item, one after the other: exact for pictures, simulated for circuits. */
    states: (data: DataSet): Float64Array => call("states", { data }),

    /** The state of one item. */
    stateAt: (data: DataSet, index: number): State =>
      call("stateAt", { data: itemAt(data, index) }),

    /** The picture of each item, decoded if need be. For a gallery, pass a `subset`. */
    pictures: (data: DataSet): Picture[] => call("pictures", { data }),

    /** All of a set's pictures in a grid. */
    contactSheet: (data: DataSet, options?: { columns?: number }): Picture =>
      call("contactSheet", { data, options }),

    /** The circuit of one item, or of one of its patches. */
    circuitAt: (data: CircuitSet, index: number, patch = 0): Fit =>
      call("circuitAt", { data: itemAt(data, index), patch }),

    /** Compiles each item. The circuits do not depend on how the work is divided. */
    compileSet(data: DataSet, options: CompileSetOptions = {}): CircuitSet {
      const run = new SetRun(data, options);
      run.begin(
        run.needsDigest ? jobDigest(data, run.options) : undefined,
        run.shard ? shardOf(data, run.shard) : data,
      );
      for (let next; (next = run.next());) {
        const [items, take] = next;
        take(call("compileSet", { data: items, options: run.options }));
      }
      return run.marked(merge(run.finished));
    },

    /** Stands for all that decides the result of `compileSet`: a key to keep its parts under. */
    jobDigest,

    /** A shard's run of consecutive items. */
    shardOf,

    /** Joins the circuit sets of consecutive runs of items, in the order given. */
    merge,

    summarize: (data: CircuitSet): Summary => call("summarize", { data }),

    /** `bondEntropies`, averaged over all of a set's states. */
    meanBondEntropies: (data: DataSet, chain?: Uint8Array): Float64Array =>
      call("meanBondEntropies", { data, chain }),

    /** The fidelity of each state of one set with the same state of another. */
    fidelities: (a: DataSet, b: DataSet): Float64Array => call("fidelities", { a, b }),

    /** Each circuit's label, fidelity, PSNR, CNOTs and depth as CSV. */
    figuresCsv: (data: CircuitSet): string => call("figuresCsv", { data }),
  };
}
