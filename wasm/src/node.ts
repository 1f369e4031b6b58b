// "qixel" in Node. The same file is the script of the pool's workers.
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";

import type { LoadOptions, Pool, PoolOptions, Qixel, WasmSource } from "./bare.js";
import { node } from "./files/node.js";
import { startPool } from "./pool/pool.js";
import type { WorkerPort } from "./pool/protocol.js";
import { serveOn } from "./pool/serve.js";
import { startQixel } from "./qixel.js";

export * from "./api.js";

const WORKER_MARK = "qixel worker";

async function findWasm(wasm: WasmSource = new URL("./qixel.wasm", import.meta.url)) {
  return typeof wasm === "string" || wasm instanceof URL ? await readFile(wasm) : wasm;
}

function spawn(): WorkerPort {
  // Flags such as --input-type belong to the program, and would stop the worker.
  const worker = new Worker(new URL(import.meta.url), { workerData: WORKER_MARK, execArgv: [] });
  return {
    endpoint: nodeEndpoint(worker),
    onDeath(report) {
      worker.on("error", (error) => report(error.message));
      worker.on("exit", (status) => report(`it exited with status ${status}`));
    },
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

export async function load({ wasm, hdf5 = node.hdf5 }: Partial<LoadOptions> = {}): Promise<Qixel> {
  return startQixel(await findWasm(wasm), { ...node, hdf5 });
}

export async function createPool({ wasm, threads }: Partial<PoolOptions> = {}): Promise<Pool> {
  return startPool(await findWasm(wasm), threads ?? availableParallelism(), spawn);
}

if (workerData === WORKER_MARK && parentPort) {
  serveOn(nodeEndpoint(parentPort), node);
}
