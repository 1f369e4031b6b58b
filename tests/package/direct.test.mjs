import assert from "node:assert/strict";
import { test } from "node:test";
import { load, subset } from "qixel";

import { assertClose, bars, slope } from "./support.mjs";

const qixel = await load();
const state = qixel.encode(slope());
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

// One gate at a time, from the definitions.
function simulateByHand({ qubits, gates, angles }) {
  let psi = Array.from({ length: 2 ** qubits }, (_, i) => (i === 0 ? 1 : 0));
  for (let at = 0, used = 0; at < gates.length; at += 3) {
    const [bit, target] = [gates[at + 1], gates[at + 2]].map((wire) => 1 << (qubits - 1 - wire));
    const half = gates[at] === 0 ? angles[used++] / 2 : 0;
    const rotated = (x, i) =>
      Math.cos(half) * x + (i & bit ? 1 : -1) * Math.sin(half) * psi[i ^ bit];
    psi = psi.map(gates[at] === 0 ? rotated : (x, i) => (i & bit ? psi[i ^ target] : x));
  }
  return psi;
}

test("encodes by the FRQI formula, and decodes to the same pixels", () => {
  const { pixels } = slope();
  const rows = qixel.encode(slope(), { order: "rows" });
  const part = (f) => Array.from(pixels, (x) => f((Math.PI * x) / 510) / 8);
  assertClose(rows.amplitudes, [...part(Math.cos), ...part(Math.sin)], 1e-15);
  assert.deepEqual(qixel.decode(state), slope());
  assert.deepEqual(qixel.decode(qixel.encode(slope(), { patches: 4 })), slope());

  const { address, addressBits, angles } = qixel.inspectPixel(state, 0b101, 0b011);
  assert.deepEqual([address, addressBits], [0b100111, 6]);
  assertClose(angles, [(Math.PI * pixels[5 * 8 + 3]) / 510], 1e-5);
});

test("takes a canvas's RGBA, and tells grey from colour", () => {
  const canvas = (rgba) => ({ width: 1, height: 1, data: Uint8ClampedArray.from(rgba) });
  assert.deepEqual([...qixel.prepare(canvas([9, 9, 9, 255]), { size: 2 }).pixels], [9, 9, 9, 9]);
  assert.equal(qixel.encode(canvas([200, 9, 9, 255])).amplitudes.length, 2 ** 13);
  assert.equal(qixel.encode(canvas([200, 9, 9, 255]), { colour: false }).encoding.channels, 1);
});

test("reports the fidelity of the circuit that it returns", () => {
  const fractions = [];
  const onProgress = ({ fraction }) => fractions.push(fraction);
  const result = qixel.compile(state, { depth: 2, onProgress });
  for (const { circuit, fidelity } of [result, ...result.curve]) {
    const psi = simulateByHand(circuit);
    assertClose(qixel.simulate(circuit).amplitudes, psi, 1e-12);
    const overlap = psi.reduce((sum, x, i) => sum + x * state.amplitudes[i], 0);
    assertClose(fidelity, overlap ** 2, 1e-12);
  }
  assert.ok(result.fidelity > 0.999 && result.cnots <= 24);
  assert.equal(fractions.at(-1), 1);
  assert.equal(result.noCnotFidelity, result.curve[0].fidelity);

  const { circuit } = result;
  const whole = qixel.simulate(circuit, { blocks: qixel.blocks(circuit).length });
  assertClose(whole.amplitudes, simulateByHand(circuit), 1e-12);
  assert.equal(qixel.simulate(circuit, { blocks: 0 }).amplitudes[0], 1);
  const imported = qixel.simulateQasm(qixel.exportCircuit(circuit, "qasm2"));
  assertClose(imported.amplitudes, whole.amplitudes, 1e-12);
  assert.match(qixel.exportCircuit(circuit, "svg"), /<svg/);
});

test("runs OpenQASM, and never drops a state's imaginary part", () => {
  const program = (gates) => `OPENQASM 2.0; include "qelib1.inc"; qreg q[2]; ${gates}`;
  const phased = qixel.simulateQasm(program("y q[0];"));
  assertClose(phased.imaginary, [0, 0, 1, 0], 1e-15);
  assert.deepEqual(qixel.measure(phased, { shots: 9 }), Uint32Array.of(0, 0, 9, 0));
  assert.deepEqual(qixel.measureQasm(program("x q[1];"), { shots: 9 }), Uint32Array.of(0, 9, 0, 0));
  assert.throws(() => qixel.compile(qixel.simulateQasm(program("h q[0]; s q[0];"))), /state: /);
  assert.match(qixel.convertQasm(program("h q[0];"), "qasm3"), /^OPENQASM 3/m);
});

