import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, toNpy, workspace } from './support.mjs';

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

test('damaged pictures refuse a set, or are left out with their labels', (t) => {
  const space = workspace(t);
  const png = readFileSync(join(root, 'assets/photos/digit.png'));
  const files = { '1.png': png.subarray(0, 99), '2.png': png, '3.jpg': 'Not found', '4.png': png };
  Object.entries(files).forEach(([name, bytes]) => space.write(name, bytes));
  space.write('labels.txt', 'label\na\nb\nc\nd\n');
  const words = ['info', ...Object.keys(files), '--labels', 'labels.txt'];
  space.badInput(/1\.png: .*truncated; .*give --skip-damaged/, ...words);
  const { stderr } = space.run(...words, '--skip-damaged');
  assert.match(stderr, /2 classes \(b, d\)\n.*left out 2 damaged pictures, starting with 1\.png/);
  space.badInput(/truncated\n/, 'info', '1.png', '--skip-damaged');
});

test('a class with a comma in its name is chosen in quotes', (t) => {
  const space = workspace(t);
  space.write('a.csv', 'x,y,label\n1.5,2,"a, b"\n3.5,1,a\n2.5,2,c\n');
  assert.match(space.run('info', 'a.csv', '--classes', '"a, b",c').stderr, /2 vectors.*\(a, b, c\)/);
  for (const list of ['"a', '"a"b', 'a,', '""']) {
    space.badUsage(/between commas/, 'info', 'a.csv', '--classes', list);
  }
});
