// States, counts and exports: what they are of travels with them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "qixel";

import { bars } from "./support.mjs";

const qixel = await load();
const pixels = Uint8Array.from({ length: 16 }, (_, i) => 5 + 9 * i);
const picture = { width: 4, height: 4, channels: 1, pixels };
const near = (a, b, tolerance) =>
  a.forEach((value, i) => assert.ok(Math.abs(value - b[i]) <= tolerance, `${value} at ${i}`));

test("an amplitude picture keeps its brightness through circuits, OpenQASM and counts", () => {
  const state = qixel.encode(picture, { encoding: "amplitude" });
  near(
    state.amplitudes,
    Array.from(pixels, (value) => value / Math.hypot(...pixels)),
    1e-15,
  );
  assert.deepEqual(qixel.decode(state), picture);
  const { circuit } = qixel.compile(state, { fidelity: 0.999999 });
  near(qixel.decode(qixel.simulate(circuit)).pixels, pixels, 1);
  const qasm = qixel.convertQasm(qixel.exportCircuit(circuit, "qasm2"), "qasm3");
  near(qixel.decode(qixel.simulateQasm(qasm)).pixels, pixels, 1);
  const options = { shots: 1e6, seed: 3 };
  const counts = qixel.measure(qixel.simulate(circuit), options);
  assert.deepEqual(qixel.measureQasm(qasm, options), counts);
  near(
    qixel.decodeCounts(counts, state.encoding, { norms: state.norms }).picture.pixels,
    pixels,
    3,
  );
  near(qixel.decodeCountsFile(qixel.countsJson(circuit, options)).pictures[0].pixels, pixels, 3);
  assert.throws(
    () => qixel.encode({ ...picture, pixels: new Uint8Array(16) }, { encoding: "amplitude" }),
    /all black/,
  );
});

test("keyed counts are read in either order", () => {
  const state = qixel.encode(picture);
  const counts = qixel.measure(state, { shots: 1e5 });
  const keyed = qixel.qiskitCounts(counts);
  const reversed = Object.fromEntries(
    Object.entries(keyed).map(([key, n]) => [[...key].reverse().join(""), n]),
  );
  for (const given of [keyed, reversed]) {
    assert.deepEqual(
      qixel.decodeCounts(given, state.encoding),
      qixel.decodeCounts(counts, state.encoding),
    );
  }
});

test("vectors are padded, and come back in their units", () => {
  const state = qixel.encodeVector([3, 0, -4]);
  assert.deepEqual([...state.amplitudes, ...state.norms, state.length], [0.6, 0, -0.8, 0, 5, 3]);
  const values = Float64Array.of(3, 0, -4, 10, 20, 30);
  near(
    qixel.vectors(qixel.compileSet(qixel.dataSet(values, { shape: [2, 3], as: "vectors" }))),
    values,
    1e-3,
  );
});

test("an exported set has a file for each circuit, which reads as its item", async () => {
  const data = bars(qixel, 2);
  const set = qixel.compileSet(data, { depth: 1, effort: "fast" });
  const { files } = qixel.exportSet(set);
  assert.deepEqual(Object.keys(files), ["0.qasm", "1.qasm"]);
  const read = await qixel.read(new TextEncoder().encode(files["1.qasm"]));
  assert.deepEqual(qixel.pictures(read), qixel.pictures(set).slice(1));
  assert.equal(read.classes[0], set.classes[set.classOf[1]]);
  assert.ok(qixel.contactSheet(set, { originals: data }).width > 512);
});

test("a template comes with each circuit's angles", () => {
  const set = qixel.compileSet(bars(qixel, 2), { depth: 1, effort: "fast" });
  const { files } = qixel.exportSet(set, { template: true });
  const rows = files["angles.csv"].trim().split("\n");
  assert.deepEqual(
    rows.flatMap((row) => row.split(",").map(Number)),
    [...set.angles],
  );
  assert.equal(files["template.qasm"].match(/^input float/gm).length, set.angles.length / 2);
});

test("CSV keeps numbers as numbers and formulas as text", () => {
  assert.equal(qixel.csv([["-1", " =1+1", "a,b", -0.5, NaN]]), `-1,' =1+1,"a,b",-0.5,\n`);
});
