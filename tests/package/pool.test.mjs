import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { createPool, load } from "qixel";

import { bars, slope } from "./support.mjs";

const qixel = await load();
const pool = await createPool({ threads: 2 });
after(() => pool.close());
const state = qixel.encode(slope());
const data = bars(qixel, 24);
const options = { depth: 1, effort: "fast" };
const whole = qixel.compileSet(data, options);

test("has the direct API's calls, with the same results and errors", async () => {
  const names = Object.keys(qixel).filter((name) => name !== "startCompile");
  assert.deepEqual(Object.keys(pool).sort(), [...names, "close"].sort());
  const seen = [];
  const onProgress = ({ fidelity }) => seen.push(fidelity);
  const result = await pool.compile(state, { ...options, onProgress });
  assert.deepEqual(result, qixel.compile(state, options));
  assert.equal(seen.at(-1), result.fidelity);
  assert.deepEqual(await pool.compileSet(data, options), whole);
  assert.deepEqual(await pool.circuitAt(whole, 7), qixel.circuitAt(whole, 7));
  assert.deepEqual(await pool.train(data, { epochs: 1 }), qixel.train(data, { epochs: 1 }));
  const folds = { folds: 3, epochs: 1 };
  assert.deepEqual(await pool.crossValidate(data, folds), qixel.crossValidate(data, folds));
  await assert.rejects(pool.compile(state, { depth: "4" }), /options\.depth/);
  await assert.rejects(pool.compileSet(data, { depth: "4" }), /options\.depth/);
});

test("a call takes its arguments when it is made", async () => {
  const image = { width: 8, height: 8, channels: 1, pixels: Buffer.alloc(64) };
  const shades = [10, 20, 30, 40, 50];
  const prepared = shades.map((shade) => (image.pixels.fill(shade), pool.prepare(image)));

  const mine = structuredClone(data);
  const settings = { epochs: 1 };
  const long = [
    pool.compileSet(mine, options),
    pool.train(mine, settings),
    pool.crossValidate(mine, { ...settings, folds: 2 }),
    pool.startTraining(mine, settings).then(async (job) => {
      while (await job.step(20));
      return job.result().finally(() => job.dispose());
    }),
  ];
  mine.pixels.fill(0);
  mine.classes.reverse();
  settings.epochs = 2;

  const pictures = await Promise.all(prepared);
  assert.deepEqual(
    pictures.map(({ pixels }) => pixels[0]),
    shades,
  );
  const trained = qixel.train(data, { epochs: 1 });
  const folds = qixel.crossValidate(data, { epochs: 1, folds: 2 });
  assert.deepEqual(await Promise.all(long), [whole, trained, folds, trained]);
  await assert.rejects(pool.decode(pool.encode(image)), /argument 1 of decode .* not a Promise/);
});

test("a call waits for its async callbacks, and fails with the first that does", async () => {
  const saved = [];
  let saving = false;
  async function save(part) {
    assert.equal(saving, false);
    saving = true;
    await pool.version();
    saved.push(part);
    saving = false;
  }
  await pool.compileSet(data, { ...options, onPart: save });
  assert.deepEqual(qixel.merge(saved).angles, whole.angles);

  const full = () => setImmediate().then(() => assert.fail("the disk is full"));
  let done = 0;
  const atTheEnd = (part) => (done += part.count) === data.count && full();
  const file = qixel.toNpz(data);
  for (const make of [
    () => pool.compileSet(data, { ...options, onPart: full }),
    () => pool.compileSet(data, { ...options, onPart: atTheEnd }),
    () => pool.compile(state, { ...options, onProgress: full }),
    () => pool.train(data, { epochs: 100_000, onProgress: full }),
    () => pool.read(file, { onProgress: full }),
    () => qixel.read(file, { onProgress: full }),
  ]) {
    await assert.rejects(make, /the disk is full/);
  }
});

test("an abort stops a running or a waiting call, and no other", async () => {
  const stop = new AbortController();
  const endless = { epochs: 100_000, signal: stop.signal, onProgress: () => stop.abort() };
  const aborted = [1, 2, 3].map(() =>
    assert.rejects(pool.train(data, endless), { name: "AbortError" }),
  );
  assert.deepEqual(await pool.decode(state), slope());
  await Promise.all(aborted);
});

test("a run that is shared out ends as one worker's does, through a pause and a resume", async () => {
  const large = bars(qixel, 600, { size: 32 });
  const settings = { epochs: 14, batch: 90, seed: 2 };
  const alone = qixel.train(large, settings);
  const three = await createPool({ threads: 3 });
  const fractions = [];
  const onProgress = ({ fraction }) => fractions.push(fraction);
  assert.deepEqual(await three.train(large, { ...settings, onProgress }), alone);
  assert.equal(fractions.at(-1), 1);
  three.close();

  const job = await pool.startTraining(large, settings);
  while ((await job.progress()).steps < 7) {
    await job.step();
  }
  const { model } = await job.result();
  assert.deepEqual(await pool.train(large, { resume: model }), alone);
  while (await job.step(20));
  assert.deepEqual(await job.result(), alone);
  job.dispose();
  await assert.rejects(job.step(), /disposed/);
  await assert.rejects(pool.startTraining(large, { epochs: "8" }), /options\.epochs/);
});

test("an aborted set resumes from its parts, but not from another job's", async () => {
  const stop = new AbortController();
  const resume = [];
  const onPart = (part) => resume.push(part) === 3 && stop.abort();
  const first = pool.compileSet(data, { ...options, onPart, signal: stop.signal });
  await assert.rejects(first, { name: "AbortError" });
  assert.equal(resume.length, 3);

  let added = 0;
  const rest = { ...options, resume, onPart: (part) => (added += part.count) };
  assert.deepEqual(await pool.compileSet(data, rest), whole);
  assert.equal(added, data.count - qixel.merge(resume).count);
  await assert.rejects(pool.compileSet(data, { ...rest, seed: 1 }), /resume\[0\]/);
  await assert.rejects(pool.compileSet(data, { ...rest, resume: resume.slice(1) }), /resume\[0\]/);
});

test("shards merge in any order, and all must be there", async () => {
  const files = [];
  for (const index of [3, 1, 2]) {
    files.push(
      qixel.toNpz(await pool.compileSet(data, { ...options, shard: { index, count: 3 } })),
    );
  }
  assert.deepEqual(qixel.toNpz(await pool.mergeShards(files)), qixel.toNpz(whole));
  await assert.rejects(pool.mergeShards(files.slice(1)), /missing/);
});

test("closing rejects what is unfinished", async () => {
  const other = await createPool({ threads: 1 });
  const running = other.train(data, { epochs: 100_000 });
  const job = await other.startTraining(data);
  other.close();
  await assert.rejects(running, /closed/);
  await assert.rejects(job.step(), /closed/);
  await assert.rejects(other.version(), /closed/);
});
