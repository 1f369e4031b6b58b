// Loading and timing the peers from npm.
import { createRequire } from "node:module";

export const modules = new URL("../../build/bench/npm/node_modules/", import.meta.url);
export const require = createRequire(modules);

/** The shortest call in seconds, over enough of them for the engine to optimise the code. */
export async function bestTime(work) {
  let best = Infinity;
  for (let total = 0; total < 0.4;) {
    const start = performance.now();
    await work();
    const seconds = (performance.now() - start) / 1000;
    best = Math.min(best, seconds);
    total += seconds;
  }
  return best;
}
