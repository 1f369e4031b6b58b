// Prints the seconds that a feature takes in the npm package, directly or on a pool of one worker.
// Usage: package.mjs direct|pool FEATURE INPUT COUNT
import { readdirSync, readFileSync } from "node:fs";
import { createPool, load } from "qixel";

const [way, feature, input, count] = process.argv.slice(2);
const [verb, kind] = feature.split(" ");
const qixel = await (way === "pool" ? createPool({ threads: 1 }) : load());
const given = verb !== "read" && /^(images|set|states)\./.test(input);
const data = given && (await qixel.read(input, { limit: +count }));
const model = verb === "predict" && (await qixel.readModel(`${kind}.npz`));

const jobs = {
  read: () => qixel.read(input),
  encode: () => qixel.states(data),
  simulate: () => qixel.states(data),
  sample: () => qixel.measureCircuits(data, { shots: 10_000 }),
  "simulate OpenQASM": () => qixel.simulateQasm(readFileSync(input, "utf8")),
  decode: () => qixel.pictures(data),
  "decode counts": () => qixel.decodeCountsFile(readFileSync(input)),
  async truncate() {
    for (let i = 0; i < count; i++) await qixel.truncateBonds(await qixel.stateAt(data, i), 4);
  },
  entropy: () => qixel.meanBondEntropies(data),
  compile: () => qixel.compileSet(data, { effort: "fast" }),
  merge: () => qixel.mergeShards(readdirSync(input).map((name) => `${input}/${name}`)),
  "write npz": () => qixel.toNpz(data),
  "write HDF5": () => qixel.toHdf5(data),
  "write PNG": async () => qixel.toPng(await qixel.contactSheet(data)),
  "write CSV": () => qixel.figuresCsv(data),
  export: () => qixel.exportSet(data, { format: kind }),
  train: () => qixel.train(data, { model: kind, epochs: kind === "svm" ? undefined : 1 }),
  predict: () => qixel.predict(model, data),
};

if (!(jobs[feature] ?? jobs[verb])) process.exit();
let best = Infinity;
for (let run = 0; run < 3; run++) {
  const start = performance.now();
  await (jobs[feature] ?? jobs[verb])();
  best = Math.min(best, performance.now() - start);
}
console.log(best / 1000);
await qixel.close?.();
