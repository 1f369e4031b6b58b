import type { Call } from "../engine.js";
import type {
  CountsOptions,
  DataOptions,
  EncodeOptions,
  PrepareOptions,
  ShotOptions,
} from "../options.js";
import type { Encoding, Image, Picture, State } from "../values.js";

export interface PixelInfo {
  /** The pixel's address within its patch, which the last `addressBits` wires hold. */
  address: number;
  addressBits: number;
  patch: number;
  /** Per channel, t in cos t |0> + sin t |1>: from 0 for black to pi / 2 for white. */
  angles: Float64Array;
  /** Per channel, the amplitude that grows with its brightness: sin t's, or its only one. */
  amplitudes: Float64Array;
}

/** Per basis state with wire 0 as the top bit, or keyed by bit strings or numbers. */
export type Counts = Uint32Array | Record<string, number>;

export interface Measured {
  picture: Picture;
  /** The pixels that no shot landed on, as row * side + column. */
  unseen: Uint32Array;
}

export function pictureCalls(call: Call) {
  return {
    /** Converts, crops the largest centred square and resizes it, as Pillow would. */
    prepare: (image: Image, options?: PrepareOptions): Picture =>
      call("prepare", { image, options }),

    /** The exact state of an image. A picture from `prepare` keeps its size and channels. */
    encode: (
      image: Image,
      options?: PrepareOptions & EncodeOptions & Pick<DataOptions, "encoding">,
    ): State => call("encode", { image, options }),

    /** The state of any real vector: padded with zeros to a power of two, and normalised. */
    encodeVector: (values: Float64Array | readonly number[]): State =>
      call("encodeVector", { values }),

    /** The picture in a state that has an encoding. */
    decode: (state: State): Picture => call("decode", { state }),

    /** The PSNR in dB between two pictures, and the size of their difference at each value. */
    compare: (a: Picture, b: Picture): { psnr: number; errors: Picture } =>
      call("compare", { a, b }),

    /** Where one pixel of a picture's state lies, and its colour qubit's angle. */
    inspectPixel: (state: State, row: number, column: number): PixelInfo =>
      call("inspectPixel", { state, row, column }),

    /** |<a|b>|^2. */
    fidelity: (a: State, b: State): number => call("fidelity", { a, b }),

    /** The wires in the order that the compiler lays out pictures of this encoding. */
    pictureChain: (encoding: Encoding): Uint8Array => call("pictureChain", { encoding }),

    /** Entanglement in bits across each bond of a chain, by default the compiler's. */
    bondEntropies: (state: State, chain?: Uint8Array): Float64Array =>
      call("bondEntropies", { state, chain }),

    /** The state cut down to a bond dimension along a chain, by default the compiler's. */
    truncateBonds: (state: State, bond: number, chain?: Uint8Array): State =>
      call("truncateBonds", { state, bond, chain }),

    /** Measures all wires, by default 1,024 times, and counts each outcome. */
    measure: (state: State, options?: ShotOptions): Uint32Array =>
      call("measure", { state, options }),

    /** The outcomes that occurred, keyed as Qiskit does. */
    qiskitCounts: (counts: Uint32Array): Record<string, number> => call("qiskitCounts", { counts }),

    /** The picture that counts show. Amplitude encoding takes its brightness from `norms`. */
    decodeCounts: (
      counts: Counts,
      encoding: Encoding,
      options?: CountsOptions & Pick<State, "norms">,
    ): Measured => call("decodeCounts", { counts, encoding, options }),

    /** A table as CSV, in which no text can run as a spreadsheet's formula. */
    csv: (rows: readonly (readonly (string | number)[])[]): string => call("csv", { rows }),
  };
}
