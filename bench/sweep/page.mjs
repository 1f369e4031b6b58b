// Each feature as a visitor would use the page, timed from the last input until the page shows it.
import { statSync } from "node:fs";
import { helper, SOURCES } from "./case.mjs";
import { scratchFile, settle, timed, visiting } from "./driver.mjs";
import { bytesIn, nativeY, watchMemory, workerTimes } from "./meters.mjs";

/** An input is seen in one frame, and its result drawn in the next. */
const TWO_FRAMES = 2 / 60;

const ITEM_BYTES = { "read circuit set": 171 * 8, "read HDF5": 171 * 8, "read states": 2048 * 8 };

const shows = (stat, text) => `() => probe.text('[data-stat="${stat}"]').includes("${text}")`;
const saved = "() => document.body.dataset.saved";

/** A step is an action, and the condition that ends it. */
function opening(visit, path, count) {
  const button = statSync(path).isDirectory() ? "Open a folder" : "Open files";
  const shown = `() => probe.text("[data-stat=Pictures]") === "${count.toLocaleString("en-US")}"`;
  return [() => visit.choose(button, path), shown];
}

async function open(visit, set) {
  await timed(visit, ...opening(visit, scratchFile("set.npz", helper.toNpz(set)), set.count));
  return bytesIn(set);
}

const click = (visit, name, within) => () => visit.button(name, within).click();
const slide = (visit, label, value) => () => visit.field(label).fill(String(value));

const savingSet = (name, within) => async (visit, job) => [
  2 * (await open(visit, await job.circuits())),
  click(visit, name, within),
  saved,
];
/** The first half of the page is about one picture. */
const onePicture = (step) => (visit, job) => job.row.size === "one" && [0, ...step(visit)];
const savingCircuit = (name) => onePicture((visit) => [click(visit, name, "#compile"), saved]);

/** Each prepares the page, and gives the bytes that will cross to a worker and the step to time. */
// prettier-ignore
const STEPS = {
  read(visit, job) {
    const path = SOURCES[job.row.feature] && job.path(SOURCES[job.row.feature]);
    const itemBytes = ITEM_BYTES[job.row.feature] ?? 1024;
    return path && [job.row.items * itemBytes, ...opening(visit, path, job.row.items)];
  },
  truncate: onePicture((visit) =>
    [slide(visit, "Bond dimension", 5), `() => probe.text("#entanglement").includes("5 keeps")`]),
  sample: onePicture((visit) =>
    [slide(visit, "Shots", 11), `() => probe.text("#shots").includes("From 5,000")`]),
  "export OpenQASM": savingCircuit("OpenQASM"),
  "export script": savingCircuit("PennyLane"),
  "export SVG": savingCircuit("SVG"),
  "write PNG": savingCircuit("Result PNG"),
  "write circuit set": savingSet("Circuits as .npz"),
  "write HDF5": savingSet("HDF5 for PennyLane"),
  "export CSV": savingSet(/^Save as CSV/, "#gallery"),
  compile: async (visit, job) =>
    [await open(visit, await job.pictures()), click(visit, "Compile all"), shows("Compiled", "All ")],
  async train(visit, job) {
    const bytes = await open(visit, await job.pictures());
    await visit.field("Model", "#setup").selectOption(job.kind);
    return [2 * bytes, click(visit, "Play"), shows("Epoch", "1")];
  },
  predict: (visit, job) => job.row.size === "one" &&
    [statSync(job.modelPath()).size * 4, () => visit.choose("Load model", job.modelPath()),
     `() => document.querySelectorAll(".scores .wins").length`],
};

async function startUp(page) {
  const seconds = (await page.evaluate("probe.first")) / 1000;
  const need_seconds = 200_000 * nativeY();
  return {
    seconds,
    megabytes: null,
    need_seconds,
    need_megabytes: null,
    need: "200,000 Y, a goal",
  };
}

async function pageRow(visit, job) {
  const { page } = visit;
  const { feature } = job.row;
  if (feature === "start-up") return startUp(page);
  const prepare = STEPS[feature] ?? STEPS[feature.split(" ")[0]];
  if (!prepare) return undefined;
  await page.evaluate(() => delete document.body.dataset.saved);
  await visit.field("Data set", "#data").selectOption("mnist");
  await visit.stat("Pictures", "4,000");
  const [crossing, action, holds] = (await prepare(visit, job)) || [];
  if (!action) return undefined;
  await settle(visit);
  await page.requestGC();
  const growth = watchMemory(await visit.renderer());
  const [milliseconds] = await timed(visit, action, holds);
  const megabytes = growth();
  const need = await job.need(crossing);
  need.need_seconds += TWO_FRAMES + (await workerTimes()).start;
  return { seconds: milliseconds / 1000, megabytes, ...need };
}

/** Gives `use` the function that measures a row. */
export const withPage = (use) =>
  visiting("effort=fast&epochs=1", (visit) => use((job) => pageRow(visit, job)));
