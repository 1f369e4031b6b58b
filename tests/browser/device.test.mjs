// The On a device section.
import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { load } from "qixel";
import { runQasm, sum, upload } from "./truth.mjs";
import { assertNear, useSite } from "./visit.mjs";

const open = useSite();
const qixel = await load();
const QUICK = "#size=16&cnots=8&effort=fast";
const json = (name, value) => upload(name, Buffer.from(JSON.stringify(value)));

/** The section works only while it is in view, and those above it may still be growing. */
const settled = ({ page }, figure) =>
  page.waitForFunction((id) => {
    const busy = (state) => document.querySelector(`#${id} [aria-busy=${state}]`);
    document.getElementById(id)?.scrollIntoView();
    return busy(false) && !busy(true);
  }, figure);

async function slide(visit, figure, label, stop, text) {
  await visit.field(label, `#${figure}`).fill(String(stop));
  await visit.page.locator(`#${figure} .slider b`, { hasText: text }).first().waitFor();
  await settled(visit, figure);
}

/** Qiskit's counts of a perfect run, from the definition. Its keys end with c[0]. */
function perfectCounts(qasm, shots) {
  const state = runQasm(qasm);
  const measured = [...qasm.matchAll(/^measure q\[(\d+)\] -> c\[(\d+)\];/gm)];
  const wires = measured.sort((a, b) => b[2] - a[2]).map(([, wire]) => +wire);
  const counts = {};
  state.forEach((amplitude, index) => {
    const bits = index.toString(2).padStart(Math.log2(state.length), "0");
    const key = wires.map((wire) => bits[wire]).join("");
    counts[key] = (counts[key] ?? 0) + Math.round(shots * amplitude ** 2);
  });
  return counts;
}

test("gates help a picture on a perfect device, and past a budget hurt on a noisy one", async (t) => {
  const visit = await open(t, `${QUICK}&noise=0&shots=1000000`);
  await settled(visit, "noisy");
  assert.equal(await visit.number("Error-free shots"), 100);
  assert.ok((await visit.number("Best budget")) >= 140);
  const perfect = await visit.number("PSNR on device");

  await slide(visit, "noisy", "Noise", 7, "3×");
  assertNear(await visit.number("Two-qubit error"), 3 * 0.3, 0.01);
  const curve = await visit.table("noisy");
  const best = curve.reduce((a, b) => (b[1] > a[1] ? b : a));
  assert.equal(await visit.number("Best budget"), best[0]);
  assert.ok(best[0] >= 10 && best[0] <= 100 && best[1] > curve.at(-1)[1] + 1, String(curve));
  // Each CNOT alone fails with chance 5/4 of its average infidelity.
  for (const [cnots, , , errorFree] of curve) assert.ok(errorFree <= (1 - 1.25 * 0.0089) ** cnots);

  await slide(visit, "noisy", "CNOT budget", 11, "200");
  const [shown, original] = await Promise.all(
    ["The picture from the device", "The original picture"].map((name) => visit.pixels(name)),
  );
  const squares = sum(shown.map((value, pixel) => ((value - original[pixel]) / 255) ** 2));
  const psnr = await visit.number("PSNR on device");
  assertNear(psnr, -10 * Math.log10(squares / shown.length), 0.1);
  assertNear(psnr, curve.at(-1)[1], 0.051);
  assert.ok(psnr < perfect - 5);
  await visit.assertNoBanner();
});

test("the noiseless classifier fails where the one trained for noise does not", async (t) => {
  const visit = await open(t, `${QUICK}&noise=0&classShots=1000`);
  const both = () =>
    Promise.all(["Trained without noise", "Trained under noise"].map((name) => visit.number(name)));
  await settled(visit, "tested");
  assert.ok(Math.min(...(await both())) >= 90);

  await slide(visit, "tested", "Noise", 6, "2×");
  const [noiseless, robust] = await both();
  assert.ok(robust >= 85 && noiseless <= robust - 10, `${noiseless} and ${robust}`);
  const rows = await visit.table("tested");
  assert.equal(rows.filter(([label, answer]) => answer === label).length, noiseless);
  assert.equal(await visit.page.locator("#tested .marked b").count(), 200 - noiseless - robust);

  assertNear(100 * (await visit.runCommand("#device")).accuracy, robust, 8);

  await slide(visit, "outcomes", "Noise", 0, "none");
  await visit.stat("Trained under noise: answer", "7");
  const outcomes = await visit.table("outcomes");
  assert.equal(sum(outcomes.map((row) => row[3])), 1000);
  for (const [, , , count, expected] of outcomes)
    assertNear(count, expected, 5 * expected ** 0.5 + 1);
  await visit.button("Clear", "#outcomes").click();
  await visit.stroke("#outcomes .pad svg", [0.55, 0.2], [0.45, 0.8]);
  await visit.stat("Trained under noise: answer", "1");
  await visit.assertNoBanner();
});

test("circuits go out for a calibration's best qubits, and their counts come back", async (t) => {
  // A line of 12 qubits whose first gate is dead.
  const property = (name, value) => ({ name, value, unit: "" });
  const gate = (name, qubits, error) => ({
    gate: name,
    qubits,
    parameters: [property("gate_error", error)],
  });
  const line = [...Array(12).keys()];
  const calibration = {
    backend_name: "<b>mine",
    qubits: line.map(() => [property("readout_error", 0.02)]),
    gates: [
      ...line.map((qubit) => gate("sx", [qubit], 1e-4)),
      ...line.slice(1).map((qubit) => gate("cz", [qubit - 1, qubit], qubit === 1 ? 1 : 0.004)),
    ],
  };
  const visit = await open(t, `${QUICK}&deviceCnots=120`);
  await settled(visit, "noisy");
  await visit.drop(json("props.json", calibration));
  await visit.stat("Device qubits", /^12$/);
  await visit.reloadWith("device=");
  await settled(visit, "noisy");
  assert.equal(await visit.stat("Two-qubit error"), "0.40%");
  const qasmOf = async (button) => (await visit.download(visit.button(button))).toString();

  const picture = await qasmOf("The picture’s circuit");
  const layout = /initial_layout: (.*)/.exec(picture)[1].split(" ");
  assert.ok(layout.length === 9 && !layout.includes("0"));
  await visit.choose("Open counts", json("picture.json", perfectCounts(picture, 1e7)));
  const inState = (await visit.table("noisy")).findLast(([cnots]) => cnots <= 120)[2];
  assertNear(+/([\d.]+) dB/.exec(await visit.stat("From your counts"))[1], inState, 1.5);

  await visit.drop(json("digit.json", perfectCounts(await qasmOf("Your digit’s circuit"), 1e4)));
  await visit.stat("Your classes", /^7$/);

  const files = unzipSync(await visit.download(visit.button("The test digits’ circuits")));
  const circuits = Object.keys(files).filter((name) => name.endsWith(".qasm"));
  const counts = circuits.sort().map((name) => perfectCounts(strFromU8(files[name]), 1e4));
  await visit.choose("Open counts", json("run.json", counts));
  const labels = strFromU8(files["run/labels.txt"]).trim().split("\n");
  const model = await qixel.readModel(files["mnist-device-model.npz"]);
  const { accuracy } = qixel.predictCounts(model, JSON.stringify(counts), { labels }).evaluation;
  assert.ok(accuracy >= 0.9);
  assert.equal(await visit.number("Your accuracy"), Math.round(100 * accuracy));
  await visit.assertNoBanner();

  await visit.drop(json("package.json", { name: "x" }));
  await visit.banner(/package\.json .*Nor is it a calibration/);
  await visit.stat("Your accuracy");
});
