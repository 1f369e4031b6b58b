// Runs a plan of in_js.py on the WebAssembly back ends of TensorFlow.js and jax-js. It prints each
// one's seconds as JSON, and leaves its results in a file of its name.
// Usage: fused.mjs FOLDER, which holds job.json and the job's arrays of single-precision numbers
import { readFileSync, writeFileSync } from "node:fs";

import { bestTime, require } from "./peer.mjs";

const folder = process.argv[2];
const job = JSON.parse(readFileSync(`${folder}/job.json`, "utf8"));
const gates = job.steps.slice(0, -1);
const last = job.steps.at(-1);
const numbers = (name) =>
  new Float32Array(new Uint8Array(readFileSync(`${folder}/${name}`)).buffer);

const tf = require("@tensorflow/tfjs-core");
require("@tensorflow/tfjs-backend-wasm");
tf.enableProdMode();
await tf.setBackend("wasm");

const move = (state, { shape, order }) =>
  order.length === 1 ? state : tf.transpose(tf.reshape(state, shape), order);
const moveBack = (state, { shape, order }) =>
  move(state, { shape: order.map((i) => shape[i]), order: order.map((_, i) => order.indexOf(i)) });
const asRows = (state, length) => tf.reshape(state, [-1, length]);

const block = new Float64Array(16);
const spare = new Float64Array(16);

function rotate(angle, stride) {
  const cosine = Math.cos(angle / 2);
  const sine = Math.sin(angle / 2);
  for (let i = 0; i < 16; i++) {
    if (i & stride) continue;
    const zero = block[i];
    block[i] = cosine * zero - sine * block[i + stride];
    block[i + stride] = sine * zero + cosine * block[i + stride];
  }
}

// Leaves an So4Block's matrix in `block`.
function multiplyOut({ angles: indices, cnots }, angles) {
  for (let i = 0; i < 16; i++) block[i] = i % 5 === 0 ? 1 : 0;
  for (let layer = 0; layer < 3; layer++) {
    if (indices[layer][0] >= 0) rotate(angles[indices[layer][0]], 8);
    if (indices[layer][1] >= 0) rotate(angles[indices[layer][1]], 4);
    if (layer >= cnots.length) continue;
    spare.set(block);
    for (let i = 0; i < 16; i++) block[i] = spare[4 * cnots[layer][i >> 2] + (i & 3)];
  }
}

// A gate's transposed matrix for each circuit. Plain loops beat either library at this size.
function matricesOf({ rows, columns, blocks }, circuits) {
  const size = rows * columns.length;
  const m = new Float32Array(circuits.length * size);
  circuits.forEach((angles, circuit) => {
    columns.forEach((column, i) => (m[circuit * size + i * rows + column] = 1));
    for (const own of blocks) {
      multiplyOut(own, angles);
      const s = own.stride;
      for (let i = circuit * size; i < (circuit + 1) * size; i = ((i | (3 * s)) + 1) & ~(3 * s)) {
        const a = m[i];
        const b = m[i + s];
        const c = m[i + 2 * s];
        const d = m[i + 3 * s];
        for (let k = 0; k < 16; k += 4) {
          m[i + (k >> 2) * s] =
            block[k] * a + block[k + 1] * b + block[k + 2] * c + block[k + 3] * d;
        }
      }
    }
  });
  return m;
}

// TensorFlow.js has its fast product only for single matrices, so it takes a circuit at a time.
async function simulations() {
  const angles = numbers("angles");
  const each = angles.length / job.count;
  const circuits = Array.from({ length: job.count }, (_, i) =>
    angles.subarray(i * each, (i + 1) * each),
  );
  const simulateOne = (circuit) => {
    let state = tf.ones([1]);
    for (const gate of gates) {
      const matrix = tf.tensor(matricesOf(gate, [circuit]), [gate.columns.length, gate.rows]);
      state = tf.matMul(asRows(move(state, gate), gate.columns.length), matrix);
    }
    return move(state, last).dataSync();
  };

  const { init, jit, numpy: np } = require("@jax-js/jax");
  await init("wasm");
  const simulateAll = jit((matrices) => {
    let state = np.ones([job.count]);
    gates.forEach(({ shape, order, columns }, i) => {
      const moved = state.reshape(shape).transpose(order);
      state = np.matmul(moved.reshape([job.count, -1, columns.length]), matrices[i]);
    });
    return state.reshape(last.shape).transpose(last.order);
  });
  const stackOf = (gate) =>
    np.array(matricesOf(gate, circuits), { shape: [job.count, gate.columns.length, gate.rows] });
  return {
    "TensorFlow.js": () => circuits.map((circuit) => tf.tidy(() => simulateOne(circuit))),
    "jax-js": () => [simulateAll(gates.map(stackOf)).dataSync()],
  };
}