test("a job gives what one call does, and is gone once disposed of", () => {
  const job = qixel.startCompile(state, { depth: 2 });
  while (job.step());
  assert.deepEqual(job.result(), qixel.compile(state, { depth: 2 }));
  job.dispose();
  assert.throws(() => job.step(), /disposed/);
});

test("analyses entanglement", () => {
  const bell = { amplitudes: Float64Array.of(Math.SQRT1_2, 0, 0, Math.SQRT1_2) };
  assertClose(qixel.bondEntropies(bell), [1], 1e-12);
  assertClose(qixel.fidelity(bell, qixel.truncateBonds(bell, 1)), 0.5, 1e-12);
  assertClose(qixel.fidelity(bell, { amplitudes: Float64Array.of(3, 0, 0, 4) }), 0.98, 1e-12);
});

test("decodes shots, also as Qiskit keys them", () => {
  const counts = qixel.measure(state, { shots: 2_000_000, seed: 1 });
  const measured = qixel.decodeCounts(counts, state.encoding);
  assert.ok(qixel.compare(measured.picture, slope()).psnr > 40);
  assert.deepEqual(qixel.decodeCounts(qixel.qiskitCounts(counts), state.encoding), measured);
  assert.deepEqual(qixel.qiskitCounts(Uint32Array.of(0, 5, 0, 0)), { 10: 5 });
  const one = qixel.measure(state, { shots: 1 });
  assert.equal(qixel.decodeCounts(one, state.encoding).unseen.length, 63);
});

test("a set's circuits are those of its pictures, with or without patches", () => {
  for (const patches of [1, 4]) {
    const data = bars(qixel, 6, { patches });
    const set = qixel.compileSet(data, { depth: 1 });
    assertClose(qixel.fidelities(data, set), set.fidelities, 1e-12);
    const picked = subset(set, [5, 2]);
    assert.deepEqual(picked.classOf, Uint32Array.of(set.classOf[5], set.classOf[2]));
    assert.deepEqual(qixel.pictures(picked)[1], qixel.pictures(set)[2]);
    assert.deepEqual(qixel.circuitAt(picked, 0, patches - 1), qixel.circuitAt(set, 5, patches - 1));
    assert.equal(qixel.figuresCsv(set).trim().split("\n").length, 1 + 6 * patches);
  }
  const data = bars(qixel, 6);
  const alone = qixel.compile(qixel.stateAt(data, 3), { depth: 1 });
  assert.deepEqual(qixel.circuitAt(qixel.compileSet(data, { depth: 1 }), 3).circuit, alone.circuit);
});

for (const kind of ["vqc", "vqc-su4", "vqc-nonlinear", "svm", "mps", "mpo"]) {
  test(`${kind} learns, and predicts the same after a save`, async () => {
    const data = bars(qixel, 120);
    const options = kind === "svm" ? {} : { epochs: 10, batch: 8 };
    const { model, validation } = qixel.train(data, { model: kind, ...options });
    assert.ok(validation.accuracy >= 0.9, `accuracy ${validation.accuracy}`);
    const result = qixel.predict(model, data);
    assert.ok(result.evaluation.accuracy >= 0.9);
    assert.deepEqual(qixel.predict(await qixel.readModel(qixel.toNpz(model)), data), result);
    const [picture] = qixel.pictures(subset(data, [1]));
    assert.deepEqual(qixel.predict(model, picture).predictions, [result.predictions[1]]);
  });
}

test("training goes on from a model as if there had been no break", () => {
  const data = bars(qixel);
  const options = { depth: 1, epochs: 2, batch: 4, seed: 3 };
  const job = qixel.startTraining(data, options);
  while (job.progress().steps < 5) {
    job.step();
  }
  const resumed = qixel.train(data, { resume: job.result().model });
  job.dispose();
  assert.deepEqual(resumed, qixel.train(data, options));
  assert.match(qixel.exportModel(resumed.model, "qasm2"), /measure/);
  assert.match(qixel.exportModel(resumed.model, "header"), /constexpr/);
  assert.throws(() => qixel.train(data, { resume: resumed.model, depth: 2 }), /depth/);
});

