import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { load, subset } from "qixel";

import { assertClose, asStored, bars, needsTestData, scratchFolder, testData } from "./support.mjs";

const qixel = await load();
const folder = scratchFolder();
const data = bars(qixel, 4);
const set = qixel.compileSet(data, { depth: 1 });
const labelsOf = ({ classes, classOf }) => Array.from(classOf, (index) => classes[index]);

function idx(shape, values) {
  return Uint8Array.of(0, 0, 8, shape.length, ...shape.flatMap((n) => [0, 0, 0, n]), ...values);
}

test("reads class folders from the disk, from a zip and from dropped files", async () => {
  const pngs = await Promise.all(qixel.pictures(data).map((picture) => qixel.toPng(picture)));
  const files = {
    "set/café/0.PNG": pngs[0],
    "set/café/1.png": pngs[1],
    "set/tea/2.png": pngs[2],
    "set/tea/3.png": pngs[3],
    "set/tea/Thumbs.db": Uint8Array.of(1, 2, 3),
  };
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  const dropped = Object.entries(files).map(([name, bytes]) => ({ name, bytes }));
  for (const source of [join(folder, "set"), zipSync(files), dropped.reverse()]) {
    const read = await qixel.read(source, { size: 8 });
    assert.deepEqual(read.pixels, data.pixels);
    assert.deepEqual(labelsOf(read), ["café", "café", "tea", "tea"]);
    assert.equal(read.skipped, 1);
  }
});

test("finds the labels beside a gzipped IDX file", async () => {
  const images = join(folder, "train-images-idx3-ubyte.gz");
  writeFileSync(images, gzipSync(idx([4, 8, 8], data.pixels)));
  writeFileSync(join(folder, "train-labels-idx1-ubyte.gz"), gzipSync(idx([4], [3, 7, 3, 5])));
  assert.deepEqual(labelsOf(await qixel.read(images, { classes: [3, 7] })), ["3", "7", "3"]);
  await assert.rejects(qixel.read(images, { labels: idx([2], [1, 2]) }), /4 items.*2 labels/);
  assert.equal(await qixel.fileKind(images), "idx");
});

test("circuit sets come back from .npz and from HDF5", async () => {
  assert.equal(await qixel.fileKind(qixel.toNpz(set)), "circuit set");
  assert.deepEqual(asStored(await qixel.read(qixel.toNpz(set))), asStored(set));

  await assert.rejects(qixel.toHdf5(set, { originals: subset(data, [1, 0, 2, 3]) }), /originals/);
  const path = join(folder, "set.h5");
  writeFileSync(path, await qixel.toHdf5(set, { originals: data }));
  for (const source of [path, readFileSync(path)]) {
    const read = await qixel.read(source);
    assert.deepEqual([read.angles, read.layouts], [set.angles, set.layouts]);
    assert.deepEqual(labelsOf(read), labelsOf(set));
  }
  assertClose(qixel.states(await qixel.read(path, { depth: 0 })), qixel.states(data), 1e-12);
});

test("a damaged picture refuses its folder, unless such pictures are to be skipped", async () => {
  const png = await qixel.toPng(qixel.pictures(data)[0]);
  const contents = [png, png.subarray(0, 60), new Uint8Array(), png];
  const files = contents.map((bytes, index) => ({ name: `set/${"abcd"[index]}/0.png`, bytes }));
  await assert.rejects(qixel.read(files), /b\/0\.png: .*--skip-damaged/);
  const { classes, notes } = await qixel.read(files, { skipDamaged: true });
  assert.deepEqual(classes, ["a", "d"]);
  assert.match(notes.join(), /left out 2 damaged pictures/);
});

test("a damaged file or a bomb gets a message with its name", async () => {
  const read = (bytes) => qixel.read({ name: "mine", bytes });
  const npz = qixel.toNpz(set);
  const flipped = npz.slice();
  flipped[Buffer.from(npz).indexOf(new Uint8Array(set.angles.buffer, 0, 32))] ^= 1;
  const hdf5 = await qixel.toHdf5(set);
  const zeros = Buffer.concat(Array(10).fill(gzipSync(new Uint8Array(10_000_000))));
  await assert.rejects(read(flipped), /mine: .*damaged/);
  await assert.rejects(read(npz.subarray(0, 500)), /mine: .*truncated/);
  await assert.rejects(read(hdf5.subarray(0, 2000)), /mine: .*truncated/);
  await assert.rejects(read(gzipSync(npz).subarray(0, 100)), /mine: .*truncated/);
  await assert.rejects(read(zeros), /mine: .*over the limit/);
  await assert.rejects(read(new Uint8Array()), /mine: .*empty/);
  await assert.rejects(qixel.readModel(npz), /circuit set/);
});

test("files of many pieces read the same stored, deflated and gzipped; damage shows", async () => {
  const large = bars(qixel, 1200, { size: 64 });
  const stored = qixel.toNpz(large);
  const deflated = zipSync(unzipSync(stored));
  writeFileSync(join(folder, "large.npz"), stored);
  for (const source of [join(folder, "large.npz"), deflated, gzipSync(stored)]) {
    assert.deepEqual(asStored(await qixel.read(source)), asStored(large));
  }
  const { heap } = qixel.memory();
  deflated[deflated.length >> 1] ^= 1;
  await assert.rejects(qixel.read(deflated), /images\.npy is damaged/);
  assert.equal(qixel.memory().heap, heap);
});

test("a zip with any one byte changed reads as before or gets a message", async () => {
  const zip = zipSync({ "images.npy": qixel.toNpy(data.pixels, [4, 8, 8]) });
  for (const at of zip.keys()) {
    const changed = zip.map((byte, index) => (index === at ? byte ^ 0xff : byte));
    await qixel.read(changed, { size: 8 }).then(
      ({ pixels }) => assert.deepEqual(pixels, data.pixels),
      ({ message }) => assert.match(message, /damaged|limit|encrypted|found|kind of file/),
    );
  }
});

test("reads what PennyLane wrote", needsTestData, async () => {
  const sample = join(testData, "pennylane/low-depth-mnist-sample.h5");
  const circuits = await qixel.read(sample, { depth: 8 });
  const exact = await qixel.read(sample, { depth: 0 });
  assert.equal(qixel.summarize(circuits).cnots, 160);
  assertClose(qixel.fidelities(circuits, exact), circuits.fidelities, 1e-4);
  await assert.rejects(qixel.read(join(testData, "pennylane/plus-minus.h5")), /expected/);
});

test("turns photos upright", needsTestData, async () => {
  const names = readdirSync(join(testData, "exif")).filter((name) => name.endsWith(".jpg"));
  const read = await qixel.read(names.map((name) => join(testData, "exif", name)));
  const pictures = qixel.pictures(read);
  assert.equal(pictures.length, 8);
  pictures.forEach((picture) => assert.ok(qixel.compare(picture, pictures[0]).psnr > 28));
});
