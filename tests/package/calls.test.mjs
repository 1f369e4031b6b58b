// Every call once: its results have their declared types, and it names a wrong kind of argument.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createPool, load, subset } from "qixel";

import { declaredType, departures, memberType, progressType, resultType } from "./declared.mjs";
import { bars, slope } from "./support.mjs";

const qixel = await load();
const pool = await createPool({ threads: 1 });
after(() => pool.close());

const quick = { depth: 1, effort: "fast" };
const picture = slope();
const state = qixel.encode(picture);
const { circuit, curve } = qixel.compile(state, quick);
const counts = qixel.measure(state);
const qasm = qixel.exportCircuit(circuit, "qasm2");
const data = bars(qixel, 20);
const set = qixel.compileSet(data, quick);
const shard = { index: 1, count: 1 };
const { model } = qixel.train(data, { epochs: 1 });

/** Each call's arguments; several lists where its result has several forms. */
const samples = {
  version: [[]],
  memory: [[]],
  prepare: [[picture, { size: 4 }]],
  encode: [[picture, { size: 4 }]],
  encodeVector: [[[1, 2, 3]]],
  csv: [[[["a", 1]]]],
  decode: [[state]],
  compare: [[picture, picture]],
  inspectPixel: [[state, 1, 2]],
  fidelity: [[state, state]],
  pictureChain: [[state.encoding]],
  bondEntropies: [[state, circuit.chain]],
  truncateBonds: [[state, 2, circuit.chain]],
  measure: [[state, { shots: 10 }]],
  qiskitCounts: [[counts]],
  decodeCounts: [[counts, state.encoding]],
  compile: [
    [state, quick],
    [{ amplitudes: Float64Array.of(1, 2, 3, 4) }, quick],
  ],
  startCompile: [[state, quick]],
  fidelityCurveSvg: [[curve]],
  simulate: [[circuit, { blocks: 1 }]],
  blocks: [[circuit]],
  exportCircuit: [[circuit, "svg"]],
  simulateQasm: [[qasm], ['OPENQASM 2.0; include "qelib1.inc"; qreg q[1]; rx(1) q[0];']],
  measureQasm: [[qasm, { shots: 10 }]],
  convertQasm: [[qasm, "qasm3"]],
  dataSet: [[picture.pixels, { shape: [1, 8, 8] }]],
  select: [[data, { limit: 1 }]],
  states: [[data]],
  stateAt: [[set, 0]],
  pictures: [[set]],
  contactSheet: [[data, { columns: 2 }]],
  vectors: [[qixel.dataSet(Float64Array.of(1, 2, 3), { shape: [1, 3], as: "vectors" })]],
  measureCircuits: [[set, { shots: 10 }]],
  countsJson: [[set, { shots: 10 }]],
  decodeCountsFile: [[qixel.countsJson(circuit), {}]],
  exportSet: [
    [set, { model }],
    [circuit, { device: "trapped-ion", measure: true }],
  ],
  loadingCircuits: [[model, subset(data, [0])]],
  describeDevice: [["superconducting", { noise: 2 }]],
  tryOnDevice: [[circuit, "superconducting", { shots: 10 }]],
  circuitAt: [[set, 0, 0]],
  compileSet: [
    [data, { ...quick, curve: true }],
    [data, { ...quick, shard }],
  ],
  planCompile: [
    [data, quick],
    [data, { ...quick, shard, device: "superconducting" }],
  ],
  statisticsCsv: [[set]],
  jobDigest: [[data, quick]],
  shardOf: [[data, shard]],
  merge: [[[set, set]]],
  summarize: [[set]],
  meanBondEntropies: [[data, circuit.chain]],
  fidelities: [[data, set]],
  figuresCsv: [[set]],
  train: [
    [data, { epochs: 1 }],
    [set, { model: "svm" }],
  ],
  startTraining: [[data, { epochs: 1 }]],
  crossValidate: [[data, { folds: 2, epochs: 1 }]],
  predict: [
    [model, data, {}],
    [model, picture, {}],
  ],
  exportModel: [[model, "qasm2", subset(set, [0])]],
  predictionsCsv: [[model, data, qixel.predict(model, data)]],
  predictCounts: [
    [model, qixel.countsJson(qixel.exportModel(model, "qasm2", subset(set, [0]))), {}],
  ],
  refit: [[model, data, { device: "superconducting", shots: 100 }]],
  curveCsv: [[model]],
  curveSvg: [[model]],
  read: [
    [qixel.toNpz(data), {}],
    [qixel.toNpz(set), {}],
  ],
  readImage: [[await qixel.toPng(picture)]],
  readModel: [[qixel.toNpz(model)]],
  mergeShards: [[[qixel.toNpz(qixel.compileSet(data, { ...quick, shard }))]]],
  fileKind: [[qixel.toNpz(model)]],
  toNpz: [[set]],
  toNpy: [[state.amplitudes, [2, 64]]],
  toHdf5: [[set, { originals: data }]],
  toPng: [[picture]],
};

test("every call's result and progress have their declared types", async () => {
  assert.deepEqual(Object.keys(samples).sort(), Object.keys(qixel).sort());
  const found = [];
  const check = (...args) => void found.push(...departures(...args));
  for (const [name, lists] of Object.entries(samples)) {
    const call = memberType(declaredType("Qixel"), name);
    const progress = progressType(call);
    const onProgress = (value) => check(value, progress, `${name}'s progress`);
    for (const args of lists) {
      const result = await qixel[name](
        ...(progress ? [...args.slice(0, -1), { ...args.at(-1), onProgress }] : args),
      );
      check(result, resultType(call), name);
      if (result.step) {
        while (result.step());
        for (const part of ["progress", "result"]) {
          check(
            result[part](),
            resultType(memberType(resultType(call), part)),
            `${name}'s ${part}`,
          );
        }
        result.dispose();
      }
    }
  }
  assert.deepEqual([...new Set(found)], []);
});

test("the check of types notices a wrong, a missing and an undeclared member", () => {
  const { qubits, ...rest } = circuit;
  const wrong = { ...rest, angles: [...circuit.angles], wires: qubits };
  assert.equal(departures(wrong, declaredType("Circuit"), "circuit").length, 3);
});

test("every argument of every call says what it must be and what came", async () => {
  const unclear = [];
  for (const [name, [args]] of Object.entries(samples)) {
    for (const [at, right] of args.entries()) {
      const [wrong, kind] = right === state ? [circuit, "a circuit"] : [state, "a state"];
      const given = args.map((arg, index) => (index === at ? wrong : arg));
      for (const api of name in pool ? [qixel, pool] : [qixel]) {
        const message = await (async () => api[name](...given))().then(() => "no error", String);
        if (!new RegExp(`^Error: \\w+ must be .+, not ${kind}$`).test(message)) {
          unclear.push(`${name}, argument ${at + 1}: ${message}`);
        }
      }
    }
  }
  assert.deepEqual([...new Set(unclear)], []);
});
