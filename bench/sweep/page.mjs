// Prints the seconds from a visitor's last input until the page shows its result.
// Usage: page.mjs FEATURE INPUT COUNT
import { statSync } from "node:fs";
import { load } from "qixel";
import { scratchFile, settle, timed, visiting } from "../page/driver.mjs";

const [feature, input, count] = process.argv.slice(2);
const [verb, kind] = feature.split(" ");
const shows = (stat, text) => `() => probe.text('[data-stat="${stat}"]').includes("${text}")`;
const saved = "() => document.body.dataset.saved";

/** The button to press once the set is open, and the condition that ends the work. */
const step = {
  compile: ["Compile all", shows("Compiled", "All ")],
  train: ["Play", shows("Epoch", "1")],
  "write npz": ["Circuits as .npz", saved],
  "write HDF5": ["HDF5 for PennyLane", saved],
}[verb === "train" ? verb : feature];

async function open(visit, path) {
  const button = statSync(path).isDirectory() ? "Open a folder" : "Open files";
  const shown = `() => probe.text("[data-stat=Pictures]") === "${(+count).toLocaleString("en-US")}"`;
  await settle(visit);
  return timed(visit, () => visit.choose(button, path), shown);
}

async function measure(visit) {
  if (!step) return open(visit, input);
  const qixel = await load();
  await open(
    visit,
    scratchFile("set.npz", qixel.toNpz(await qixel.read(input, { limit: +count }))),
  );
  if (verb === "train") await visit.field("Model", "#setup").selectOption(kind);
  await settle(visit);
  return timed(visit, () => visit.button(step[0]).click(), step[1]);
}

if (step || verb === "read")
  console.log((await visiting("effort=fast&epochs=1", measure))[0] / 1e3);
