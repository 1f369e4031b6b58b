import type { Call } from "../engine.js";
import type { ExportOptions } from "../fields.js";
import { jobOf, runJob, type Job } from "../job.js";
import type { CompileOptions, Control } from "../options.js";
import type { Circuit, Compiled, CompileProgress, State } from "../values.js";

export type CircuitFormat = NonNullable<ExportOptions["format"]>;

export function circuitCalls(call: Call) {
  return {
    /** Fits a shallow RY/CNOT circuit to a picture's state, or to any real vector of 2^n entries. */
    compile: (state: State, options: CompileOptions & Control<CompileProgress> = {}): Compiled =>
      runJob(call, "compiler", { state }, options),

    /** The same as a job, for a caller that owns the loop. */
    startCompile: (state: State, options?: CompileOptions): Job<CompileProgress, Compiled> =>
      jobOf(call, call("compiler", { state, options })),

    /** The state that a circuit prepares, or that its first so many `blocks` do. */
    simulate: (circuit: Circuit, options?: { blocks?: number }): State =>
      call("simulate", { circuit, options }),

    /** The two wires of each block of a circuit, in order. */
    blocks: (circuit: Circuit): [number, number][] => call("blocks", { circuit }),

    /** OpenQASM 2 or 3, a Python script, a diagram, or C++ constants for a small device. */
    exportCircuit: (circuit: Circuit, format: CircuitFormat): string =>
      call("exportCircuit", { circuit, format }),
  };
}
