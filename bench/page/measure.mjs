// Prints the built page's size, delays and memory. Usage: node bench/page/measure.mjs
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { load, subset } from "qixel";
import { inProject, SITE } from "../../tests/browser/browser.mjs";
import { megabytesOf, scratchFile, settle, timed, visiting } from "./driver.mjs";

const RUNS = 3;
const helper = await load();

/**
 * Gives the function that tells a process's peak memory from now on. The kernel's own mark can
 * miss a peak whose pages are mapped over, so the memory is sampled too.
 */
function watchMemory(process) {
  writeFileSync(`/proc/${process}/clear_refs`, "5");
  let peak = 0;
  const sample = () => (peak = Math.max(peak, megabytesOf(process, "VmHWM")));
  const timer = setInterval(sample, 5).unref();
  return () => (clearInterval(timer), sample());
}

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
  await visit.stroke("#overview .pad svg", [0.3, 0.2], [0.3, 0.25]);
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

/** Moves a slider in a figure of the device's section, and times that figure's answer. */
async function sliding(visit) {
  await settle(visit);
  await visit.page.locator("#noisy").scrollIntoViewIfNeeded();
  const times = [];
  for (const [figure, label, stop] of [
    ["noisy", "Noise", 5],
    ["noisy", "Shots", 18],
    ["noisy", "CNOT budget", 11],
    ["tested", "Noise", 4],
  ]) {
    await visit.stat("Trained under noise: answer");
    await visit.page.waitForFunction(() => !document.querySelector("#device [aria-busy=true]"));
    const answered = `() => {
      const busy = document.querySelector("#${figure} [aria-busy]").ariaBusy === "true";
      return [probe.wasBusy && !busy, (probe.wasBusy = busy)][0];
    }`;
    const move = () => visit.field(label, `#${figure}`).fill(String(stop));
    times.push((await timed(visit, move, answered))[0]);
  }
  return [Math.max(...times.slice(0, 3)), times[3]];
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
  const peakSoFar = watchMemory(renderer);
  await openFile(visit, path, "70,000");
  await settle(visit);
  const peak = peakSoFar();
  const frame = await visit.page.locator("#gallery .gallery").evaluate(scrollThrough);
  return [frame, megabytesOf(renderer, "VmRSS"), peak];
};

/** A bundled file, repeated up to a count. Speed and memory do not depend on the values. */
async function repeated(name, count, classes) {
  const set = await helper.read(inProject(`assets/${name}`), { classes });
  const items = Array.from({ length: count }, (_, i) => i % set.count);
  return scratchFile(`${count}-${name}`, helper.toNpz(subset(set, items)));
}

const row = (work, measured, unit = "ms") => console.log(`| ${work} | ${measured} ${unit} |`);

console.log("| work | measured |\n|---|--:|");
const [kilobytes, first, fitted] = await medians("", opening);
row("transferred before the first live figure, gzipped", kilobytes, "KB");
row("open to first reconstruction", first);
row("open to final reconstruction", fitted);
const [stroke, whileDrawing] = await medians("picture=drawn", drawing);
row("end of a stroke to its reconstruction", stroke);
const [noisy, tested] = await medians("", sliding);
row("a device's slider to its picture", noisy);
row("to both classifiers' answers on 100 digits", tested);
const [small, whileSmall] = await medians("classes=0-1", training());
row("the demo's recipe, 2,000 circuits", small);
const fullSize = await repeated("mnist-circuits.npz", 14_780, [0, 1]);
const [large, whileLarge] = await medians("", training(fullSize));
row("the demo's recipe, 14,780 circuits", large);
const [cancel, pause, whileStopping] = await medians("epochs=1000", stopping);
row("cancel compiling a set", cancel);
row("pause training", pause);
// The browser reports only tasks of over 50 ms.
const longest = Math.max(whileDrawing, whileSmall, whileLarge, whileStopping);
row("longest main-thread task in all that work", longest || "under 50");
for (const [kind, name] of Object.entries({
  pictures: "mnist.npz",
  circuits: "mnist-circuits.npz",
})) {
  const [frame, resident, peak] = await medians(
    "effort=fast",
    browsing(await repeated(name, 70_000)),
    1,
  );
  row(`gallery of 70,000 ${kind}: 95th percentile of frames`, frame);
  row("its memory after scrolling", resident, "MB");
  row("its peak while opening", peak, "MB");
}
