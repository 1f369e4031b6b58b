/** All computing happens on these workers, so the page itself never stalls. */
import { type Remote, wrap } from "comlink";
import liteUrl from "gzipped:qixel-lite";
import wasmUrl from "gzipped:qixel";
import { WorkerDied } from "../app/failures.ts";
import { bundledFile, unreachable } from "../app/fetching.ts";
import { readBlobsFor } from "./blob-relay.ts";
import type { Start } from "./worker.ts";

/** Keeps what `make` gives, unless it fails. */
export function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () =>
    (made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));
}

/** Modules ship gzipped, so they are small on hosts that do not compress, and in qixel.html. */
const unpacked = (url: string) =>
  once(async () => {
    const file = await bundledFile(url, "The WebAssembly module");
    return new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  });

export const wasm = unpacked(wasmUrl);

// A page opened from disk can start only classic workers, and only from a Blob.
const script = ONE_FILE
  ? URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }))
  : WORKER;

export function spawn(name: string): Worker {
  const worker = new Worker(script, { name, type: ONE_FILE ? "classic" : "module" });
  if (ONE_FILE) readBlobsFor(worker);
  return worker;
}

export type Engine = Remote<Awaited<ReturnType<Start>>>;

/** It has only the calls on one picture, in a module half the size, for a quick first figure. */
const liteWasm = unpacked(liteUrl);
const tasks = new Set<(reason: Error) => void>();
let engine = once(connect);

async function connect(): Promise<Engine> {
  const worker = spawn("picture");
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    worker.terminate();
    engine = once(connect);
    const error = event.message
      ? new WorkerDied(`A worker stopped (${event.message}).`)
      : unreachable("A script");
    for (const fail of tasks) fail(error);
    tasks.clear();
  });
  try {
    return await wrap<Start>(worker)(await liteWasm());
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

/** If the worker dies, its tasks fail and the next task starts another. */
export const onPictureWorker = <T>(task: (engine: Engine) => Promise<T>) =>
  new Promise<T>((resolve, reject) => {
    tasks.add(reject);
    void engine()
      .then(task)
      .then(resolve, reject)
      .finally(() => tasks.delete(reject));
  });
