// simulate, decode and export.
import assert from "node:assert/strict";
import { existsSync, readdirSync, statSync } from "node:fs";
import { test } from "node:test";

import { assertClose, fromNpy, toNpy, workspace, writePictures } from "./support.mjs";

/** A workspace with six 8x8 pictures, compiled to set.npz and simulated to states.npy. */
function compiled(t, ...options) {
  const space = workspace(t);
  const pixels = writePictures(space);
  const data = ["pictures.npy", "--labels", "labels.npy", "--size", 8];
  space.ok("compile", ...data, "--effort", "fast", "-o", "set.npz", ...options);
  space.ok("simulate", "set.npz", "-o", "states.npy");
  return { space, pixels, load: (name) => fromNpy(space.read(name)) };
}

test("simulated circuits have the fidelity that the set reports", (t) => {
  const { space, load } = compiled(t);
  space.ok("encode", "pictures.npy", "--size", 8, "-o", "exact.npy");
  space.ok("export", "set.npz", "-o", "figures.csv");
  const [states, exact] = [load("states.npy"), load("exact.npy")];
  assert.deepEqual(states.shape, [6, 128]);
  const [header, ...rows] = String(space.read("figures.csv")).trim().split("\n");
  const column = header.split(",").indexOf("fidelity");
  assert.equal(rows.length, 6);
  rows.forEach((row, item) => {
    const state = states.values.subarray(item * 128, (item + 1) * 128);
    const overlap = state.reduce((sum, value, i) => sum + value * exact.values[item * 128 + i], 0);
    assertClose(overlap ** 2, Number(row.split(",")[column]), 1e-8);
  });
});

test("an exported circuit simulates and decodes as it did in its set", (t) => {
  const { space, load } = compiled(t);
  space.ok("decode", "set.npz", "--index", 4, "-o", "expected.npy");
  for (const format of ["qasm2", "qasm3"]) {
    space.ok("export", "set.npz", "--index", 4, "--format", format, "-o", "four.qasm");
    space.ok("simulate", "four.qasm", "-o", "state.npy");
    assertClose(load("state.npy").values, load("states.npy").values.subarray(512, 640), 1e-14);
    space.ok("decode", "four.qasm", "--size", 8, "-o", "pixels.npy");
    assertClose(load("pixels.npy").values, load("expected.npy").values, 1);
  }
  assert.match(space.run("export", "set.npz", "-o", "first.txt").stderr, /first of 6 circuits/);
  space.badInput(/set.npz: has 6 items/, "export", "set.npz", "--index", 6, "-o", "six.qasm");
});

test("OpenQASM decodes in the order and colour that it was compiled with", (t) => {
  const { space, load } = compiled(t, "--order", "snake", "--colour", "--limit", 1);
  space.ok("export", "set.npz", "-o", "one.qasm");
  space.ok("decode", "set.npz", "-o", "expected.npy");
  assert.equal(space.json("decode", "one.qasm", "-o", "pixels.npy").order, "snake");
  assertClose(load("pixels.npy").values, load("expected.npy").values, 1);
  assert.equal(space.json("decode", "one.qasm", "--order", "rows", "-o", "a.npy").order, "rows");
});

test("a folder takes every circuit, and never mixes with old files", (t) => {
  const { space } = compiled(t, "--patches", 4, "--limit", 2);
  assert.equal(space.json("export", "set.npz", "--format", "svg", "-o", "all/").count, 8);
  assert.deepEqual(readdirSync(space.path("all")).slice(3, 5), ["0-03.svg", "1-00.svg"]);
  space.badInput(/all: already holds .svg/, "export", "set.npz", "--format", "svg", "-o", "all");
  const { ino } = statSync(space.path("all"));
  space.ok("export", "set.npz", "-o", "all");
  assert.equal(readdirSync(space.path("all")).length, 16);
  assert.equal(statSync(space.path("all")).ino, ino);
  space.badInput(/must be a folder/, "export", "set.npz", "-o", "one.qasm");
  space.badInput(/holds no circuits/, "export", "pictures.npy", "-o", "none/");
  assert.ok(!readdirSync(space.folder).some((name) => /^(none|one)/.test(name)));
});

