import type { Call } from "../engine.js";
import { textOf } from "../kinds.js";
import type { MeasureOptions } from "../options.js";
import type { State } from "../values.js";
import type { CircuitFormat } from "./circuits.js";

export function qasmCalls(call: Call) {
  return {
    /** The state that an OpenQASM program prepares, on its measured qubits in the order of their bits. */
    simulateQasm: (source: string): State => call("simulateQasm", { source }),

    /** Counts each value of a program's bits, with c[0] as the most significant. */
    measureQasm: (source: string, options?: MeasureOptions): Uint32Array =>
      call("measureCircuits", { source: textOf("source", source), options }),

    convertQasm: (source: string, format: CircuitFormat): string =>
      call("convertQasm", { source, format }),
  };
}
