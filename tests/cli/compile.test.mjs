import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { assertClose, fromNpy, toNpy, workspace, writePictures } from './support.mjs';

const compile = 'compile pictures.npy --labels labels.npy --size 8 --effort fast -o set.npz'.split(
  ' ',
);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The fidelity of each circuit in set.npz with the same state of an .npy file. */
function fidelities(space, file) {
  space.ok('simulate', 'set.npz', '-o', 'simulated.npy');
  const [a, b] = [file, 'simulated.npy'].map((name) => fromNpy(space.read(name)));
  const size = a.shape.at(-1);
  const overlaps = new Array(a.values.length / size).fill(0);
  a.values.forEach((value, i) => (overlaps[Math.floor(i / size)] += value * b.values[i]));
  return overlaps.map((overlap) => overlap ** 2);
}

function pictureSpace(t, ...encodeWords) {
  const space = workspace(t);
  writePictures(space);
  space.ok('encode', 'pictures.npy', '--size', 8, '-o', 'exact.npy', ...encodeWords);
  return space;
}

test('the statistics are those of the circuits written', (t) => {
  const space = pictureSpace(t);
  const report = space.json(...compile, '--depth', 2, '--statistics', 'each.json');
  const each = JSON.parse(space.read('each.json'));
  const expected = fidelities(space, 'exact.npy');
  assert.deepEqual([report.count, report.qubits, report.exact_cnots], [6, 7, 64]);
  assert.ok(report.cnots <= 24 && report.mean_fidelity > 0.95);
  assertClose(report.mean_fidelity, mean(expected), 1e-12);
  assertClose(
    each.map((row) => row.fidelity),
    expected,
    1e-12,
  );
  assertClose(report.mean_psnr, mean(each.map((row) => row.psnr)), 1e-9);
  assertClose(report.class_fidelity[1], mean(expected.filter((_, i) => i % 2)), 1e-12);
  assert.deepEqual(report.worst, [...each].sort((a, b) => a.fidelity - b.fidelity).slice(0, 5));
  assert.deepEqual([...report.chain].sort(), [0, 1, 2, 3, 4, 5, 6]);

  space.ok('info', 'set.npz', '--figures', 'each.csv');
  const rows = String(space.read('each.csv'))
    .trim()
    .split(/\r?\n/)
    .map((row) => row.split(','));
  assert.deepEqual(rows[0], Object.keys(each[0]));
  assertClose(
    rows.slice(1).map((row) => Number(row[4])),
    expected,
    1e-8,
  );
  assert.equal(
    rows
      .slice(1)
      .map((row) => row[3])
      .join(''),
    '010101',
  );
});

test('the curve rises to the result, from what no CNOTs reach', (t) => {
  const space = pictureSpace(t);
  const { curve, no_cnot_fidelity, mean_fidelity } = space.json(...compile, '--curve', 'curve.csv');
  assert.ok(curve.length > 2);
  for (let i = 1; i < curve.length; i++) {
    assert.ok(curve[i].cnots > curve[i - 1].cnots);
    assert.ok(curve[i].mean_fidelity >= curve[i - 1].mean_fidelity);
  }
  assertClose(curve.at(-1).mean_fidelity, mean_fidelity, 1e-5);
  assertClose(curve[0].mean_fidelity, no_cnot_fidelity, 1e-12);
  const cells = String(space.read('curve.csv'))
    .trim()
    .split(/[,\s]+/)
    .slice(2)
    .map(Number);
  assertClose(cells, curve.flatMap(Object.values), 1e-8);

  const { stdout } = space.run(...compile, '--curve', 'curve.svg');
  assert.match(stdout, /mean PSNR .*\nmean fidelity .*with no CNOTs: 0\.\d+/);
  assert.equal(String(space.read('curve.svg')).match(/<circle/g).length, curve.length);
});

test('two outputs cannot be one file', (t) => {
  const space = pictureSpace(t);
  for (const option of ['--figures', '--statistics', '--curve']) {
    const { status, stderr } = space.run(...compile, option, './set.npz');
    assert.equal(status, 2);
    assert.match(stderr, /name the same file/);
  }
  assert.ok(!existsSync(space.path('set.npz')));
});

test('a noisier device gets fewer CNOTs, and those are written', (t) => {
  const space = pictureSpace(t);
  const [quiet, noisy] = [0.0001, 0.1].map((error) => {
    space.write('device.json', JSON.stringify({ two_qubit_error: error }));
    const report = space.json(...compile, '--device', 'device.json');
    assert.equal(report.cnots, report.device.cnots);
    return report.device;
  });
  assert.ok(noisy.cnots < quiet.cnots && noisy.psnr < quiet.psnr);
});

test('every option reaches the compiler', (t) => {
  const space = pictureSpace(t);
  const results = new Set();
  const options = [
    '--seed 0',
    '--layout paper',
    '--layout staircase',
    '--gates sparse',
    '--connectivity all',
    '--cnots 9',
    '--chain 6,0,5,1,4,2,3',
    '--no-shared-layout --depth 2',
    '--psnr 20',
  ];
  for (const words of options) {
    const report = space.json(...compile, ...words.split(' '));
    assertClose(report.mean_fidelity, mean(fidelities(space, 'exact.npy')), 1e-12);
    assert.ok(words !== '--cnots 9' || report.cnots <= 9);
    results.add(report.mean_fidelity);
  }
  assert.equal(results.size, options.length);
});

test('threads do not change a byte', (t) => {
  const space = pictureSpace(t);
  const [one, four] = [1, 4].map((threads) => {
    space.ok(...compile, '--threads', threads);
    return space.read('set.npz');
  });
  assert.ok(one.equals(four));
});

test('patches get a circuit each', (t) => {
  const space = pictureSpace(t, '--patches', 4);
  const report = space.json(...compile, '--patches', 4, '--depth', 1, '--statistics', 'each.json');
  const each = JSON.parse(space.read('each.json'));
  assert.deepEqual([report.count, report.qubits, each[7].index, each[7].patch], [6, 5, 1, 3]);
  assertClose(
    each.map((row) => row.fidelity),
    fidelities(space, 'exact.npy'),
    1e-12,
  );
});

test('a fidelity is reached, and an exact fit counts as 1', (t) => {
  const space = pictureSpace(t);
  assert.equal(space.json(...compile, '--fidelity', 0.99).unreached, 0);
  assert.ok(Math.min(...fidelities(space, 'exact.npy')) >= 0.99);

  const noise = Float64Array.from({ length: 32 }, (_, i) => Math.sin(i * i + 1));
  space.write('noise.npy', toNpy(noise.map((value) => value / Math.hypot(...noise))));
  const { status, stdout, stderr } = space.run(
    ...'compile noise.npy --fidelity 1 --effort fast -o set.npz --json'.split(' '),
  );
  const report = JSON.parse(stdout);
  assert.deepEqual([status, report.unreached, report.mean_psnr], [0, 0, null]);
  assert.doesNotMatch(stderr, /not reached/);
  assertClose(report.mean_fidelity, fidelities(space, 'noise.npy')[0], 1e-12);
});
