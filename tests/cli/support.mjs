// What every command-line test shares: running the program, scratch folders and small inputs.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const program = resolve(process.env.QIXEL ?? join(root, 'build/native/bin/qixel'));

/** Options for a test that reads `testData`; it is skipped when there is none. */
export const needsTestData = { skip: !process.env.QIXEL_TEST_DATA && 'QIXEL_TEST_DATA is not set' };
export const testData = (name) => resolve(process.env.QIXEL_TEST_DATA, name);

/** A fresh folder, removed after the test `t`, in which the program runs. */
export function workspace(t) {
  const folder = mkdtempSync(join(tmpdir(), 'qixel-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => resolve(folder, name);

  /** Gives { status, signal, stdout, stderr }. */
  const run = (...words) =>
    spawnSync(program, words.map(String), { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28 });

  /** Expects success, and gives the standard output. */
  function ok(...words) {
    const { status, stdout, stderr } = run(...words);
    assert.equal(status, 0, `qixel ${words.join(' ')}: ${stderr}`);
    return stdout;
  }

  const failsWith =
    (expected) =>
    (pattern, ...words) => {
      const { status, stdout, stderr } = run(...words);
      assert.equal(status, expected, `qixel ${words.join(' ')}: ${stderr}`);
      assert.match(stderr, /^(qixel: read .*\n)*qixel: .*\n$/);
      assert.match(stderr, pattern);
      assert.equal(stdout, '');
    };

  return {
    folder,
    path,
    run,
    ok,
    /** Expects success with --json, and gives the object. */
    json: (...words) => JSON.parse(ok(...words, '--json')),
    /** (pattern, ...words): expects status 1 and one line that matches. */
    badInput: failsWith(1),
    /** (pattern, ...words): expects status 2 and one line that matches. */
    badUsage: failsWith(2),
    read: (name) => readFileSync(path(name)),
    write: (name, contents) => writeFileSync(path(name), contents),
  };
}

const npyTypes = {
  '|u1': Uint8Array,
  '<i4': Int32Array,
  '<u4': Uint32Array,
  '<i8': BigInt64Array,
  '<f4': Float32Array,
  '<f8': Float64Array,
};

/** The bytes of an .npy file that holds a typed array. */
export function toNpy(values, shape = [values.length]) {
  const type = Object.keys(npyTypes).find((name) => values instanceof npyTypes[name]);
  const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape.join(', ')},), }`;
  const start = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, 'latin1');
  return Buffer.concat([start, Buffer.from(values.buffer, values.byteOffset, values.byteLength)]);
}

/** Gives { shape, values } from the bytes of an .npy file. */
export function fromNpy(bytes) {
  const start = 10 + bytes.readUInt16LE(8);
  const header = bytes.toString('latin1', 10, start);
  const shape = (/'shape': \((.*?)\)/.exec(header)[1].match(/\d+/g) ?? []).map(Number);
  const Values = npyTypes[/'descr': '(.*?)'/.exec(header)[1]];
  return { shape, values: new Values(Uint8Array.from(bytes.subarray(start)).buffer) };
}

/**
 * Writes grey pictures to pictures.npy and their labels to labels.npy, and gives the pixels.
 * Picture i is a soft spot whose place depends on its label, i % classes, and a little on i.
 */
export function writePictures(space, { count = 6, side = 8, classes = 2 } = {}) {
  const labels = Uint8Array.from({ length: count }, (_, item) => item % classes);
  const pixels = Uint8Array.from({ length: count * side * side }, (_, index) => {
    const item = Math.floor(index / side ** 2);
    const angle = (2 * Math.PI * (labels[item] + 0.1 * Math.sin(item))) / classes + 0.4;
    const x = (index % side) / side - 0.5 - 0.25 * Math.cos(angle);
    const y = (Math.floor(index / side) % side) / side - 0.5 - 0.25 * Math.sin(angle);
    return 255 * Math.exp(-20 * (x * x + y * y));
  });
  space.write('pictures.npy', toNpy(pixels, [count, side, side]));
  space.write('labels.npy', toNpy(labels));
  return pixels;
}

/** Asserts that two numbers, or two lists of numbers, agree within a tolerance. */
export function assertClose(actual, expected, tolerance) {
  const [a, b] = [actual, expected].map((value) => (typeof value === 'number' ? [value] : value));
  assert.equal(a.length, b.length);
  for (let i = 0; i < a.length; i++) {
    assert.ok(Math.abs(a[i] - b[i]) <= tolerance, `entry ${i} is ${a[i]}, not ${b[i]}`);
  }
}
