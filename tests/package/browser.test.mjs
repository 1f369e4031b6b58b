import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load } from "qixel";

import { openPage, serveFolder } from "./browser.mjs";
import { assertClose, bars, needsTestData, root, scratchFolder, testPictures } from "./support.mjs";

const site = scratchFolder();
cpSync(join(root, "build/package"), site, { recursive: true });
writeFileSync(join(site, "index.html"), '<input type="file" multiple>');
const page = await openPage(await serveFolder(site));
const qixel = await load();

/** A worker script that throws `message` when it is given this call. */
function writeDyingWorker(file, call, message) {
  const script = `import "./worker.js";
    addEventListener("message", ({ data }) => {
      if (data.argumentList?.[0].value.name === "${call}") throw new Error("${message}");
    });`;
  writeFileSync(join(site, file), script);
}

test("reads and writes HDF5, in a worker without loading the dropped file whole", async () => {
  const few = qixel.compileSet(bars(qixel, 4), { depth: 1 });
  const set = qixel.merge(Array(200).fill(few)); // Too large to be read in one piece.
  const buffer = Buffer.from(await qixel.toHdf5(set));
  await page.setInputFiles("input", { name: "set.h5", mimeType: "", buffer });
  const noWholeFiles = `import "./worker.js";
    const { arrayBuffer } = Blob.prototype;
    Blob.prototype.arrayBuffer = function () {
      if (this.size === ${buffer.length}) throw new Error("read whole");
      return arrayBuffer.call(this);
    };`;
  writeFileSync(join(site, "strict.js"), noWholeFiles);
  const angles = await page.evaluate(async () => {
    const { createPool, load } = await import("./index.js");
    const pool = await createPool({ worker: () => new Worker("strict.js", { type: "module" }) });
    const read = await pool.read(document.querySelector("input").files);
    return [...(await (await load()).read(await pool.toHdf5(read))).angles];
  });
  assert.deepEqual(angles, [...set.angles]);
});

test("a worker that dies fails its call, and the next call gets a new one", async () => {
  writeDyingWorker("dying.js", "read", "out of luck");
  const outcome = await page.evaluate(async () => {
    const { createPool } = await import("./index.js");
    const start = (script) =>
      createPool({ threads: 1, worker: () => new Worker(script, { type: "module" }) });
    const pool = await start("dying.js");
    const [failure, version] = await Promise.all([
      pool.read("qixel.wasm").catch(String),
      pool.version(),
    ]);
    return { failure, version, absent: await start("absent.js").catch(String) };
  });
  assert.match(outcome.failure, /a worker stopped: .*out of luck/);
  assert.equal(outcome.version, qixel.version());
  assert.match(outcome.absent, /its script did not load/);
});

test("training takes helpers only where they pay, and fails if one of them dies", async () => {
  writeDyingWorker("unhelpful.js", "help", "no help");
  const data = bars(qixel, 600, { size: 32 });
  writeFileSync(join(site, "bars.npz"), qixel.toNpz(data));
  const outcome = await page.evaluate(async () => {
    const { createPool } = await import("./index.js");
    async function train(script, options) {
      let workers = 0;
      const worker = () => (workers += 1) && new Worker(script, { type: "module" });
      const pool = await createPool({ threads: 3, worker });
      const run = pool.train(await pool.read("bars.npz"), options);
      const end = await run.then(({ validation }) => validation.loss, String);
      pool.close();
      return { workers, end };
    }
    return [
      await train("worker.js", { epochs: 1 }),
      await train("worker.js", { epochs: 14, batch: 90 }),
      await train("unhelpful.js", { epochs: 14 }),
    ];
  });
  assert.equal(outcome[0].workers, 1);
  const end = qixel.train(data, { epochs: 14, batch: 90 }).validation.loss;
  assert.deepEqual(outcome[1], { workers: 3, end });
  assert.match(outcome[2].end, /a worker stopped: .*no help/);
});

test("a browser without SIMD gets a message", async () => {
  const old = await openPage(page.url());
  const failure = await old.evaluate(async () => {
    WebAssembly.validate = () => false;
    return (await import("./index.js")).load().catch(String);
  });
  assert.match(failure, /needs WebAssembly SIMD/);
});

test("pictures come out as they do in Node", needsTestData, async () => {
  const paths = testPictures();
  await page.setInputFiles("input", paths);
  const pixels = await page.evaluate(async () => {
    const direct = await (await import("./index.js")).load();
    const all = [];
    for (const file of document.querySelector("input").files) {
      const picture = direct.prepare(await direct.readImage(file), { colour: true });
      const again = direct.prepare(await direct.readImage(await direct.toPng(picture)), {
        colour: true,
      });
      all.push(again.pixels);
    }
    return all;
  });
  for (const [index, path] of paths.entries()) {
    const expected = (await qixel.read(path, { colour: true })).pixels;
    assertClose(pixels[index], expected, path.endsWith(".png") ? 1 : 3, path);
  }
});
