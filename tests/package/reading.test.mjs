import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "fast-png";
import { load, subset } from "qixel";

const qixel = await load();
const text = (name, contents) => ({ name, bytes: new TextEncoder().encode(contents) });

test("files chosen together give one split, and a table keeps its features", async () => {
  const files = [
    text("wine_test.csv", "ash,hue,label\n1.5,2,c\n"),
    text("wine_train.csv", "ash,hue,label\n3,4,a\n0.5,0,b\n"),
  ];
  const data = await qixel.read(files);
  assert.match(data.summary, /^2 vectors of 2 features, .*; training split$/);
  assert.deepEqual((await qixel.read(files, { testSplit: true })).classes, ["c"]);
  const again = await qixel.read(qixel.toNpz(subset(data, [0])));
  assert.deepEqual([again.features, [...again.norms]], [["ash", "hue"], [5]]);
  assert.deepEqual([...qixel.select(data, { classes: ["b"] }).norms], [0.5]);
});

test("two arrays are paired by their contents", async () => {
  const images = qixel.toNpy(new Uint8Array(50).fill(99), [2, 5, 5]);
  const labels = qixel.toNpy(Uint8Array.of(7, 3));
  for (const files of [
    [images, labels],
    [labels, images],
  ]) {
    assert.deepEqual([...(await qixel.read(files)).classOf], [1, 0]);
  }
});

test("a 12-bit PNG is scaled by its own range", async () => {
  const data = Uint16Array.of(0, 819, 4095, 0);
  const png = encode({ width: 2, height: 2, data, depth: 16, channels: 1 });
  assert.deepEqual([...(await qixel.read(png, { size: 2 })).pixels], [0, 51, 255, 0]);
  assert.equal((await qixel.readImage(png)).pixels[4], 51);
});

test("a 16-bit PNG is whole, whether it unpacks to less or more than 128 KiB", async () => {
  for (const height of [255, 256, 600]) {
    const shades = Uint8Array.from({ length: 256 * height }, (_, at) => (at * 7) % 256);
    const data = Uint16Array.from(shades, (shade) => shade * 257);
    const png = encode({ width: 256, height, data, depth: 16, channels: 1 });
    const { pixels } = await qixel.readImage(png);
    assert.deepEqual(
      Uint8Array.from(shades, (_, at) => pixels[4 * at]),
      shades,
    );
  }
});

test("values in memory may be a vector, or pictures as amplitudes", () => {
  assert.deepEqual([...qixel.dataSet(Float64Array.of(3, 0, -4)).amplitudes], [0.6, 0, -0.8, 0]);
  const options = { shape: [2, 2], size: 2, encoding: "amplitude" };
  const pictures = qixel.dataSet(Uint8Array.of(0, 150, 200, 0), options);
  assert.deepEqual(
    [...qixel.states(pictures)].map((x) => x.toFixed(6)),
    ["0.000000", "0.600000", "0.800000", "0.000000"],
  );
});
