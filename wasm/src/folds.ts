// Cross-validation, directly or on a pool: one training run for each fold.
import { splitControl } from "./job.js";
import type { FoldOptions } from "./options.js";
import type { CrossValidated, Trained } from "./values.js";

const MAX_FOLDS = 1000;

export function eachFold(all: FoldOptions) {
  const [control, options] = splitControl(all);
  const { folds } = options;
  if (!Number.isInteger(folds) || folds < 2 || folds > MAX_FOLDS) {
    throw new Error(`options.folds must be a whole number from 2 to ${MAX_FOLDS}`);
  }
  return Array.from({ length: folds }, (_, fold) => ({ ...options, ...control, fold }));
}

export function overFolds(folds: Trained[]): CrossValidated {
  const sum = folds.reduce((total, { validation }) => total + validation.accuracy, 0);
  return { folds, accuracy: sum / folds.length };
}
