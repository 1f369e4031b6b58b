// Installs the package outside the checkout, as a user would, and runs the samples of the docs.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { load } from "qixel";

import { openPage, serveFolder } from "./browser.mjs";
import { root, scratchFolder } from "./support.mjs";

const qixel = await load();
const digits = join(root, "assets/mnist.npz");
const png = await qixel.toPng(qixel.pictures(await qixel.read(digits, { limit: 1 }))[0]);
const env = { ...process.env, PATH: `${join(root, "node_modules/.bin")}:${process.env.PATH}` };
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: "utf8" });

function project(source) {
  const folder = scratchFolder();
  const manual = fs.readFileSync(join(root, "docs/javascript.md"), "utf8");
  for (const [, name, code] of manual.matchAll(/<!-- sample: (\S+) -->\s*```\w+\n(.*?)```/gs)) {
    fs.writeFileSync(join(folder, name), code);
  }
  fs.writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  fs.writeFileSync(join(folder, "digit.png"), png);
  fs.copyFileSync(digits, join(folder, "mnist.npz"));
  run(folder, "npm", "install", "--prefer-offline", "--no-audit", source);
  return folder;
}

function checkMainSample(folder) {
  const { fidelity, cnots, accuracy } = JSON.parse(run(folder, "node", "main.mjs").match(/{.*}/));
  assert.ok(fidelity > 0.95 && cnots <= 80 && accuracy > 0.98);
  assert.match(fs.readFileSync(join(folder, "digit.qasm"), "utf8"), /^OPENQASM 2/m);
}

async function checkLiveCompile(address) {
  const page = await openPage(address);
  await page.setInputFiles("input", { name: "digit.png", mimeType: "", buffer: Buffer.from(png) });
  const { fidelity, cnots } = qixel.compile(qixel.encode(await qixel.readImage(png)));
  await page.getByText(`fidelity ${fidelity.toFixed(4)} with ${cnots} CNOTs`).waitFor();
}

const packed = scratchFolder();
run(root, "npm", "pack", "--ignore-scripts", "--loglevel=error", "--pack-destination", packed);
const app = project(join(packed, fs.readdirSync(packed)[0]));
const gitUrl = `git+${pathToFileURL(root)}`;

test("the tarball runs in Node", async () => {
  checkMainSample(app);
  const loaded = JSON.parse(run(app, "node", "amplitudes.mjs").match(/{.*}/));
  assert.ok(loaded.psnr > 15 && loaded.fidelity > loaded.noCnotFidelity);
  run(app, "node", "long.mjs");
  assert.equal((await qixel.read(join(app, "circuits.npz"))).count, 40);
  assert.equal((await qixel.readModel(join(app, "model.npz"))).curve.length, 3);
  assert.ok(Math.min(...JSON.parse(run(app, "node", "steps.mjs"))) > 0.95);
});

test("its types accept the samples and refuse a wrong option", () => {
  const wrong = '// @ts-expect-error\nqixel.compile(state, { effort: "slow" });\n';
  fs.writeFileSync(join(app, "main.ts"), fs.readFileSync(join(app, "main.mjs"), "utf8") + wrong);
  const flags = "--noEmit --strict --module nodenext --target es2022 --types node --typeRoots";
  run(app, "tsc", ...flags.split(" "), join(root, "node_modules/@types"), "main.ts");
});

test("it runs in a page with no bundler", async () => {
  await checkLiveCompile(await serveFolder(app));
});

test("it runs under Vite, built and in development", async (context) => {
  const { build, createServer } = await import("vite");
  const html = fs.readFileSync(join(app, "index.html"), "utf8");
  const site = join(app, "site");
  fs.mkdirSync(site);
  fs.writeFileSync(join(site, "index.html"), html.replace(/.*importmap.*\n/, ""));
  await build({ root: site, base: "./", logLevel: "error" });
  await checkLiveCompile(await serveFolder(join(site, "dist")));

  fs.copyFileSync(join(site, "index.html"), join(app, "index.html"));
  const server = await createServer({
    root: app,
    logLevel: "error",
    server: { host: "127.0.0.1" },
  });
  context.after(() => server.close());
  await checkLiveCompile((await server.listen()).resolvedUrls.local[0]);
});

test("it runs as a classic script from the disk", async () => {
  run(app, "sh", "-e", "bundle.sh");
  fs.writeFileSync(join(app, "one.html"), '<meta charset="utf-8"><script src="one.js"></script>');
  const page = await openPage(pathToFileURL(join(app, "one.html")).href);
  const entropies = await page.evaluate(async () => {
    const amplitudes = Float64Array.of(Math.SQRT1_2, 0, 0, Math.SQRT1_2);
    return [...(await (await window.starting).bondEntropies({ amplitudes }))];
  });
  assert.deepEqual(entropies.map(Math.round), [1]);
});

test("a git URL installs", () => checkMainSample(project(gitUrl)));

test("a build with no toolchain says what is missing", () => {
  const tools = scratchFolder();
  for (const name of ["bash", "dirname", "cmake"]) {
    fs.symlinkSync(run(root, "sh", "-c", `command -v ${name}`).trim(), join(tools, name));
  }
  const failed = spawnSync(join(root, "scripts/build-wasm"), { env: { PATH: tools } });
  assert.equal(failed.status, 1);
  assert.match(failed.stderr.toString(), /without: emscripten ninja/);
});
