// Time, memory and the yardsticks that needs are made of. Linux only, for the memory.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";
import { inProject } from "../../tests/browser/browser.mjs";

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");

/** Buffers are freed after a collection, not during it. */
export async function collectGarbage() {
  gc();
  await setImmediate();
  gc();
}

export async function timeOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The best of five runs, or of as many as start within a fifth of a second. */
export async function bestOf(work, times = []) {
  while (times.length < 5 && times.reduce((sum, time) => sum + time, 0) < 0.2) {
    times.push(await timeOf(work));
  }
  return Math.min(...times);
}

/** `field` is VmRSS for a process's memory now, or VmHWM for its peak. */
export function megabytesOf(process, field) {
  const status = readFileSync(`/proc/${process}/status`, "utf8");
  return (parseInt(status.split(`${field}:`)[1]) * 1024) / 1e6;
}

/**
 * Gives the function that tells how far a process has peaked above its memory of now. The kernel's
 * own mark can miss a peak whose pages are mapped over, so the memory is sampled too.
 */
export function watchMemory(process) {
  writeFileSync(`/proc/${process}/clear_refs`, "5");
  const before = megabytesOf(process, "VmRSS");
  let peak = before;
  const sample = () => (peak = Math.max(peak, megabytesOf(process, "VmHWM")));
  const timer = setInterval(sample, 5).unref();
  return () => {
    clearInterval(timer);
    return sample() - before;
  };
}

function lazily(make) {
  let made;
  return () => (made ??= make());
}

const numberFrom = (program, ...words) => lazily(() => Number(execFileSync(program, words)));

/** Y in seconds. */
export const nativeY = numberFrom(
  inProject("build/native/bin/qixel_sweep"),
  "Y",
  ".",
  "1",
  ".",
  ".",
);
export const wasmY = numberFrom("node", inProject("build/wasm/bin/qixel_bench.cjs"), "--yardstick");

/** The seconds that one copy of so many bytes takes, into fresh memory. */
export const copyTime = async (bytes) => bytes * (await secondsPerByte());
const secondsPerByte = lazily(async () => {
  const bytes = new Uint8Array(64e6).fill(1);
  const times = [];
  while (times.length < 8) {
    await collectGarbage();
    times.push(await timeOf(() => structuredClone(bytes)));
  }
  return Math.min(...times) / bytes.length;
});

/** The seconds that an empty worker takes to start, and to answer a message. */
export const workerTimes = lazily(async () => {
  const echo =
    "const { parentPort: p } = require('worker_threads'); p.on('message', (m) => p.postMessage(m))";
  const workers = [];
  const ask = (worker) => (worker.postMessage(0), once(worker, "message"));
  const start = await bestOf(() =>
    ask((workers[workers.length] = new Worker(echo, { eval: true }))),
  );
  const hundred = await bestOf(async () => {
    for (let trip = 0; trip < 100; trip += 1) await ask(workers[0]);
  });
  await Promise.all(workers.map((worker) => worker.terminate()));
  return { start, trip: hundred / 100 };
});

/** Of the arrays and text in a value. */
export function bytesIn(value) {
  if (typeof value === "string") return value.length;
  if (ArrayBuffer.isView(value)) return value.byteLength;
  return Object.values(value ?? {}).reduce((sum, part) => sum + bytesIn(part), 0);
}
