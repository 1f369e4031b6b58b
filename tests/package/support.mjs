// Small data that the package's tests share.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const testData = process.env.QIXEL_TEST_DATA;
export const needsTestData = { skip: !testData && "QIXEL_TEST_DATA is not set" };

export function testPictures() {
  const paths = ["pngsuite", "exif", "jpeg"].flatMap((folder) =>
    readdirSync(join(testData, folder)).map((name) => join(testData, folder, name)),
  );
  return paths.filter((path) => /\.(png|jpg)$/.test(path));
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "qixel-test-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A grey picture with no symmetry. */
export function slope(side = 8) {
  const shade = (_, i) => ((i % side) * 170 + Math.floor(i / side) * 60) / side;
  const pixels = Uint8Array.from({ length: side * side }, shade);
  return { width: side, height: side, channels: 1, pixels };
}

/** 8x8 pictures of one bright row or column each, labelled "row" and "column" in turn. */
export function bars(qixel, count = 40, options = {}) {
  const pixels = Uint8Array.from({ length: count * 64 }, (_, at) => {
    const item = Math.floor(at / 64);
    const line = item % 2 === 0 ? (at >> 3) & 7 : at & 7;
    return line === 2 + ((item >> 1) % 3) ? 255 - (item % 50) : (at * 7) % 23;
  });
  const labels = Array.from({ length: count }, (_, item) => (item % 2 === 0 ? "row" : "column"));
  return qixel.dataSet(pixels, { shape: [count, 8, 8], labels, size: 8, ...options });
}

/** A set as a file keeps it: without what the compiler or the reader adds about its own work. */
export function asStored(set) {
  const added = ["noCnotFidelity", "noCnotFidelities", "notes", "skipped", "split", "summary"];
  return Object.fromEntries(Object.entries(set).filter(([name]) => !added.includes(name)));
}

export function assertClose(actual, expected, tolerance, what = "values") {
  const [a, b] = [actual, expected].map((x) => (typeof x === "number" ? [x] : x));
  assert.equal(a.length, b.length);
  const error = Array.from(a).reduce((most, x, i) => Math.max(most, Math.abs(x - b[i])), 0);
  assert.ok(error <= tolerance, `${what}: off by ${error}, which is over ${tolerance}`);
}
