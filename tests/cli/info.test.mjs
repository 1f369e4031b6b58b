import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, toNpy, workspace, writePictures } from './support.mjs';

test('info describes pictures, and a circuit set as compile did', (t) => {
  const space = workspace(t);
  writePictures(space, { count: 5 });
  const data = ['pictures.npy', '--labels', 'labels.npy', '--size', 8];
  const pictures = space.json('info', ...data);
  assert.deepEqual([pictures.count, pictures.qubits, pictures.class_counts], [5, 7, [3, 2]]);
  space.badInput(/holds no circuits/, 'info', ...data, '--figures', 'each.csv');

  const compiled = space.json('compile', ...data, '--effort', 'fast', '-o', 'set.npz');
  const { kind, ...figures } = space.json('info', 'set.npz');
  assert.equal(kind, 'circuit set');
  assert.deepEqual({ ...compiled, ...figures, read: compiled.read }, compiled);
  const [worst] = compiled.worst;
  assert.equal(space.json('info', 'set.npz', '--index', worst.index).mean_fidelity, worst.fidelity);
  space.badInput(/set\.npz: .*--index must be below 5/, 'info', 'set.npz', '--index', 5);
});

test('entropy is the mean over the states', (t) => {
  const space = workspace(t);
  const states = new Float64Array(16);
  states[0] = states[6] = Math.SQRT1_2; // Wires 0 and 1 in a Bell state.
  states[8] = 1;
  space.write('states.npy', toNpy(states, [2, 8]));
  const { entropy } = space.json('info', 'states.npy', '--entropy');
  assert.deepEqual(entropy.chain, [0, 1, 2]);
  assertClose(entropy.bits, [0.5, 0], 1e-9);
});

test('info describes models, OpenQASM and counts', (t) => {
  const space = workspace(t);
  writePictures(space, { count: 20 });
  space.ok(...'train pictures.npy --labels labels.npy --size 8 --epochs 2 -o model.npz'.split(' '));
  const model = space.json('info', 'model.npz');
  assert.deepEqual([model.model, model.qubits, model.epochs], ['vqc', 7, 2]);
  assert.deepEqual(model.classes, ['0', '1']);
  space.badUsage(/not a data set/, 'info', 'model.npz', '--entropy');

  const header = 'OPENQASM 2.0;\ninclude "qelib1.inc";\nqreg q[3];\n';
  space.write('bell.qasm', `${header}ry(pi/2) q[0];\ncx q[0],q[1];\n`);
  const { qubits, cnots, rotations } = space.json('info', 'bell.qasm');
  assert.deepEqual([qubits, cnots, rotations], [3, 1, 1]);
  space.write('bad.qasm', `${header}reset q[0];\n`);
  space.badInput(/bad\.qasm: line 4/, 'info', 'bad.qasm');

  space.write('counts.json', '{"000": 7, "011": 9}');
  assert.deepEqual(space.json('info', 'counts.json'), { kind: 'json', qubits: 3, circuits: 1, outcomes: 2 });
});
