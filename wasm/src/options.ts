// Options are those of the command line, in camelCase.
import type * as fields from "./fields.js";
import type { FileSource } from "./files/platform.js";
import type { CircuitSet, DataSet, Encoding, Model, Shard, TrainProgress } from "./values.js";

type Reading = Partial<fields.ReadOptions>;

export interface PrepareOptions extends Pick<Reading, "size" | "clean"> {
  /** Three channels if true, grey if false. By default true if there is any colour. */
  colour?: boolean;
}

export type EncodeOptions = Pick<Reading, "order" | "patches">;

export interface DataOptions extends PrepareOptions, Omit<Reading, "classes" | "encoding"> {
  /** Keep only these classes. */
  classes?: readonly (string | number)[];
  /** A kind; or a model's encoding, to prepare as that whatever the other options say. */
  encoding?: fields.ReadOptions["encoding"] | Encoding;
}

/** How a long call reports and stops. */
export interface Control<Progress> {
  /** Called about every 16 ms, and at the end. */
  onProgress?: (progress: Progress) => unknown;
  signal?: AbortSignal;
}

/** Set at most one of `depth`, `cnots`, `fidelity` and `psnr`; with none, the depth is 4. */
export type CompileOptions = Partial<fields.CompileOptions>;

export type SetProgress = fields.SetProgress;

export interface ReadOptions extends DataOptions, Control<SetProgress> {
  /** A file with a label for each item: IDX, npy or text. */
  labels?: FileSource;
  /** Read as new data for this model, and match each photo to it before the crop. */
  forModel?: Model;
}

export interface Hdf5Options {
  /** Names the attributes, as in `params_d4`. By default it follows from the CNOT count. */
  depth?: number;
  /** The set that was compiled, to be written as `exact_state`. */
  originals?: DataSet;
}

export interface CompileSetOptions extends Partial<fields.CompileSetOptions>, Control<SetProgress> {
  /** Also give the set's `curve`. */
  curve?: boolean;
  /** Gets the circuits of the next few items, in order. Keep these to resume. */
  onPart?: (part: CircuitSet) => void;
  /** The parts that an earlier run on the same data and options gave. */
  resume?: readonly CircuitSet[];
  /** Compile only this share of the items, for `mergeShards` or `qixel merge` to join. */
  shard?: Shard;
}

/** What is left out comes from the model's recipe. */
export interface TrainOptions extends Partial<fields.TrainOptions> {
  /** Goes on training this model on the same data. Only `epochs` may change. */
  resume?: Model;
}

export interface FoldOptions extends Omit<TrainOptions, "fold" | "resume">, Control<TrainProgress> {
  folds: number;
}

export type ShotOptions = fields.ShotOptions;

export interface MeasureOptions extends ShotOptions {
  /** Simulates this device's noise: the text of a calibration file, or a built-in name. */
  device?: string;
}

export interface CountsOptions extends Pick<fields.CountsOptions, "keyOrder"> {
  /** For keys as wide as a device: the qubit that each wire ends on. */
  layout?: readonly number[];
}

export type PredictOptions = Partial<fields.ClassifyOptions> & Control<SetProgress>;
