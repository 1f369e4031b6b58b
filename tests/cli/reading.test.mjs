import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toNpy, workspace } from './support.mjs';

test('a command says in one line what it took its input for', (t) => {
  const space = workspace(t);
  space.write('wine.csv', 'ash,hue,proline,target\n2.5,0.1,1065,a\n3,0.25,735,b\n');
  const line = '2 vectors of 3 features, values 0.1 to 1065, as states of 2 qubits; 2 classes (a, b)';
  const { stdout, stderr } = space.run('encode', 'wine.csv', '-o', 'states.npy', '--json');
  assert.equal(stderr, `qixel: read ${line}\n`);
  assert.deepEqual(JSON.parse(stdout).read, [line]);
});

test('each answer to a question gives its own reading', (t) => {
  const space = workspace(t);
  space.write('a.npy', toNpy(new Uint8Array(128).fill(99), [8, 8, 2]));
  const answers = [...space.run('info', 'a.npy').stderr.matchAll(/(--[a-z-]+) (\S+)/g)];
  const counts = answers.map(([, name, value]) => space.json('info', 'a.npy', name, value).count);
  assert.deepEqual(counts, [1, 2, 8]);
});

test('training refuses to test on its own data', (t) => {
  const space = workspace(t);
  space.write('a.csv', 'a,b,label\n' + Array.from({ length: 20 }, (_, i) => `${i}.5,1,${i % 2}\n`).join(''));
  space.badInput(/same items as the training/, 'train', 'a.csv', '--test', 'a.csv', '-o', 'm.npz');
});

test('an all-black picture has no amplitude state, and is named', (t) => {
  const space = workspace(t);
  space.write('a.npy', toNpy(new Uint8Array(50).fill(99, 0, 25), [2, 5, 5]));
  space.badInput(/item 1 is all black/, 'encode', 'a.npy', '--encoding', 'amplitude', '-o', 's.npy');
});
