// What cross-validation asks of the core, directly or on a pool.
import type { Call } from "./engine.js";
import type { TrainOptions } from "./options.js";

export const foldCalls = (call: Call) => ({
  foldOptions: (options: TrainOptions): TrainOptions[] => call("foldOptions", { options }),
  meanAccuracy: (accuracies: number[]): number => call("meanAccuracy", { accuracies }),
});
