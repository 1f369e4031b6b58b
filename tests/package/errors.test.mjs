import assert from "node:assert/strict";
import { test } from "node:test";
import { createPool, load, subset } from "qixel";

import { bars, slope } from "./support.mjs";

const qixel = await load();
const picture = slope();
const state = qixel.encode(picture);
const data = bars(qixel, 8);
const compiled = qixel.compile(state, { depth: 1 });
const { circuit } = compiled;
const { model } = qixel.train(bars(qixel), { epochs: 1 });

const mistakes = [
  [/^image must be a picture, not a string/, () => qixel.encode("cat.png")],
  [/^image\.pixels must hold .* 72 values, not 64/, () => qixel.encode({ ...picture, width: 9 })],
  [/^image\.pixels must be a Uint8Array/, () => qixel.prepare({ ...picture, pixels: [1] })],
  [/^options: size must be a power of two/, () => qixel.prepare(picture, { size: 28 })],
  [/^options\.colour must be true or false/, () => qixel.prepare(picture, { colour: 1 })],
  [/^options\.dept is not one of: depth/, () => qixel.compile(state, { dept: 2 })],
  [/^options\.depth must be a whole number.*1\.5/, () => qixel.compile(state, { depth: 1.5 })],
  [/^options\.depth must be .*a string/, () => qixel.compile(state, { depth: "4" })],
  [/^options.*depth/, () => qixel.compile(state, { depth: 1e9 })],
  [/^options.*fidelity/, () => qixel.compile(state, { fidelity: 2 })],
  [/options\.effort.*normal/, () => qixel.compile(state, { effort: "slow" })],
  [/^options\.seed/, () => qixel.compile(state, { seed: -1 })],
  [/^options\.signal/, () => qixel.compile(state, { signal: true })],
  [/^options must be an object/, () => qixel.compile(state, 4)],
  [/^state\.amplitudes must hold 2\^n/, () => qixel.compile({ amplitudes: new Float64Array(3) })],
  [
    /^state\.amplitudes must be finite/,
    () => qixel.measure({ amplitudes: Float64Array.of(NaN, 1) }),
  ],
  [/^state\.encoding/, () => qixel.decode({ amplitudes: state.amplitudes })],
  [/^row must be a whole number from 0 to 7, not 8/, () => qixel.inspectPixel(state, 8, 0)],
  [/^chain: /, () => qixel.bondEntropies(state, Uint8Array.of(0, 0))],
  [/^circuit: /, () => qixel.simulate({ ...circuit, angles: circuit.angles.subarray(1) })],
  [/^circuit: /, () => qixel.simulate({ ...circuit, qubits: 2 })],
  [/^data must be a data set, not a picture$/, () => qixel.train(picture)],
  [/^data must be a data set or a picture, not a circuit$/, () => qixel.predict(model, circuit)],
  [/^circuit must be a circuit, not a result with a \.circuit$/, () => qixel.simulate(compiled)],
  [/^state must be a state, not a Promise$/, () => qixel.decode(Promise.resolve(state))],
  [/^data: /, () => qixel.states({ ...data, classOf: Uint32Array.of(7) })],
  [/^model must be a model/, () => qixel.predict({}, data)],
  [/^options\.shape/, () => qixel.dataSet(picture.pixels, { shape: [2, 8, 8] })],
  [/^items must be indices below 8/, () => subset(data, [8])],
  [/^index must be/, () => qixel.stateAt(data, -1)],
  [/line 2/, () => qixel.simulateQasm("OPENQASM 2.0;\nqreg q[67];")],
];

test("a mistake throws an Error that names the argument", async () => {
  for (const [message, make] of mistakes) {
    assert.throws(make, { name: "Error", message });
  }
  await assert.rejects(qixel.read(7), /files must be/);
  await assert.rejects(createPool({ threads: 0 }), /options\.threads/);
  await assert.rejects(load({ wasm: 7 }), /options\.wasm/);
});

test("10,000 good and 10,000 failing calls leave the heap and the stack as they were", () => {
  const round = (index) => {
    assert.equal(qixel.decode(qixel.simulate(circuit)).width, 8);
    assert.throws(mistakes[index % mistakes.length][1], Error);
  };
  mistakes.forEach((_, index) => round(index));
  const before = qixel.memory();
  for (let index = 0; index < 10_000; index += 1) {
    round(index);
  }
  assert.deepEqual(qixel.memory(), before);
});

test("a callback that throws, or an abort, frees the job", () => {
  const before = qixel.memory();
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: () => stop.abort() };
  assert.throws(() => qixel.compile(state, options), { name: "AbortError" });
  assert.throws(() => qixel.compile(state, { onProgress: () => assert.fail("mine") }), /mine/);
  assert.deepEqual(qixel.memory(), before);
});

test("a direct call refuses a callback that it cannot wait for", () => {
  const full = () => Promise.reject(new Error("the disk is full"));
  assert.throws(() => qixel.compileSet(data, { depth: 1, onPart: full }), /onPart is async/);
  assert.throws(() => qixel.train(bars(qixel), { onProgress: full }), /onProgress is async/);
});

test("results outlive a growth of memory, and running out of it is an Error", () => {
  const kept = qixel.encode(picture);
  const before = qixel.memory().reserved;
  qixel.encode(picture, { size: 1024, colour: true });
  assert.ok(qixel.memory().reserved > before);
  assert.deepEqual(qixel.decode(kept), picture);

  const large = bars(qixel, 40, { size: 1024, colour: true });
  assert.throws(() => qixel.states(large), /out of memory/);
  assert.deepEqual(qixel.encode(picture), kept);
});