// Adds an item's share to `sums`, and turns its state into the derivative by that state.
function readOut(state, label, weights, bias, sums) {
  const outcomes = last.rows;
  const probabilities = new Float64Array(outcomes);
  for (let i = 0; i < state.length; i++) probabilities[i & (outcomes - 1)] += state[i] * state[i];
  const odds = Array.from(bias, (start, k) =>
    Math.exp(probabilities.reduce((sum, p, i) => sum + p * weights[k * outcomes + i], start)),
  );
  const total = odds.reduce((a, b) => a + b);
  const factors = new Float64Array(outcomes);
  sums.loss[0] -= Math.log(odds[label] / total) / job.labels.length;
  odds.forEach((odd, k) => {
    const slope = (odd / total - (k === label ? 1 : 0)) / job.labels.length;
    sums.bias[k] += slope;
    for (let i = 0; i < outcomes; i++) {
      sums.weights[k * outcomes + i] += slope * probabilities[i];
      factors[i] += 2 * slope * weights[k * outcomes + i];
    }
  });
  for (let i = 0; i < state.length; i++) state[i] *= factors[i & (outcomes - 1)];
}

// The way back is written out, since the library's own gradients would miss its fast product.
function training() {
  let entries = numbers("entries");
  const take = (count) => {
    const taken = entries.slice(0, count);
    entries = entries.subarray(count);
    return taken;
  };
  const matrices = gates.map(({ rows, columns }) =>
    tf.tensor(take(rows * columns.length), [rows, columns.length]),
  );
  const transposed = matrices.map((matrix) => tf.transpose(matrix));
  const [weights, bias] = [take(job.classes * last.rows), take(job.classes)];
  const pieces = tf.split(tf.tensor(numbers("states")), job.labels.length / job.piece);

  const gradientsOf = (state, labels, sums) => {
    const inputs = gates.map((gate, i) => {
      const input = asRows(move(state, gate), gate.columns.length);
      state = tf.matMul(input, transposed[i]);
      return input;
    });
    const values = move(state, last).dataSync();
    const size = values.length / job.piece;
    labels.forEach((label, i) =>
      readOut(values.subarray(i * size, (i + 1) * size), label, weights, bias, sums),
    );
    let cotangent = moveBack(tf.tensor(values), last);
    const gradients = [];
    for (let i = gates.length - 1; i >= 0; i--) {
      cotangent = asRows(cotangent, gates[i].rows);
      gradients[i] = tf.matMul(tf.transpose(cotangent), inputs[i]).dataSync();
      if (i > 0) cotangent = moveBack(tf.matMul(cotangent, matrices[i]), gates[i]);
    }
    return gradients;
  };
  const step = () => {
    const zeros = (length) => new Float32Array(length);
    const sums = { loss: zeros(1), weights: zeros(weights.length), bias: zeros(bias.length) };
    const byGate = matrices.map((matrix) => zeros(matrix.size));
    pieces.forEach((piece, i) => {
      const labels = job.labels.slice(i * job.piece, (i + 1) * job.piece);
      tf.tidy(() => gradientsOf(piece, labels, sums)).forEach((gradient, gate) => {
        for (let k = 0; k < gradient.length; k++) byGate[gate][k] += gradient[k];
      });
    });
    return [sums.loss, ...byGate, sums.weights, sums.bias];
  };
  return { "TensorFlow.js": step };
}

const times = {};
for (const [peer, work] of Object.entries(job.labels ? training() : await simulations())) {
  const parts = work().map((part) => Buffer.from(part.buffer, part.byteOffset, part.byteLength));
  writeFileSync(`${folder}/${peer}`, Buffer.concat(parts));
  times[peer] = await bestTime(work);
}
console.log(JSON.stringify(times));
