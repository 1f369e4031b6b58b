import type { Call } from "../engine.js";
import type { ExportOptions, SheetOptions } from "../fields.js";
import type {
  CountsOptions,
  MeasureOptions,
  CompileOptions,
  CompileSetOptions,
  DataOptions,
} from "../options.js";
import { SetRun } from "../set-run.js";
import { itemAt } from "../subset.js";
import type {
  Circuit,
  Encoding,
  Model,
  CircuitSet,
  DataSet,
  Fit,
  Picture,
  ReadResult,
  Shard,
  State,
  Summary,
} from "../values.js";

export interface ArrayOptions extends DataOptions {
  /** As in NumPy, such as [count, 28, 28] or [count, features]. By default one vector. */
  shape?: readonly number[];
  /** One per item. */
  labels?: ArrayLike<string | number>;
}

export interface DecodedCounts {
  pictures: Picture[];
  encoding: Encoding;
  /** Over all the pictures. */
  unseenPixels: number;
  notes: string[];
}

export function setCalls(call: Call) {
  const merge = (parts: readonly CircuitSet[]): CircuitSet => call("merge", { parts });
  const shardOf = (data: DataSet, shard: Shard): DataSet => call("shard", { data, shard });
  const jobDigest = (data: DataSet, options?: CompileOptions): string =>
    call("jobDigest", { data, options });
  return {
    /** A data set from values in memory, read as an .npy file of them would be. */
    dataSet: (
      values: Uint8Array | Float32Array | Float64Array,
      options?: ArrayOptions,
    ): ReadResult => call("dataSet", { values, options }),

    /** The items of some classes, or the first few, as `read` would choose them. */
    select: <Data extends DataSet>(
      data: Data,
      options: Pick<DataOptions, "classes" | "limit">,
    ): Data => call("select", { data, options }),

    /** The state of each item, one after the other: exact for pictures, simulated for circuits. */
    states: (data: DataSet): Float64Array => call("states", { data }),

    /** The state of one item. */
    stateAt: (data: DataSet, index: number): State =>
      call("stateAt", { data: itemAt(data, index) }),

    /** The picture of each item, decoded if need be. For a gallery, pass a `subset`. */
    pictures: (data: DataSet): Picture[] => call("pictures", { data }),

    /** The values of each vector or table row, one after the other, in their own units. */
    vectors: (data: DataSet): Float64Array => call("vectors", { data }),

    /** All of a set's pictures in a grid, each to the right of its original if those are given. */
    contactSheet: (data: DataSet, options?: SheetOptions & { originals?: DataSet }): Picture =>
      call("contactSheet", { data, options }),

    /** The counts of a circuit, or of each state of a set in turn, by default of 1,024 shots. */
    measureCircuits: (source: Circuit | DataSet, options?: MeasureOptions): Uint32Array =>
      call("measureCircuits", { source, options }),

    /** The same, or those of OpenQASM, as the JSON that carries their encoding. */
    countsJson: (source: Circuit | DataSet | string, options?: MeasureOptions): string =>
      call("countsJson", { source, options }),

    /** The pictures in JSON or .npy counts from any tool. Throws if it takes an option to tell. */
    decodeCountsFile: (
      file: string | Uint8Array,
      options?: CountsOptions &
        Pick<DataOptions, "size" | "colour" | "order" | "patches" | "encoding">,
    ): DecodedCounts =>
      call("decodeCountsFile", {
        file: typeof file === "string" ? new TextEncoder().encode(file) : file,
        options,
      }),

    /** A file for each circuit, by name, followed by the classifier of `model` if one is given. */
    exportSet: (
      data: DataSet,
      options?: ExportOptions & { model?: Model },
    ): { files: Record<string, string>; notes: string[] } => call("exportSet", { data, options }),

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
