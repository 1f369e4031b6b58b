// The sweep's rows for the npm package and the page, as a line of JSON each. sweep.py runs it.
//
// Usage: node bench/sweep/javascript.mjs INPUTS PATTERN
// It follows the C++ rows in INPUTS/native.jsonl, and takes their counts of items and their needs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Case } from "./case.mjs";
import { packageRow } from "./package.mjs";
import { withPage } from "./page.mjs";

const [folder, pattern = ""] = process.argv.slice(2);
const lines = readFileSync(join(folder, "native.jsonl"), "utf8").split("\n").filter(Boolean);
const rows = lines.map((line) => JSON.parse(line)).filter((row) => row.interface === "C++");
const START_UP = { feature: "start-up", size: "one", items: 1 };
const cases = [START_UP, ...rows].map((row) => new Case(folder, row, rows));

async function sweep(name, measure) {
  for (const job of cases) {
    const { feature, size, items } = job.row;
    const row = new RegExp(pattern).test(`${feature} ${name} ${size}`) && (await measure(job));
    if (row) console.log(JSON.stringify({ feature, interface: name, size, items, ...row }));
  }
}

await sweep("npm", (job) => packageRow(job, false));
await sweep("npm pool", (job) => packageRow(job, true));
await withPage((pageRow) => sweep("page", pageRow));
