// Prints the seconds that a pool needs for one job of scaling.py, and saves the result.
// Usage: pool.mjs compile|train PICTURES COUNT EPOCHS THREADS OUTPUT
import { writeFileSync } from "node:fs";

// By path, since the package.json in this folder hides the project's own name.
import { createPool, subset } from "../../build/package/node.js";

const [job, pictures, count, epochs, threads, output] = process.argv.slice(2);
const pool = await createPool({ threads: Number(threads) });
const data = await pool.read(pictures, { limit: Number(count) });
const run = async (items) =>
  job === "compile"
    ? pool.compileSet(items)
    : (await pool.train(items, { epochs: Number(epochs) })).model;

await run(subset(data, { start: 0, end: job === "compile" ? 2 : 1000 }));
const start = performance.now();
const result = await run(data);
console.log((performance.now() - start) / 1000);
writeFileSync(output, await pool.toNpz(result));
pool.close();
