// What goes in and comes out. All are plain values: keep, clone or store them, and free nothing.
import type * as fields from "./fields.js";

/** 8-bit pixels, row by row: grey (1 channel), grey and alpha (2), RGB (3) or RGBA (4). */
export interface Picture {
  width: number;
  height: number;
  channels: number;
  pixels: Uint8Array;
}

/** A picture, or a canvas's ImageData. */
export type Image = Picture | { width: number; height: number; data: Uint8ClampedArray };

export type PixelOrder = "hierarchical" | "rows" | "snake";

/** "frqi" is MCRQI for 3 channels. */
export type EncodingKind = "frqi" | "amplitude";

/** How a picture lies in a state. */
export interface Encoding {
  /** Always there in a result. By default "frqi". */
  kind?: EncodingKind;
  side: number;
  channels: number;
  order: PixelOrder;
  patches: number;
  /** What meant white in the values that were read, if not 255 or 1. A model keeps to it. */
  white?: number;
}

/** What it takes to turn a state back into its picture or vector. A circuit carries it too. */
export interface Description {
  /** Absent unless the state is a picture's. */
  encoding?: Encoding;
  /** Of amplitude encoding, per patch: the length before normalising, which gives the brightness. */
  norms?: Float64Array;
  /** Of a vector, before padding. */
  length?: number;
  preparation?: import("./fields.js").Preparation;
}

/** Real amplitudes, patch after patch. Wire 0 is the most significant bit of an index. */
export interface State extends Description {
  amplitudes: Float64Array;
  /** From `simulateQasm`, unless it is zero. Other calls need a state that is real up to a phase. */
  imaginary?: Float64Array;
}

/** A circuit without its angles. */
export interface Layout {
  qubits: number;
  /** `chain[i]` is the wire at place i on a line. Qiskit's `initial_layout` is its inverse. */
  chain: Uint8Array;
  /** Three bytes a gate: (0, wire, 0) is an RY and (1, control, target) a CNOT. */
  gates: Uint8Array;
}

export interface Circuit extends Layout, Description {
  /** One for each RY. */
  angles: Float64Array;
}

export type CurvePoint = fields.CurvePoint;

export interface Fit {
  circuit: Circuit;
  /** Of `circuit` as written, in double precision. */
  fidelity: number;
  /** Of the decoded picture in dB; NaN if there is none. */
  psnr: number;
  cnots: number;
  twoQubitDepth: number;
}

export interface Compiled extends Fit, fields.CompileQuality {
  /** What preparing the state exactly would cost. */
  exactCnots: number;
  /** The circuits passed on the way, by increasing CNOTs and fidelity. */
  curve: Fit[];
}

export interface CompileProgress extends Fit {
  /** From 0 to 1. */
  fraction: number;
  /** What the circuit so far decodes to. */
  picture?: Picture;
}

interface Items {
  count: number;
  /** Per patch. */
  qubits: number;
  encoding?: Encoding;
  classes: string[];
  /** Per item, an index into `classes`; empty without labels. */
  classOf: Uint32Array;
  /** Per item, such as a file name; may be empty. */
  names: string[];
  /** Per state, its length before it was normalised; empty if unknown, for FRQI and for pictures. */
  norms?: Float64Array;
  /** Of a vector or a table's row before padding; 0 if unknown. */
  length?: number;
  /** The headings of a table's columns; may be empty. */
  features?: string[];
  /** What was done to the items before they became states. */
  preparation?: import("./fields.js").Preparation;
}

export interface PictureSet extends Items {
  kind: "pictures";
  encoding: Encoding;
  pixels: Uint8Array;
}

export interface VectorSet extends Items {
  kind: "vectors";
  amplitudes: Float64Array;
}

/** Part `index` of `count`, counting from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** One circuit per patch of each item. The typed arrays run over circuits. */
export interface CircuitSet extends Items {
  kind: "circuits";
  layouts: Layout[];
  layoutOf: Uint32Array;
  /** Where each circuit starts in `angles`, then the end. */
  firstAngle: Uint32Array;
  angles: Float64Array;
  /** NaN where unknown. */
  fidelities: Float64Array;
  psnrs: Float64Array;
  /** Straight from the compiler: what each state's best product state reaches. */
  noCnotFidelities?: Float64Array;
  /** If asked for: the mean fidelity against CNOTs, over the circuits passed on the way. */
  curve?: CurvePoint[];
  /** On a part that `onPart` was given: the job that it is from, and its place there. */
  origin?: string;
  /** On the result of compiling one shard. */
  shard?: Shard & { job: string };
}

export type DataSet = PictureSet | VectorSet | CircuitSet;

export interface CompiledSet extends CircuitSet, fields.CompileQuality {
  /** With a `device`: the budget chosen, and how it does there. */
  device?: fields.DeviceBudget;
}

/** Means are over circuits, and NaN if no value is known. */
export type Summary = fields.SetSummary;

export type ReadResult = DataSet & {
  /** What the input was taken for, in one line: count, kind, size, values, classes and split. */
  summary: string;
  split: "whole" | "training" | "test";
  /** Files in folders that are not data. */
  skipped: number;
  /** Other things that the user should be told, a line each. */
  notes: string[];
};

export type {
  DeviceRun,
  Epoch,
  Evaluation,
  Predictions,
  Settings,
  Trained,
  TrainProgress,
} from "./fields.js";
export type ModelKind = fields.Settings["model"];
export type Recipe = fields.Settings["recipe"];

export type Model = fields.ModelSummary & {
  /** The model itself, as the .npy files of its .npz. The other fields only describe it. */
  members: Record<string, Uint8Array>;
  encoding?: Encoding;
};

export interface CrossValidated {
  folds: fields.Trained[];
  /** The mean of their validation accuracies. */
  accuracy: number;
}

/** The text of a calibration file, or the name of a built-in device. */
export type Device = string;
