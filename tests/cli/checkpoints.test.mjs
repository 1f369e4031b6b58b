// Training that is stopped loses neither its work nor the model that was there before.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { program, toNpy, workspace, writePictures } from './support.mjs';

const labelled = ['pictures.npy', '--labels', 'labels.npy'];
const train = ['train', ...labelled, '--threads', 1, '-o', 'm.npz'];
const checkpoints = (space) => readdirSync(space.folder).filter((n) => n.endsWith('.checkpoint'));

function spots(t) {
  const space = workspace(t);
  return { ...space, pixels: writePictures(space, { count: 240, classes: 3 }) };
}

/** Runs in short bursts, so that no machine reaches the end, and signals once `until(log)` holds. */
async function stopWhen(t, space, words, until, signal) {
  const child = spawn(program, words.map(String), { cwd: space.folder });
  t.after(() => child.kill('SIGKILL'));
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const ended = once(child, 'close');
  while (child.exitCode === null && !until(log)) {
    child.kill('SIGCONT');
    await sleep(2);
    child.kill('SIGSTOP');
    await sleep(40);
  }
  child.kill(signal);
  child.kill('SIGCONT');
  assert.deepEqual(await ended, [null, signal]);
  return log;
}

for (const [signal, options, until] of [
  ['SIGINT', ['--epochs', 30], (log) => /epoch 1\//.test(log)],
  ['SIGINT', ['--epochs', 20, '--folds', 3], (log) => /fold 2\/3/.test(log)],
  ['SIGKILL', ['--epochs', 40, '--folds', 3], (log, space) => checkpoints(space).length > 0],
]) {
  test(`after ${signal}, 'train ${options.join(' ')}' goes on to the same model`, async (t) => {
    const space = spots(t);
    const words = [...train, ...options];
    const whole = space.json(...words);
    const expected = space.read('m.npz');
    space.write('m.npz', 'an earlier model');
    await stopWhen(t, space, words, (log) => until(log, space), signal);
    assert.equal(space.read('m.npz').toString(), 'an earlier model');

    const { stdout, stderr } = space.run(...words, '--json');
    assert.match(stderr, /resuming from m\.npz\.\w+\.checkpoint/);
    assert.deepEqual({ ...JSON.parse(stdout), seconds: 0 }, { ...whole, seconds: 0 });
    assert.ok(space.read('m.npz').equals(expected));
    assert.deepEqual(checkpoints(space), []);
  });
}

test('a checkpoint is an unfinished model, which other jobs leave alone', async (t) => {
  const space = spots(t);
  const demo = [...train, '--classes', '0,1', '--recipe', 'demo', '--size', 8];
  const log = await stopWhen(
    t,
    space,
    [...demo, '--epochs', 100000],
    (text) => /^epoch/m.test(text),
    'SIGINT',
  );
  const [saved] = checkpoints(space);
  assert.ok(log.endsWith(`the same command goes on from ${saved}\n`));
  assert.match(
    space.run('predict', saved, 'pictures.npy').stderr,
    /unfinished: .* of 100000 epochs/,
  );

  const epochs = ['--epochs', space.json('info', saved).epochs + 2];
  assert.match(space.run(...demo, ...epochs).stderr, /checkpoint: is from other data or options/);
  const whole = space.read('m.npz');
  space.ok(...train, '--classes', '0,1', '--resume', saved, ...epochs);
  assert.ok(space.read('m.npz').equals(whole));
});

test('--resume refuses other pictures, and options that contradict the model', (t) => {
  const space = spots(t);
  const options = ['--model', 'vqc-su4', '--size', 8, '--seed', 3];
  space.ok(...train, ...options, '--epochs', 1);
  const resume = [...train, '--resume', 'm.npz', '--epochs', 2];
  for (const [name, value] of Object.entries({
    size: 16,
    order: 'rows',
    model: 'vqc',
    seed: 0,
    encoding: 'amplitude',
  })) {
    space.badUsage(new RegExp(`the ${name} option differs`), ...resume, `--${name}`, value);
  }
  assert.equal(space.json(...resume, ...options).curve.length, 2);
  space.write('pictures.npy', toNpy(space.pixels.reverse(), [240, 8, 8]));
  const { status, stderr } = space.run(...resume);
  assert.equal(status, 1);
  assert.match(stderr, /trained on other data/);
});

test('a reader that leaves the pipe does not cost the model', (t) => {
  const space = spots(t);
  const words = [program, ...train, '--epochs', 10].map(String);
  spawnSync('sh', ['-c', '"$@" 2>&1 | head -1', 'sh', ...words], { cwd: space.folder });
  assert.equal(space.json('info', 'm.npz').epochs, 10);
});
