// Zip, PNG and JPEG files as other tools write them.
import assert from "node:assert/strict";
import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import CRC32 from "crc-32";
import { load } from "qixel";
import sharp from "sharp";

import { scratchFolder, slope } from "./support.mjs";

const qixel = await load();
const folder = scratchFolder();
const png = await qixel.toPng(slope());

/** Little-endian whole numbers, each given as [bytes, value]. */
const record = (...fields) =>
  Buffer.concat(
    fields.map(([size, value]) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer, 0, size)),
  );

/** A zip64 file of stored entries whose names have no UTF-8 flag. A number stands for a hole. */
function writeZip(path, entries) {
  const file = openSync(path, "w");
  const directory = [];
  let at = 0;
  for (const [name, contents] of entries) {
    const bytes = typeof contents === "number" ? Buffer.alloc(0) : contents;
    const size = contents.length ?? contents;
    const crc = CRC32.buf(bytes) >>> 0;
    const common = record([2, 45], [8, 0], [4, crc], [4, size], [4, size], [2, name.length]);
    const header = Buffer.concat([record([4, 0x04034b50]), common, record([2, 0]), name]);
    writeSync(file, Buffer.concat([header, bytes]), 0, undefined, at);
    directory.push(record([4, 0x02014b50], [2, 45]), common);
    directory.push(record([2, 12], [6, 0], [4, 0], [4, 2 ** 32 - 1]), name);
    directory.push(record([2, 1], [2, 8], [8, at]));
    at += header.length + size;
  }
  const [listing, count] = [Buffer.concat(directory), entries.length];
  const end = [
    record([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [8, 0]),
    record([8, count], [8, count], [8, listing.length], [8, at]),
    record([4, 0x07064b50], [4, 0], [8, at + listing.length], [4, 1]),
    record([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listing.length]),
    record([4, 2 ** 32 - 1], [2, 0]),
  ];
  writeSync(file, Buffer.concat([listing, ...end]), 0, undefined, at);
  closeSync(file);
  return path;
}

test("reads the pictures beyond 4 GB in a zip, and names in unflagged UTF-8", async () => {
  const holes = [1, 2, 3, 4, 5].map((index) => [Buffer.from(`set/.${index}`), 10 ** 9]);
  const pictures = ["café", "猫"].map((label) => [Buffer.from(`set/${label}/0.png`), png]);
  const zip = writeZip(join(folder, "large.zip"), [...holes, ...pictures]);
  const data = await qixel.read(zip, { size: 8 });
  assert.deepEqual(data.classes, ["café", "猫"]);
  assert.deepEqual(qixel.pictures(data), [slope(), slope()]);
});

test("classes whose names are not UTF-8 stay apart, in a folder and in a zip", async () => {
  const latin1 = (text) => Buffer.from(text, "latin1");
  const labels = ["caf\x82", "caf\x8a"];
  const zip = writeZip(
    join(folder, "dos.zip"),
    labels.map((label) => [latin1(`${label}/0.png`), png]),
  );
  assert.deepEqual((await qixel.read(zip)).classes.sort(), ["cafè", "café"]);

  for (const label of labels) {
    const path = (rest) => Buffer.concat([Buffer.from(folder), latin1(`/old/${label}${rest}`)]);
    mkdirSync(path(""), { recursive: true });
    writeFileSync(path("/0.png"), png);
  }
  const { classes } = await qixel.read(join(folder, "old"));
  assert.deepEqual(classes.sort(), ["caf\\x82", "caf\\x8A"]);
});

test("turns a PNG upright as libvips does, whatever its size", async () => {
  for (const [width, height] of [
    [5, 3],
    [150, 120],
  ]) {
    const pixels = Uint8Array.from({ length: width * height * 3 }, (_, at) => (at * 37) % 251);
    for (let orientation = 1; orientation <= 8; orientation += 1) {
      const stored = sharp(pixels, { raw: { width, height, channels: 3 } });
      const file = await stored.withMetadata({ orientation }).png().toBuffer();
      const upright = sharp(file, { autoOrient: true, ignoreIcc: true }).ensureAlpha().raw();
      const picture = await qixel.readImage(file);
      assert.equal(picture.width, orientation < 5 ? width : height);
      assert.deepEqual(picture.pixels, new Uint8Array(await upright.toBuffer()));
    }
  }
});

test("reads a JPEG with a camera's quirks, but none that has lost pixels", async () => {
  const raw = { width: 64, height: 64, channels: 1 };
  const jpeg = await sharp(slope(64).pixels, { raw }).jpeg({ quality: 100 }).toBuffer();
  const scan = jpeg.indexOf(Buffer.of(0xff, 0xda));
  const scanEnd = scan + 2 + jpeg.readUInt16BE(scan + 2);
  const zeroedScan = Buffer.from(jpeg).fill(0, scanEnd - 3, scanEnd);
  const strayBytes = Buffer.concat([jpeg.subarray(0, scan), Buffer.of(1, 2), jpeg.subarray(scan)]);
  for (const quirky of [zeroedScan, strayBytes]) {
    assert.deepEqual(await qixel.readImage(quirky), await qixel.readImage(jpeg));
  }
  const half = (file) => file.subarray(0, (scanEnd + file.length) >> 1);
  for (const cut of [
    half(jpeg),
    half(zeroedScan),
    Buffer.concat([half(jpeg), jpeg.subarray(-2)]),
  ]) {
    await assert.rejects(qixel.readImage(cut), /premature end/);
  }
});