test("the originals of an .h5 file must be what was compiled", (t) => {
  const { space } = compiled(t);
  const command = ["export", "set.npz", "--originals", "pictures.npy", "-o", "set.h5"];
  assert.equal(space.json(...command).count, 6);
  writePictures(space, { classes: 3 });
  space.badInput(/pictures.npy: item 1 is not what circuit 1 was compiled from/, ...command);
});

test("states and their negatives decode to the pixels, in any order and patches", (t) => {
  const space = workspace(t);
  const pixels = writePictures(space);
  for (const options of [[], ["--order", "snake"], ["--patches", 4]]) {
    space.ok("encode", "pictures.npy", "--size", 8, ...options, "-o", "states.npy");
    const { values, shape } = fromNpy(space.read("states.npy"));
    const negated = values.map((value) => -value);
    space.write("negated.npy", toNpy(negated, shape));
    for (const name of ["states.npy", "negated.npy"]) {
      space.ok("decode", name, ...options, "-o", "back.npy");
      assert.deepEqual(fromNpy(space.read("back.npy")), { shape: [6, 8, 8], values: pixels });
    }
  }
  space.ok("decode", "states.npy", "-o", "sheet.png");
  assert.equal(space.read("sheet.png").readUInt32BE(16), 3 * 8 + 2);
});

test("a larger bond dimension keeps more of the picture", (t) => {
  const space = workspace(t);
  const pixels = writePictures(space);
  const [one, two, full] = [1, 2, 8].map(
    (bond) =>
      space.json("decode", "pictures.npy", "--size", 8, "--bond", bond, "-o", "cut.npy")
        .mean_fidelity,
  );
  assert.ok(one < two && two < full);
  assertClose(full, 1, 1e-6);
  assert.deepEqual(fromNpy(space.read("cut.npy")).values, pixels);
});

test("few shots leave pixels unseen, and many give the picture", (t) => {
  const space = workspace(t);
  writePictures(space, { count: 1 });
  const measure = (shots, name) => {
    space.ok("simulate", "pictures.npy", "--shots", shots, "-o", name);
    return space.json("decode", name, "-o", "measured.npy");
  };
  assert.equal(measure(1, "counts.json").unseen_pixels, 1023);
  assertClose(measure(100, "counts.json").unseen_pixels, 1024 * Math.exp(-100 / 1024), 10);
  assertClose(measure(1024, "counts.npy").unseen_pixels / 1024, 0.37, 0.04);
  assert.equal(measure(4_000_000, "counts.json").unseen_pixels, 0);
  space.ok("decode", "pictures.npy", "-o", "exact.npy");
  const [measured, exact] = ["measured.npy", "exact.npy"].map((name) => fromNpy(space.read(name)));
  assertClose(measured.values, exact.values, 12);
});

test("counts depend on the seed, and not on threads, --index or the kind of file", (t) => {
  const { space, load } = compiled(t);
  const counts = (...options) => {
    space.ok("simulate", "set.npz", "--shots", 500, ...options, "-o", "counts.npy");
    return load("counts.npy").values;
  };
  const all = counts("--threads", 1);
  assert.deepEqual(counts("--threads", 3), all);
  assert.deepEqual(counts("--index", 2), all.slice(256, 384));
  assert.notDeepEqual(counts("--seed", 1), all);
  space.ok("export", "set.npz", "--index", 2, "-o", "two.qasm");
  space.ok("simulate", "two.qasm", "--shots", 500, "-o", "counts.npy");
  assert.deepEqual(load("counts.npy").values, all.slice(256, 384));
  space.badUsage(/needs --shots/, "simulate", "set.npz", "-o", "counts.json");
});

