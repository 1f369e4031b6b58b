import assert from "node:assert/strict";
import { test } from "node:test";

import { fromNpy, toNpy, workspace } from "./support.mjs";

/** How much of a pixel a ring (class 0) or a cross (class 1) covers. */
function cover(label, x, y, radius, stroke) {
  const cross = Math.max(Math.min(Math.abs(x), Math.abs(y)), Math.hypot(x, y) - radius);
  const distance = label === 0 ? Math.abs(Math.hypot(x, y) - radius) : cross;
  return Math.min(Math.max(stroke / 2 + 0.5 - distance, 0), 1);
}

function pictures(count, width, height, value) {
  const pixels = Uint8Array.from({ length: count * width * height }, (_, at) => {
    const row = Math.floor(at / width);
    return value(Math.floor(row / height), (at % width) + 0.5, (row % height) + 0.5);
  });
  return toNpy(pixels, [count, height, width]);
}

/** Training figures are white on black. The photos' are thin, dark and outside the centred square. */
function figures(t) {
  const space = workspace(t);
  const drawn = (i, x, y) =>
    255 *
    cover(i % 2, x - 8 - Math.sin(i) / 2, y - 8 - Math.cos(3 * i) / 2, 5, 2 + Math.sin(7 * i) / 3);
  space.write("figures.npy", pictures(60, 16, 16, drawn));
  space.write("labels.npy", toNpy(Uint8Array.from({ length: 60 }, (_, i) => i % 2)));
  const photographed = (i, x, y) =>
    (150 + x / 3) * (1 - 0.7 * cover(i % 2, x - 30, y - 30 - 10 * i, 15 + 2 * i, 2));
  space.write("photos.npy", pictures(4, 240, 100, photographed));
  return space;
}

const train = ["train", "figures.npy", "--labels", "labels.npy", "--size", 16, "-o", "m.npz"];

test("every kind of model reads photos, and leaves its own pictures alone", (t) => {
  const space = figures(t);
  for (const options of [["vqc"], ["svm"], ["mps"], ["svm", "--encoding", "amplitude"]]) {
    space.ok(...train, "--model", ...options);
    const { predictions, matched, notes } = space.json("predict", "m.npz", "photos.npy");
    assert.deepEqual([predictions, matched], [[0, 1, 0, 1], 4], options.join(" "));
    assert.match(notes.join(), /in 4 pictures and redrew/);
    assert.equal(space.json("predict", "m.npz", "figures.npy").matched, 0);
  }
});

test("--seen shows what the model saw, and --no-match only crops", (t) => {
  const space = figures(t);
  space.ok(...train, "--model", "svm");
  const darkest = (...words) => {
    space.ok("predict", "m.npz", "photos.npy", "--limit", 1, "--seen", "seen.png", ...words);
    space.ok("decode", "seen.png", "--size", 16, "-o", "seen.npy");
    return Math.min(...fromNpy(space.read("seen.npy")).values);
  };
  assert.equal(darkest(), 0);
  assert.ok(darkest("--no-match") > 150);
});

test("--clean redraws photos without a model", (t) => {
  const space = figures(t);
  space.ok("encode", "photos.npy", "--clean", "-o", "states.npy");
  space.ok("decode", "states.npy", "-o", "clean.npy");
  const { values } = fromNpy(space.read("clean.npy"));
  const middle = 16 * 32 + 16;
  assert.deepEqual([values[0], values[middle], values[1024 + middle] > 200], [0, 0, true]);
});
