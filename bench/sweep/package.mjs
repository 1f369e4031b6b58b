// Each feature as a program would use the npm package: directly, or on a pool of one worker.
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createPool, load } from "qixel";
import { inProject } from "../../tests/browser/browser.mjs";
import { helper, SOURCES } from "./case.mjs";
import * as meters from "./meters.mjs";

const [SHOTS, BOND] = [10_000, 4];

const text = (job, name) => readFileSync(job.path(name), "utf8");

/** One call for each item of a set. */
const perItem = (set, make) => async (job) => {
  const data = await job[set]();
  return job.each((item) => make(data, item));
};
const exporting = (format) =>
  perItem("circuits", (set, item) => [
    "exportCircuit",
    helper.circuitAt(set, item).circuit,
    format,
  ]);

/** Each gives the calls to time, as a name and its arguments. */
// prettier-ignore
const CALLS = {
  ...Object.fromEntries(Object.entries(SOURCES).map(([name, file]) =>
    [name, (job) => [["read", job.path(file)]]])),
  resize: async (job) => {
    const photo = await helper.readImage(job.path("jpeg/0.jpg"));
    return job.each(() => ["prepare", photo]);
  },
  encode: async (job) => [["states", await job.pictures()]],
  decode: async (job) => {
    const states = await helper.read(job.path("states.npy"));
    return Array(job.row.items / states.count).fill(["pictures", states]);
  },
  "decode counts": perItem("pictures", (set, item) =>
    ["decodeCounts", helper.measure(helper.stateAt(set, item), { shots: SHOTS }), set.encoding]),
  simulate: async (job) => [["states", await job.circuits()]],
  "simulate OpenQASM": (job) => [["simulateQasm", text(job, "circuit.qasm")]],
  sample: perItem("circuits", (set, item) => ["measure", helper.stateAt(set, item), { shots: SHOTS }]),
  entropy: async (job) => [["meanBondEntropies", await job.pictures()]],
  truncate: perItem("pictures", (set, item) => ["truncateBonds", helper.stateAt(set, item), BOND]),
  compile: async (job) => [["compileSet", await job.pictures(), { effort: "fast" }]],
  merge: (job) => [["mergeShards", job.filesIn("parts")]],
  info: async (job) => [["summarize", await job.circuits()]],
  "write circuit set": async (job) => [["toNpz", await job.circuits()]],
  "write HDF5": async (job) => [["toHdf5", await job.circuits()]],
  "write PNG": async (job) => [["toPng", helper.contactSheet(await job.pictures())]],
  "export OpenQASM": exporting("qasm2"),
  "export script": exporting("pennylane"),
  "export SVG": exporting("svg"),
  "export text": exporting("text"),
  "export header": exporting("header"),
  "export CSV": async (job) => [["figuresCsv", await job.circuits()]],
  train: async (job) =>
    [["train", await job.pictures(), { model: job.kind, epochs: job.kind === "svm" ? undefined : 1 }]],
  predict: async (job) => [["predict", await helper.readModel(job.modelPath()), await job.pictures()]],
};

const bytes = readFileSync(inProject("build/package/qixel.wasm"));
/** Every row starts with empty memory, but shares the code that the engine has optimised. */
const wasm = await WebAssembly.compile(bytes);

async function startUp(onPool) {
  // With a custom section that differs each time, the engine cannot reuse an earlier compilation.
  const fresh = () => Buffer.concat([bytes, Buffer.of(0, 5, 0), randomBytes(4)]);
  const start = async () =>
    onPool ? (await createPool({ wasm: fresh(), threads: 1 })).close() : load({ wasm: fresh() });
  const growth = meters.watchMemory("self");
  const first = await meters.timeOf(start);
  const megabytes = growth();
  const compiling = await meters.bestOf(() => WebAssembly.compile(fresh()));
  return {
    seconds: await meters.bestOf(start, [first]),
    megabytes,
    need_seconds: compiling + (onPool ? (await meters.workerTimes()).start : 0),
    need_megabytes: bytes.length / 1e6,
    need: "compiling the module, an empty worker",
  };
}

export async function packageRow(job, onPool) {
  const { feature } = job.row;
  if (feature === "start-up") return startUp(onPool);
  const calls = await (CALLS[feature] ?? CALLS[feature.split(" ")[0]])?.(job);
  if (!calls) return undefined;

  const qixel = await (onPool ? createPool({ wasm, threads: 1 }) : load({ wasm }));
  let result;
  async function run() {
    for (const [name, ...args] of calls) result = await qixel[name](...args);
  }
  await meters.collectGarbage();
  const growth = meters.watchMemory("self");
  const first = await meters.timeOf(run);
  const megabytes = growth();
  const seconds = await meters.bestOf(run, [first]);
  qixel.close?.();

  // A pool also copies the arguments to its worker.
  const crossing = meters.bytesIn(calls[0]) * (onPool ? 2 : 1) + meters.bytesIn(result);
  const need = await job.need(crossing);
  const trip = onPool ? (await meters.workerTimes()).trip : 0;
  need.need_seconds += (calls.length - 1) * (await meters.copyTime(crossing)) + calls.length * trip;
  return { seconds, megabytes, ...need };
}