test("a model becomes a measured circuit, or a header", (t) => {
  const { space } = compiled(t);
  space.ok("train", "set.npz", "--epochs", 1, "--validation", 0.34, "-o", "model.npz");
  const gates = (...words) => {
    space.ok("export", ...words, "-o", "out.qasm");
    return String(space.read("out.qasm")).match(/^(ry|cx|measure).*/gm);
  };
  const [loader, classifier] = [gates("set.npz", "--index", 3), gates("model.npz")];
  assert.match(classifier.at(-1), /^measure/);
  assert.deepEqual(gates("model.npz", "--after", "set.npz", "--index", 3), [
    ...loader,
    ...classifier,
  ]);
  space.ok("export", "model.npz", "-o", "model.h");
  assert.match(String(space.read("model.h")), /kClasses\{\{\s+"0",\s+"1",/);
});

test("a model's template, with a row of its angles, is that item's own file", (t) => {
  const { space } = compiled(t);
  const data = ["pictures.npy", "--labels", "labels.npy", "--size", 8];
  space.ok("train", ...data, "--depth", 1, "--epochs", 1, "--validation", 0.34, "-o", "model.npz");
  const after = ["export", "model.npz", "--after", "pictures.npy"];
  space.ok(...after, "--template", "-o", "all/");
  space.ok(...after, "--index", 4, "--format", "qasm3", "-o", "one.qasm");
  const gates = (name) => String(space.read(name)).replace(/^(\/\/|input).*\n/gm, "");
  const angles = String(space.read("all/angles.csv")).split("\n")[4].split(",");
  const bound = gates("all/template.qasm").replace(/theta_(\d+)/g, (_, index) => angles[+index]);
  assert.equal(bound, gates("one.qasm"));
  assert.doesNotMatch(String(space.read("all/template.qasm")), /label:|fidelity:/);
  for (const [words, message] of [
    [[...after, "-o", "lone.qasm"], /must be a folder/],
    [["export", "set.npz", "--format", "qasm2", "-o", "two.qasm"], /no parameters/],
    [["export", "set.npz", "-o", "drawn.svg"], /only OpenQASM 3 and Python/],
    [["export", "model.npz", "-o", "model.qasm"], /applies to a circuit set/],
  ]) {
    assert.match(space.run(...words, "--template").stderr, message);
  }
});

test("bad input gets one line and leaves no output", (t) => {
  const space = workspace(t);
  const refuse = (command, body, pattern) => {
    space.write("bad.qasm", `OPENQASM 2.0;\n${body}`);
    space.badInput(pattern, command, "bad.qasm", "-o", "out.npy");
  };
  refuse("simulate", "qreg q[67];", /bad.qasm: line 2: 67 qubits/);
  refuse("simulate", "qreg q[1];\nfoo q;", /bad.qasm: line 3: unknown gate "foo"/);
  refuse("decode", "qreg q[1];", /bad.qasm: .* not a picture/);
  refuse("decode", "qreg q[3]; h q; t q;", /bad.qasm: .* complex amplitudes/);
  space.write("bad.json", '{"011": 1, "01": 2}');
  space.badInput(/bad.json: .*bits/, "decode", "bad.json", "-o", "out.npy");
  assert.ok(!existsSync(space.path("out.npy")));
  space.badInput(/bad.qasm/, "export", "bad.qasm", "-o", "bad.qasm");
  space.badUsage(/is one circuit/, "export", "bad.qasm", "-o", "out.h5");
  space.badUsage(/end in .png or .npy/, "decode", "bad.json", "-o", "out.jpg");
  space.badUsage(/must be a folder, or end in/, "export", "bad.qasm", "-o", "out.pdf");
});

test("the encoding travels through counts and through converted OpenQASM", (t) => {
  const { space, load } = compiled(t, "--order", "snake", "--limit", 2);
  space.ok("decode", "set.npz", "-o", "expected.npy");
  for (const name of ["counts.json", "counts.npz"]) {
    space.ok("simulate", "set.npz", "--shots", 1_000_000, "-o", name);
    assert.equal(space.json("decode", name, "-o", "back.npy").order, "snake");
    assertClose(load("back.npy").values, load("expected.npy").values, 20);
  }
  space.ok("export", "set.npz", "--index", 1, "-o", "one.qasm");
  for (const format of ["qasm3", "braket", "pennylane-qasm"]) {
    space.ok("export", "one.qasm", "--format", format, "-o", "other.qasm");
    space.ok("decode", "other.qasm", "-o", "back.npy");
    assert.deepEqual(load("back.npy").values, load("expected.npy").values.slice(64));
  }
});

test("exported OpenQASM is a set of one item", (t) => {
  const { space } = compiled(t, "--order", "rows");
  space.ok("train", "set.npz", "--epochs", 1, "--validation", 0.34, "-o", "model.npz");
  space.ok("export", "set.npz", "-o", "all/");
  const scores = (...data) => {
    space.ok("predict", "model.npz", ...data, "-o", "scores.csv");
    return String(space.read("scores.csv"))
      .trim()
      .split("\n")
      .map((row) => row.replace(/^.*?,/, ""));
  };
  assert.deepEqual(scores("all/0.qasm", "all/1.qasm"), scores("set.npz", "--limit", 2));
  space.ok("export", "model.npz", "--after", "all/1.qasm", "-o", "both.qasm");
  space.badInput(/holds a classifier/, "predict", "model.npz", "both.qasm");
});

test("originals stand beside their reconstructions, enlarged", (t) => {
  const { space } = compiled(t, "--limit", 2);
  const sheet = (originals) =>
    space.json("decode", "set.npz", "--originals", originals, "-o", "pairs.png");
  assert.ok(sheet("pictures.npy").mean_psnr > 30);
  assert.ok(space.read("pairs.png").readUInt32BE(16) > 512);
  space.write("black.npy", toNpy(new Uint8Array(128), [2, 8, 8]));
  assert.ok(sheet("black.npy").mean_psnr < 15);
  space.badUsage(/needs a .png/, "decode", "set.npz", "--originals", "black.npy", "-o", "a.npy");
});

test("a device adds its noise to counts and pictures, and its qubits to exports", (t) => {
  const { space, load } = compiled(t, "--limit", 1);
  const counts = (file, ...options) => {
    space.ok("simulate", file, "--shots", 20_000, ...options, "-o", "counts.npy");
    return load("counts.npy").values;
  };
  space.write("clean.json", '{"qubits": 9, "two_qubit_error": 0}');
  space.write("noisy.json", '{"qubits": 9, "two_qubit_error": 0.05}');
  const expected = load("states.npy").values.map((amplitude) => 20_000 * amplitude ** 2);
  assertClose(counts("set.npz", "--device", "clean.json"), expected, 80);
  assertClose(counts("set.npz", "--device", "noisy.json@0"), expected, 80);
  space.ok("export", "set.npz", "--device", "noisy.json", "-o", "one.qasm");
  assert.deepEqual(
    counts("one.qasm", "--device", "noisy.json"),
    counts("set.npz", "--device", "noisy.json"),
  );
  const { initial_layout: layout } = space.json(
    "simulate",
    "set.npz",
    "--shots",
    1,
    "--device",
    "noisy.json",
    "-o",
    "a.json",
  );
  assert.ok(String(space.read("one.qasm")).includes(`// initial_layout: ${layout.join(" ")}\n`));
  const psnr = (device) =>
    space.json(
      "decode",
      "set.npz",
      "--device",
      device,
      "--originals",
      "pictures.npy",
      "-o",
      "a.png",
    ).mean_psnr;
  assert.ok(psnr("clean.json") > psnr("noisy.json") + 3);
  space.badUsage(/needs --shots/, "simulate", "set.npz", "--device", "clean.json", "-o", "a.npy");
});
