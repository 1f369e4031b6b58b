/** The circuit of the current picture, as it is being fitted. */
import { computed } from "@preact/signals";
import { releaseProxy } from "comlink";
import type { Compiled, CompileOptions, CompileProgress, Fit, Picture } from "qixel/bare";
import { follow, type Run } from "../app/follow.ts";
import { settings } from "../app/settings.ts";
import { type Engine, onPictureWorker } from "../engine/workers.ts";
import { type Encoded, encoded } from "../picture/picture.ts";

/** A circuit with all that the figures show of it. */
export interface Fitting extends Fit {
  target: Encoded;
  fraction: number;
  picture: Picture;
  errors: Picture;
  blocks: [number, number][];
  /** Present once the fit has ended. */
  compiled?: Compiled & { options: CompileOptions; milliseconds: number };
}

/** Short, since a new stroke waits for it to end. */
const SLICE_MS = 12;

interface Watch {
  signal: AbortSignal;
  onProgress?: (progress: CompileProgress) => Promise<void>;
}

/** Compiles a slice at a time, so that other figures get their turn on the worker. */
async function compile(qixel: Engine, target: Encoded, options: CompileOptions, watch: Watch) {
  watch.signal.throwIfAborted();
  const job = await qixel.startCompile(target.state, options);
  try {
    for (;;) {
      watch.signal.throwIfAborted();
      const progress = await job.step(SLICE_MS);
      if (!progress.running) return await job.result();
      await watch.onProgress?.(progress);
    }
  } finally {
    await job.dispose();
    job[releaseProxy]();
  }
}

/** Up to this many amplitudes, a fast fit is quick enough to follow the pen. */
const SKETCH_AMPLITUDES = 2048;

const request = computed(() => {
  const { cnots, effort, seed } = settings;
  const options = { cnots: cnots.value, effort: effort.value, seed: seed.value };
  return encoded.value && { target: encoded.value, options };
});

export const fitting = follow(
  () => request.value,
  ({ target, options }, { signal, show }: Run<Fitting>) =>
    onPictureWorker(async (qixel): Promise<Fitting> => {
      const described = async (fit: Fit, fraction: number) => ({
        ...fit,
        ...(await qixel.describe(fit.circuit, target.picture)),
        target,
        fraction,
      });
      const small = target.state.amplitudes.length <= SKETCH_AMPLITUDES;
      const drawn = settings.picture.peek() === "drawn";
      const sketch =
        drawn && small && (await qixel.compile(target.state, { ...options, effort: "fast" }));
      if (sketch) show(await described(sketch, 0));

      const onProgress = async (progress: CompileProgress) => {
        if (sketch && sketch.fidelity > progress.fidelity) return;
        show(await described(progress, progress.fraction));
      };
      const start = performance.now();
      const result = await compile(qixel, target, options, { signal, onProgress });
      const compiled = { ...result, options, milliseconds: performance.now() - start };
      return { ...(await described(result, 1)), compiled };
    }),
);

/** The finished fit for the present settings; undefined while there is none. */
export const finished = computed(() => {
  const fit = fitting.value;
  const current = fit?.compiled && fit.compiled.options === request.value?.options;
  return current ? { ...fit, compiled: fit.compiled! } : undefined;
});

/** How far the fit for the present settings has come. */
export const fraction = computed(() => {
  if (finished.value) return 1;
  return fitting.value?.compiled ? 0 : Math.min(fitting.value?.fraction ?? 0, 0.99);
});

/** The same picture and budget on the paper's layout. It waits for our own fit. */
export const paperFit = follow(
  () => finished.value,
  ({ target, compiled }, { signal }: Run) =>
    onPictureWorker((qixel) =>
      compile(qixel, target, { ...compiled.options, layout: "paper" }, { signal }),
    ),
);
