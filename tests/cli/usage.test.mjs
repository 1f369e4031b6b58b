import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { program, workspace, writePictures } from './support.mjs';

const commands = 'demo encode compile simulate decode export train predict merge info'.split(' ');

test('every command is listed, and has help with examples within 100 columns', (t) => {
  const { ok } = workspace(t);
  for (const command of commands) {
    assert.match(ok('--help'), new RegExp(`^  ${command} `, 'm'));
    const help = ok(command, '--help');
    assert.match(help, new RegExp(`Examples:\n[^]*qixel ${command}`));
    assert.doesNotMatch(help, /^.{101}/m);
    assert.equal(ok('help', command), help);
  }
  assert.match(ok('--version'), /^qixel \d+\.\d+\.\d+\n$/);
});

test('bad usage gives status 2 and names the fault', (t) => {
  const { run, badUsage } = workspace(t);
  assert.equal(run().status, 2);
  badUsage(/no command 'compil'/, 'compil');
  badUsage(/--output is required/, 'compile', 'a.png');
  badUsage(/is a .npz file/, 'compile', 'a.png', '-o', 'a.qasm');
  badUsage(/b.png: this output is a .npy or .npz file/, 'encode', 'a.png', '-o', 'b.png');
  badUsage(/is a .npy or .npz or .json file/, 'simulate', 'a.npz', '-o', 'a.csv');
  badUsage(/is a .npz file/, 'train', 'a.npz', '-o', 'a.qasm');
  badUsage(/is a .csv file/, 'predict', 'model.npz', 'a.png', '-o', 'a.json');
  badUsage(/writes a .py file/, 'export', 'a.npz', '--format', 'qiskit', '-o', 'a.qasm');
  for (const [pattern, words] of [
    [/--colors/, '--colors'],
    [/--depth: '4x'/, '--depth 4x'],
    [/--depth: '0'/, '--depth 0'],
    [/--limit: '-1'/, '--limit -1'],
    [/--threads: '0'/, '--threads 0'],
    [/--fidelity: .* not nan/, '--fidelity nan'],
    [/--fidelity: .* not 98/, '--fidelity 98'],
    [/size must be a power of two/, '--size 28'],
    [/patches must be/, '--patches 9'],
    [/fast, normal, best/, '--effort high'],
    [/depth.*cnots/, '--depth 2 --cnots 9'],
    [/--grey and --colour/, '--grey --colour'],
    [/--grey and --colour/, '--gray --color'],
    [/--classes/, '--classes 0,,1'],
    [/--shard: '0'.*from 1 to 4/, '--shard 0/4'],
    [/--shard: '5'/, '--shard 5/4'],
    [/--shard.*I\/N/, '--shard 2'],
    [/same file/, '--curve set.npz'],
  ]) {
    badUsage(pattern, 'compile', 'a.png', '-o', 'set.npz', ...words.split(' '));
  }
});

test('bad input gives status 1, names the file and leaves nothing behind', (t) => {
  const space = workspace(t);
  writePictures(space);
  const pictures = space.read('pictures.npy');
  space.write('cut.npy', pictures.subarray(0, 200));
  space.write('same', pictures);
  const before = readdirSync(space.folder);
  for (const command of ['encode', 'compile']) {
    space.badInput(/missing\.png/, command, 'missing.png', '-o', 'out');
    space.badInput(/cut\.npy/, command, 'cut.npy', '-o', 'out');
    space.badInput(/nowhere\/out/, command, 'pictures.npy', '-o', 'nowhere/out');
    space.badInput(/also an input/, command, 'same', '-o', './same');
    space.badInput(/two\?lines\?\[2J/, command, 'two\nlines\x1b[2J', '-o', 'out');
  }
  assert.deepEqual(readdirSync(space.folder), before);
  assert.deepEqual(space.read('same'), pictures);
});

test('the progress bar shows on a terminal only', { skip: process.platform !== 'linux' }, (t) => {
  const space = workspace(t);
  writePictures(space, { count: 8 });
  const words = 'compile pictures.npy --threads 1 -o set.npz';
  assert.doesNotMatch(space.run(...words.split(' ')).stderr, /compile \[/);
  const onTerminal = spawnSync('script', ['-qec', `"$QIXEL" ${words}`, '/dev/null'], {
    cwd: space.folder,
    env: { ...process.env, QIXEL: program },
    encoding: 'utf8',
  });
  assert.match(onTerminal.stdout, /compile \[[= ]{20}\] \d\/8 +[\d.]+\/s +.* left/);
});
