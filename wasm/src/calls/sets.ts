import type { Call } from "../engine.js";
import type { ExportOptions, SheetOptions } from "../fields.js";
import type { CountsOptions, MeasureOptions, DataOptions } from "../options.js";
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
  State,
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
      data: Circuit | DataSet,
      options?: Partial<ExportOptions> & { model?: Model },
    ): { files: Record<string, string>; notes: string[] } => call("exportSet", { data, options }),

    /** The circuit of one item, or of one of its patches. */
    circuitAt: (data: CircuitSet, index: number, patch = 0): Fit =>
      call("circuitAt", { data: itemAt(data, index), patch }),
  };
}
