// Measures the built page against its goals, and rewrites their table in docs/performance.md.
//
// Usage: node bench/sweep/page-goals.mjs, after bench/sweep/run has built what it times.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { subset } from "qixel";
import { inProject, SITE } from "../../tests/browser/browser.mjs";
import { helper } from "./case.mjs";
import { scratchFile, settle, timed, visiting } from "./driver.mjs";
import { megabytesOf, nativeY, watchMemory } from "./meters.mjs";

const RUNS = 3;
/** Goals in time are set for this Y. */
const GOALS_Y = 2.5e-6;

/** The median of each of the numbers that `measure` gives. */
async function medians(hash, measure, count = RUNS) {
  const runs = [];
  while (runs.length < count) runs.push(await visiting(hash, measure));
  return runs[0].map((_, i) =>
    Math.round(runs.map((run) => run[i]).sort((a, b) => a - b)[count >> 1]),
  );
}

async function opening({ page, requests }) {
  const [origin, first, fitted] = await page.evaluate(
    "Promise.all([performance.timeOrigin, probe.first, probe.fitted])",
  );
  await page.locator("#gallery").waitFor();
  const early = requests.filter((request) => {
    const { startTime, responseEnd } = request.timing();
    return responseEnd >= 0 && startTime + responseEnd < origin + first;
  });
  const names = new Set(
    early.map((request) => new URL(request.url()).pathname.slice(1) || "index.html"),
  );
  const sizes = [...names].map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  return [sizes.reduce((a, b) => a + b) / 1000, first, fitted];
}

/** The second stroke ends while the first is still being refined. */
async function drawing(visit) {
  await settle(visit);
  await visit.stroke("#overview .pad svg", [0.3, 0.2], [0.7, 0.2]);
  const inked = () =>
    document.querySelector("#overview canvas").getContext("2d").getImageData(13, 25, 1, 1).data[0] >
    128;
  return timed(visit, () => visit.stroke("#overview .pad svg", [0.7, 0.2], [0.4, 0.82]), inked);
}

async function openFile(visit, path, count) {
  await visit.choose("Open files", path);
  await visit.stat("Pictures", count);
}

const training = (path) => async (visit) => {
  if (path) await openFile(visit, path, "14,780");
  await settle(visit);
  await visit.field("Recipe").selectOption("demo");
  const done = `() => probe.text("[data-stat=Epoch]") === "5"`;
  return timed(visit, () => visit.button("Play").click(), done);
};

async function stopping(visit) {
  await settle(visit);
  await visit.button("Compile all").click();
  await visit.stat("Compiled", /^\d\d+ of/);
  const idle = `() => /compiled\\.$/.test(probe.text("[data-stat=Compiled]"))`;
  const [cancel] = await timed(visit, () => visit.button("Cancel").click(), idle);
  await visit.button("Play").click();
  await visit.stat("Batches", /\d\d/);
  const held = () => document.querySelector("#training [aria-busy=false]");
  return [cancel, ...(await timed(visit, () => visit.button("Pause").click(), held))];
}

/** Scrolls 20 pixels a frame, in ten places. */
async function scrollThrough(box) {
  box.scrollIntoView();
  const frames = [];
  for (let frame = 0, before = await new Promise(requestAnimationFrame); frame < 300; frame++) {
    box.scrollTop = (Math.floor(frame / 30) * box.scrollHeight) / 10 + 20 * (frame % 30);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - before);
    before = now;
  }
  return frames.sort((a, b) => a - b)[285];
}

const browsing = (path) => async (visit) => {
  await settle(visit);
  const renderer = await visit.renderer();
  const [idle, growth] = [megabytesOf(renderer, "VmRSS"), watchMemory(renderer)];
  await openFile(visit, path, "70,000");
  await settle(visit);
  const peak = idle + growth();
  const frame = await visit.page.locator("#gallery .gallery").evaluate(scrollThrough);
  return [frame, megabytesOf(renderer, "VmRSS"), peak];
};

/** A bundled file, repeated up to a count. Speed and memory do not depend on the values. */
async function repeated(name, count, classes) {
  const set = await helper.read(inProject(`assets/${name}`), { classes });
  const items = Array.from({ length: count }, (_, i) => i % set.count);
  return scratchFile(`${count}-${name}`, helper.toNpz(subset(set, items)));
}

const rows = ["| work | measured | goal |", "|---|--:|--:|"];
function row(work, measured, unit, goal) {
  const cell = measured > goal ? `**${measured} ${unit}**` : `${measured} ${unit}`;
  rows.push(`| ${work} | ${cell} | ${goal === undefined ? "" : `${goal} ${unit}`} |`);
  console.log(rows.at(-1));
}
const timeRow = (work, ms, goal) => row(work, ms, "ms", Math.round((goal * nativeY()) / GOALS_Y));

const y = `Y = ${(nativeY() * 1e6).toFixed(2)} µs`;
const [kilobytes, first, fitted] = await medians("", opening);
row("transferred before the first live figure, gzipped", kilobytes, "KB", 400);
timeRow("open to first reconstruction", first, 500);
row("open to final reconstruction", fitted, "ms");
const [stroke, whileDrawing] = await medians("picture=drawn", drawing);
timeRow("end of a stroke to its reconstruction", stroke, 100);
const [small, whileSmall] = await medians("classes=0-1", training());
timeRow("the demo's recipe, 2,000 circuits", small, 1000);
const fullSize = await repeated("mnist-circuits.npz", 14_780, [0, 1]);
const [large, whileLarge] = await medians("", training(fullSize));
timeRow("the demo's recipe, 14,780 circuits", large, 4000);
const [cancel, pause, whileStopping] = await medians("epochs=1000", stopping);
timeRow("cancel compiling a set", cancel, 100);
timeRow("pause training", pause, 100);
// The browser reports only tasks of over 50 ms.
const longest = Math.max(whileDrawing, whileSmall, whileLarge, whileStopping);
row("longest main-thread task in all that work", longest || "under 50", "ms", 50);
for (const [kind, name] of Object.entries({
  pictures: "mnist.npz",
  circuits: "mnist-circuits.npz",
})) {
  const [frame, resident, peak] = await medians(
    "effort=fast",
    browsing(await repeated(name, 70_000)),
    1,
  );
  row(`gallery of 70,000 ${kind}: 95th percentile of frames`, frame, "ms");
  row("its memory after scrolling", resident, "MB", 500);
  row("its peak while opening", peak, "MB", 500);
}

const replace = `import sys; from bench.report import hardware, replace_section
replace_section("page", f"Measured on {hardware()}, with {sys.argv[1]}")`;
execFileSync("python3", ["-c", replace, `${y}.\n\n${rows.join("\n")}`], { cwd: inProject("") });
