import { awaitingPromises, refusingPromises, wrapEach } from "./callbacks.js";
import { circuitCalls } from "./calls/circuits.js";
import { compilingCalls } from "./calls/compiling.js";
import { deviceCalls } from "./calls/devices.js";
import { fileCalls } from "./calls/files.js";
import { modelCalls } from "./calls/models.js";
import { pictureCalls } from "./calls/pictures.js";
import { qasmCalls } from "./calls/qasm.js";
import { setCalls } from "./calls/sets.js";
import { startEngine, type Call, type WasmSource } from "./engine.js";
import type { Platform } from "./files/platform.js";

export function allCalls(call: Call, platform: Platform) {
  return {
    version: (): string => call("version"),
    /** Bytes that WebAssembly has reserved, and those in use on its heap and stack. */
    memory: (): { reserved: number; heap: number; stack: number } => call("memory"),
    ...pictureCalls(call),
    ...circuitCalls(call),
    ...qasmCalls(call),
    ...setCalls(call),
    ...compilingCalls(call),
    ...deviceCalls(call),
    ...modelCalls(call),
    ...fileCalls(call, platform),
  };
}

/** The direct API. Calls run on the calling thread; only those on files return promises. */
export type Qixel = ReturnType<typeof allCalls>;

export async function startQixel(wasm: WasmSource, platform: Platform): Promise<Qixel> {
  return wrapEach(allCalls(await startEngine(wasm), platform), (method, name) =>
    name === "read" ? awaitingPromises(method) : refusingPromises(method),
  );
}