test("the lite module handles one picture alike, and says what it lacks", async () => {
  const lite = await load({ wasm: new URL(import.meta.resolve("qixel/qixel-lite.wasm")) });
  const picture = lite.prepare(await lite.readImage(await lite.toPng(slope())), { size: 8 });
  const result = lite.compile(lite.encode(picture), { depth: 1 });
  assert.deepEqual(result, qixel.compile(state, { depth: 1 }));
  assert.match(lite.exportCircuit(result.circuit, "svg"), /<svg/);
  assert.throws(() => bars(lite), /needs qixel\.wasm/);
});

test("a model turns negatives back by itself, unless told not to match", () => {
  const data = bars(qixel);
  const negative = { ...data, pixels: data.pixels.map((value) => 255 - value) };
  const { model } = qixel.train(data, { epochs: 1 });
  const [plain, turned] = [data, negative].map((set) => qixel.predict(model, set));
  assert.deepEqual([plain.matched, turned.matched], [0, data.count]);
  assert.deepEqual(turned.scores, plain.scores);
  assert.equal(qixel.predict(model, negative, { match: false }).matched, 0);
  assert.deepEqual(qixel.predict(model, negative, { match: false, invert: true }), plain);
});

test("a photo is matched to a model before its crop, or cleaned without one", async () => {
  const { model } = qixel.train(bars(qixel), { model: "svm" });
  const pixels = Uint8Array.from({ length: 200 * 80 }, (_, at) =>
    Math.abs((at % 200) - 20) < 2 && Math.abs(at / 200 - 40) < 20 ? 40 : 190,
  );
  const photo = { width: 200, height: 80, channels: 1, pixels };
  const { predictions, matched, seen, notes } = qixel.predict(model, photo);
  assert.deepEqual([predictions, matched, seen.width], [["column"], 1, 8]);
  assert.match(notes[0], /redrew/);
  const read = await qixel.read(
    { name: "photo.png", bytes: await qixel.toPng(photo) },
    { forModel: model },
  );
  assert.deepEqual(read.pixels, seen.pixels);
  const clean = qixel.prepare(photo, { clean: true }).pixels;
  assert.ok(clean[0] === 0 && clean[16 * 32 + 16] > 200);
});

test("a table's model standardises new rows itself, and says if it is unfinished", () => {
  const table = (count) => {
    const labels = Array.from({ length: count }, (_, row) => row % 2);
    const rows = labels.flatMap((label, row) => [5000 + 900 * Math.sin(row + count), label / 100]);
    return qixel.dataSet(Float64Array.from(rows), { shape: [count, 2], as: "vectors", labels });
  };
  const { model } = qixel.train(table(40));
  assert.deepEqual([model.preparation, model.finished], ["standardised", true]);
  assert.equal(qixel.predict(model, table(9)).evaluation.accuracy, 1);

  const job = qixel.startTraining(table(40));
  job.step();
  assert.match(qixel.predict(job.result().model, table(9)).notes[0], /unfinished/);
  job.dispose();
});

test("cross-validation holds out each item once", () => {
  const { folds, accuracy } = qixel.crossValidate(bars(qixel, 30), { folds: 3, epochs: 1 });
  const heldOut = Uint32Array.from(folds.flatMap((fold) => [...fold.validationItems])).sort();
  assert.deepEqual([...heldOut], [...Array(30).keys()]);
  assertClose(accuracy, mean(folds.map((fold) => fold.validation.accuracy)), 1e-12);
});

test("a set's curve and entropies are the means of its items'", () => {
  const data = bars(qixel, 7);
  const states = [...data.classOf.keys()].map((item) => qixel.stateAt(data, item));
  const entropies = states.map((one) => qixel.bondEntropies(one));
  const means = entropies[0].map((_, bond) => mean(entropies.map((bits) => bits[bond])));
  assertClose(qixel.meanBondEntropies(data), means, 1e-9);

  const curves = states.map((one) => qixel.compile(one, { depth: 2 }).curve);
  const { curve } = qixel.compileSet(data, { depth: 2, curve: true });
  assert.ok(curve.length > 1);
  for (const { cnots, fidelity } of curve) {
    const within = curves.map((points) => points.findLast((point) => point.cnots <= cnots));
    assertClose(fidelity, mean(within.map((point) => point.fidelity)), 1e-5);
  }
});
