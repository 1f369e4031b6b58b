// Each model, with its defaults, must tell the ten bundled digits apart as well as it does today.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { root, workspace } from './support.mjs';

// The mean of the ten classes' accuracies, since half of the digits are zeros and ones. Each floor
// is up to a point below the worst of seeds 0 to 2, which leaves room for a processor's rounding.
const floors = {
  vqc: 0.89,
  'vqc-su4': 0.875,
  'vqc-nonlinear': 0.923,
  svm: 0.925,
  mps: 0.855,
  mpo: 0.912,
};

for (const [model, floor] of Object.entries(floors)) {
  test(`${model} reaches ${floor} on ten digits`, (t) => {
    const words = ['train', join(root, 'assets/mnist.npz'), '--size', 16, '--validation', 0.5];
    const each = workspace(t).json(...words, '--model', model).val_class_accuracy;
    const mean = each.reduce((sum, accuracy) => sum + accuracy) / 10;
    assert.ok(mean >= floor, `${mean}`);
  });
}
