/** The script of every worker: a member of the package's pool, or the one for a picture. */
import { expose, proxy } from "comlink";
import type { Circuit, EncodingKind, Job, Picture, PrepareOptions, Qixel } from "qixel/bare";
import { load, serve } from "qixel/bare";
import { relayBlobs } from "./blob-relay.ts";

/** A job whose step also tells its progress, which saves a message. */
function steered<Progress, Result>(job: Job<Progress, Result>) {
  return proxy({
    ...job,
    step: (milliseconds: number) => ({ running: job.step(milliseconds), ...job.progress() }),
  });
}

/** Calls that the page makes together. As one message, they wait for a running job only once. */
function pictureCalls(qixel: Qixel) {
  return {
    /** A large photo is read and shrunk here, and never crosses to the page. */
    async open(
      source: File | Picture,
      { encoding, ...options }: PrepareOptions & { encoding?: EncodingKind },
    ) {
      const image = source instanceof File ? await qixel.readImage(source) : source;
      const picture = qixel.prepare(image, options);
      const state = qixel.encode(picture, { encoding });
      return { picture, state, chain: qixel.pictureChain(state.encoding!) };
    },
    describe(circuit: Circuit, original: Picture) {
      const picture = qixel.decode(qixel.simulate(circuit));
      const { errors } = qixel.compare(original, picture);
      return { picture, errors, blocks: qixel.blocks(circuit) };
    },
  };
}

async function start(wasm: ArrayBuffer) {
  const qixel = await load({ wasm });
  return proxy({
    ...qixel,
    ...pictureCalls(qixel),
    startCompile: (...args: Parameters<Qixel["startCompile"]>) =>
      steered(qixel.startCompile(...args)),
  });
}

export type Start = typeof start;

if (ONE_FILE) relayBlobs();
if (self.name === "pool") serve(ONE_FILE ? {} : { hdf5: () => import("h5wasm") });
else expose(start);
