// "qixel/bare": the package with no file addresses of its own and no HDF5 library, for pages that
// are bundled as classic scripts or into one file.
import type { WasmSource } from "./engine.js";
import { browser, type Platform } from "./files/platform.js";
import { startPool, type Pool } from "./pool/pool.js";
import { webWorkerPort } from "./pool/protocol.js";
import { serveOn } from "./pool/serve.js";
import { startQixel, type Qixel } from "./qixel.js";

export * from "./api.js";

export interface LoadOptions {
  wasm: WasmSource;
  /** Such as `() => import("h5wasm")`. Without it, HDF5 files get a message. */
  hdf5?: Platform["hdf5"];
}

export interface PoolOptions {
  wasm: WasmSource;
  /** Starts a worker whose script calls `serve`. */
  worker: () => Worker;
  /** By default, one worker for each core. */
  threads?: number;
}

export async function load({ wasm, hdf5 }: LoadOptions): Promise<Qixel> {
  return startQixel(wasm, { ...browser, hdf5 });
}

export async function createPool({ wasm, worker, threads }: PoolOptions): Promise<Pool> {
  return startPool(wasm, threads ?? navigator.hardwareConcurrency, () => webWorkerPort(worker()));
}

/** Makes this web worker answer a pool. */
export function serve({ hdf5 }: Pick<LoadOptions, "hdf5"> = {}): void {
  serveOn(globalThis as unknown as Worker, { ...browser, hdf5 });
}
