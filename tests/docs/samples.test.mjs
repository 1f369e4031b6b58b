// Every fenced block of every page has a runner. This file is the runner of the qixel commands.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { program, root, workspace, writePictures } from "../cli/support.mjs";
import { read, samples } from "./manual.mjs";

const examples = execFileSync("git", ["ls-files", "examples"], { cwd: root, encoding: "utf8" })
  .trim()
  .split("\n")
  .map(read);

const onHardware = ({ page }) => page === "docs/hardware.md";
const isCommand = (sample) =>
  sample.language === "sh" && /^qixel /m.test(sample.code) && !onHardware(sample);

/** The runner writes out the page's named samples; it or another of them must use this one. */
const namedIn = (runner, page) => (sample) =>
  sample.page === page &&
  sample.file !== undefined &&
  [read(runner), ...samples.filter((other) => other.page === page).map(({ code }) => code)].some(
    (text) => text.includes(sample.file),
  );

const runners = {
  "this file": isCommand,
  "tests/interop/test_hardware.py": onHardware,
  "tests/python/test_manual.py": ({ page, language }) =>
    ["README.md", "docs/python.md"].includes(page) && language === "python",
  "tests/interop/test_docs.py": ({ page, language }) =>
    page.startsWith("docs/") && language === "python",
  "tests/package/install.mjs": namedIn("tests/package/install.mjs", "docs/javascript.md"),
  "scripts/test-install": namedIn("scripts/test-install", "docs/cpp.md"),
  "an example, which scripts/test-install or scripts/test-cortex-m builds": ({ code }) =>
    examples.some((example) => example.includes(code)),
  "steps of .ci/run": ({ code }) =>
    code
      .trim()
      .split("\n")
      .every((line) =>
        new RegExp(`^step ${line.split(/ +#/)[0]}( <|$)`, "m").test(read(".ci/run")),
      ),
};

test("each sample has a runner", () => {
  const claimed = (sample) => Object.values(runners).some((claims) => claims(sample));
  assert.deepEqual(
    samples.filter((sample) => !claimed(sample)),
    [],
  );
});

function runScript(space, lines) {
  const { status, stdout, stderr } = spawnSync("bash", ["-exc", lines.join("\n")], {
    cwd: space.folder,
    env: { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}`, HOME: space.folder },
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  return stdout;
}

// Does what Slurm does with the sample's array job: runs the wrapped line once for each number.
const sbatch = `sbatch() { for i in 1 2 3 4; do SLURM_ARRAY_TASK_ID=$i sh -c "\${!#}"; done; }`;

test("the qixel commands run, in the order of the pages", (t) => {
  const space = workspace(t);
  copyFileSync(join(root, "assets/mnist.npz"), space.path("digits.npz"));
  space.ok("decode", join(root, "assets/fashion-circuits.npz"), "--limit", 1, "-o", "photo.png");
  runScript(space, [sbatch, ...samples.filter(isCommand).map(({ code }) => code)]);
  assert.match(space.read("photo.qasm").toString(), /^cx /m);
  assert.ok(space.read("merged.npz").equals(space.read("set.npz")));
  assert.match(space.read("load-and-classify.qasm").toString(), /weights\[1\]/);
  assert.match(space.read("model.h").toString(), /kVqc/);
});

test("the accuracy benchmarks run, on a small stand-in for MNIST", (t) => {
  const space = workspace(t);
  const count = 12;
  const labels = Array.from({ length: count }, (_, item) => item % 2);
  const idx = (shape, values) => {
    const extents = shape.flatMap((extent) => [0, 0, 0, extent]);
    return gzipSync(Uint8Array.from([0, 0, 8, shape.length, ...extents, ...values]));
  };
  for (const [part, side] of Object.entries({ train: 8, t10k: 10 })) {
    const pixels = writePictures(space, { count, side });
    space.write(`${part}-images-idx3-ubyte.gz`, idx([count, side, side], pixels));
    space.write(`${part}-labels-idx1-ubyte.gz`, idx([count], labels));
  }
  const commands = [...read("docs/performance.md").matchAll(/`(bench\/accuracy \w+) FOLDER`/g)];
  assert.ok(commands.length > 0);
  for (const [, command] of commands) {
    assert.match(runScript(space, [`"${root}"/${command} .`]), /accuracy/i);
  }
});
