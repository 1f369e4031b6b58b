// Model files of format version 1 must always give the scores that they gave when written.
// With QIXEL_WRITE_FIXTURES set, this writes the files of a kind that has none yet.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { assertClose, root, workspace, writePictures } from './support.mjs';

const kinds = {
  vqc: ['--depth', 2],
  'vqc-su4': ['--depth', 2],
  'vqc-nonlinear': ['--depth', 1],
  svm: [],
  mps: ['--bond', 2],
  mpo: ['--bond', 2],
};

function numbersIn(path) {
  const [, ...rows] = readFileSync(path, 'utf8').trim().split(/\r?\n/);
  return rows.flatMap((row) => row.split(',').map(Number));
}

for (const [kind, options] of Object.entries(kinds)) {
  test(`a version 1 ${kind} model still gives its scores`, (t) => {
    const space = workspace(t);
    writePictures(space, { count: 30, classes: 3 });
    const [model, scores] = ['npz', 'csv'].map((ending) =>
      join(root, 'tests/fixtures/learn', `${kind}-v1.${ending}`),
    );
    const data = ['pictures.npy', '--labels', 'labels.npy'];
    const predict = ['predict', model, ...data, '--limit', 6, '-o'];
    if (process.env.QIXEL_WRITE_FIXTURES && !existsSync(model)) {
      space.ok('train', ...data, '--size', 8, '--model', kind, ...options, '-o', model);
      space.ok(...predict, scores);
    }
    assert.equal(space.json(...predict, 'found.csv').accuracy, 1);
    assertClose(numbersIn(space.path('found.csv')), numbersIn(scores), 2e-3);
  });
}

test('a version 1 model resumes', (t) => {
  const space = workspace(t);
  writePictures(space, { count: 30, classes: 3 });
  const resume = ['--resume', join(root, 'tests/fixtures/learn/vqc-v1.npz'), '--epochs', 22];
  const report = space.json(
    'train',
    'pictures.npy',
    '--labels',
    'labels.npy',
    ...resume,
    '-o',
    'm.npz',
  );
  assert.equal(report.curve.length, 22);
});
