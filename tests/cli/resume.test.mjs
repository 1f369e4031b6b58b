import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { program, workspace, writePictures } from './support.mjs';

const count = 100;
const compile = 'compile pictures.npy --effort fast -o set.npz'.split(' ');
const journals = (space) => readdirSync(space.folder).filter((name) => name.endsWith('.journal'));
const hasSaved = (space) => journals(space).some((name) => statSync(space.path(name)).size > 8000);

/**
 * Starts the job and lets it run only in short bursts, so that even a fast machine saves long before
 * the end. Once `until()` holds, or the job has ended, it is left paused.
 */
async function startSlowly(t, space, until, shellCommand = 'true') {
  const words = ['-c', `${shellCommand}; exec "$@"`, 'sh', program, ...compile, '--threads', '1'];
  const child = spawn('sh', words, { cwd: space.folder });
  t.after(() => child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const ended = once(child, 'close').then(([status, signal]) => ({ status, signal, stderr }));
  while (child.exitCode === null && !until()) {
    child.kill('SIGCONT');
    await sleep(10);
    child.kill('SIGSTOP');
    await sleep(90);
  }
  const stop = (signal) => {
    child.kill(signal);
    child.kill('SIGCONT');
    return ended;
  };
  return { ended, stop };
}

test('a stopped job resumes', async (t) => {
  const fresh = (subtest) => {
    const space = workspace(subtest);
    writePictures(space, { count, side: 32 });
    return space;
  };
  const whole = fresh(t);
  const { curve } = whole.json(...compile);

  function finish(space) {
    assert.ok(!existsSync(space.path('set.npz')));
    const report = space.json(...compile);
    assert.ok(report.resumed > 0 && report.resumed < count, `resumed ${report.resumed}`);
    assert.ok(space.read('set.npz').equals(whole.read('set.npz')));
    assert.deepEqual(report.curve, curve);
    assert.deepEqual(readdirSync(space.folder).sort(), ['labels.npy', 'pictures.npy', 'set.npz']);
    return report.resumed;
  }

  await t.test('after Ctrl-C, with all that was finished', async (t) => {
    const space = fresh(t);
    const job = await startSlowly(t, space, () => hasSaved(space));
    space.badInput(/set\.npz: the same command is already running/, ...compile);
    const { signal, stderr } = await job.stop('SIGINT');
    assert.equal(signal, 'SIGINT');
    assert.match(stderr, new RegExp(`stopped with ${finish(space)} circuits saved`));
  });

  await t.test('after kill -9 and damage to the journal', async (t) => {
    const space = fresh(t);
    await (await startSlowly(t, space, () => hasSaved(space))).stop('SIGKILL');
    const [name] = journals(space);
    const bytes = space.read(name);
    bytes[bytes.length - 500] ^= 1;
    space.write(name, bytes);
    finish(space);
  });

  await t.test('after a full disk', async (t) => {
    const space = fresh(t);
    const { ended } = await startSlowly(t, space, () => false, 'ulimit -f 20');
    const { status, stderr } = await ended;
    assert.equal(status, 1);
    assert.match(stderr, /^qixel: read .*\nqixel: set\.npz.*too large\n$/);
    finish(space);
  });

  await t.test('but not for other options or data, which leave its journal alone', async (t) => {
    const space = fresh(t);
    await (await startSlowly(t, space, () => hasSaved(space))).stop('SIGTERM');
    const pictures = space.read('pictures.npy');
    assert.equal(space.json(...compile, '--depth', 1).resumed, 0);
    space.write('pictures.npy', Buffer.from(pictures).fill(9, pictures.length - 1));
    const { stdout, stderr } = space.run(...compile, '--json');
    assert.equal(JSON.parse(stdout).resumed, 0);
    assert.match(stderr, /journal: is from other data or options/);
    space.write('pictures.npy', pictures);
    assert.ok(space.json(...compile).resumed > 0);
  });
});
