import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { test } from "node:test";

import { assertClose, needsTestData, testData, workspace, writePictures } from "./support.mjs";

const labelled = ["pictures.npy", "--labels", "labels.npy"];
const train = ["train", ...labelled, "--size", 8];

function spots(t, classes = 3) {
  const space = workspace(t);
  writePictures(space, { count: 240, classes });
  return space;
}

test("train reports its curve and confusion matrices, and predict agrees", (t) => {
  const space = workspace(t);
  writePictures(space, { count: 30, side: 10, classes: 3 });
  space.write("test.npy", space.read("pictures.npy"));
  space.write("answers.npy", space.read("labels.npy"));
  writePictures(space, { count: 240, classes: 3 });
  const testSet = ["--test", "test.npy", "--test-labels", "answers.npy"];
  const report = space.json(
    ...train,
    ...testSet,
    "--epochs",
    5,
    "--curves",
    "c.csv",
    "-o",
    "m.npz",
  );
  assert.deepEqual([report.val_accuracy, report.test_accuracy], [1, 1]);
  assert.deepEqual(report.val_confusion.flat(), [8, 0, 0, 0, 8, 0, 0, 0, 8]);
  const [header, ...rows] = space.read("c.csv").toString().trim().split(/\r?\n/);
  assert.equal(header, "epoch,train_loss,train_accuracy,val_loss,val_accuracy");
  assertClose(
    rows.map((row) => Number(row.split(",")[3])),
    report.curve.map((epoch) => epoch.val_loss),
    1e-7,
  );
  const predicted = space.json("predict", "m.npz", "test.npy", "--labels", "answers.npy");
  assert.deepEqual(predicted.predictions.slice(0, 4), [0, 1, 2, 0]);
  assert.deepEqual(predicted.confusion, report.test_confusion);
  assert.equal(space.ok("predict", "m.npz", "pictures.npy", "--limit", 2), "0\n1\n");
});

test("--curves writes a plot under a name that ends in .svg", (t) => {
  const space = spots(t);
  space.ok(...train, "--epochs", 3, "--curves", "c.svg", "-o", "m.npz");
  assert.match(space.read("c.svg").toString(), /<svg .*validation.*accuracy/s);
});

test("the user's own labels come back, and stay text in a table", (t) => {
  const space = spots(t, 2);
  for (const names of [
    [3, 7],
    ["=1+1", "chat noir"],
    ["7", "7a"],
  ]) {
    space.write("words.txt", `${names.join("\n")}\n`.repeat(120));
    space.ok("train", "pictures.npy", "--labels", "words.txt", "--size", 8, "-o", "m.npz");
    const predict = ["predict", "m.npz", "pictures.npy", "--limit", 2];
    assert.deepEqual(space.json(...predict).predictions, names);
    space.ok(...predict, "-o", "table.csv");
    assert.doesNotMatch(space.read("table.csv").toString(), /(^|,)"?=/m);
  }
});

test("a model prepares pictures of another size as its own", (t) => {
  const space = spots(t);
  space.ok(...train, "--order", "snake", "-o", "m.npz");
  writePictures(space, { count: 5, side: 20, classes: 3 });
  assert.deepEqual(space.json("predict", "m.npz", "pictures.npy").predictions, [0, 1, 2, 0, 1]);
  space.ok("encode", "pictures.npy", "--size", 16, "-o", "states.npy");
  space.badInput(/states\.npy/, "predict", "m.npz", "states.npy");
});

test("a circuit set trains, and threads do not change the model", (t) => {
  const space = spots(t);
  space.ok("compile", ...labelled, "--size", 8, "--depth", 1, "--effort", "fast", "-o", "set.npz");
  for (const threads of [1, 3]) {
    const { val_accuracy } = space.json("train", "set.npz", "--threads", threads, "-o", threads);
    assert.equal(val_accuracy, 1);
  }
  assert.deepEqual(space.read("1"), space.read("3"));
  assert.equal(space.json("predict", "1", ...labelled, "--shots", 100000).accuracy, 1);
});

test("folds give the mean of their accuracies", (t) => {
  const space = spots(t, 17);
  const report = space.json(...train, "--folds", 3, "--epochs", 1, "--depth", 1, "-o", "m.npz");
  const [a, b, c] = report.fold_accuracies;
  assert.ok(a !== b || b !== c);
  assertClose(report.val_accuracy, (a + b + c) / 3, 1e-12);
  assert.equal(report.val_count, 80);
});

test("a set too small for validation trains whole, and says so", (t) => {
  const report = spots(t).json(...train, "--limit", 4);
  assert.deepEqual([report.train_count, report.val_count, report.val_accuracy], [4, 0, null]);
});

test("training for shots says that it reads amplitudes", (t) => {
  const words = ["pictures.npy", "--labels", "labels.npy", "--shots", 100, "--epochs", 1];
  assert.match(spots(t).json("train", ...words).read[0], /as 32x32 grey amplitude/);
});

test("what cannot work is refused before training, and leaves no file", (t) => {
  const space = spots(t);
  const out = ["-o", "m.npz"];
  space.badInput(/pictures\.npy: .*needs labels/, "train", "pictures.npy", ...out);
  space.badInput(/two classes/, ...train, "--classes", 1, ...out);
  space.badInput(/would be empty/, ...train, "--limit", 4, "--validation", 0.1, ...out);
  space.badInput(/depth \d+ .*would fit/, ...train, "--depth", 1000, "--memory", 1, ...out);
  space.badInput(/no labels/, ...train, "--test", "pictures.npy", ...out);
  space.write("labels", space.read("labels.npy"));
  space.badInput(/also an input/, "train", "pictures.npy", "--labels", "labels", "-o", "labels");
  space.badUsage(/no bond option/, ...train, "--bond", 8, ...out);
  space.badUsage(
    /^qixel: --penalty: .* to 10000/,
    ...train,
    "--model",
    "svm",
    "--penalty",
    1e6,
    ...out,
  );
  space.badUsage(/from 2 to 100/, ...train, "--folds", 101, ...out);
  space.badUsage(/needs --test/, ...train, "--test-labels", "labels.npy", ...out);
  space.badUsage(/same file/, ...train, "--curves", "./m.npz", ...out);
  space.badInput(/pictures\.npy: is not a model/, "predict", "pictures.npy", "pictures.npy");
  assert.ok(!existsSync(space.path("m.npz")));
});

test("the default recipe tells real zeros from ones", needsTestData, (t) => {
  const [training, held] = ["train", "t10k"].map((part) =>
    testData(`mnist/${part}-images-idx3-ubyte.gz`),
  );
  const words = ["train", training, "--classes", "0,1", "--limit", 4000, "--test", held];
  assert.ok(workspace(t).json(...words, "-o", "m.npz").test_accuracy >= 0.997);
});

test("train and predict take either depth of an HDF5 file", needsTestData, (t) => {
  const space = workspace(t);
  const file = testData("pennylane/low-depth-mnist-sample.h5");
  space.ok("export", file, "--depth", 8, "-o", "deep.h5");
  const brief = ["--epochs", 1, "--validation", 0.5, "-o", "m.npz"];
  const fit = (...data) => space.json("train", ...data, ...brief).val_loss;
  assert.equal(fit(file, "--circuit-depth", 8), fit("deep.h5"));
  assert.notEqual(fit(file), fit("deep.h5"));
  const loss = (...data) => space.json("predict", "m.npz", ...data).loss;
  assert.equal(loss(file, "--circuit-depth", 8), loss("deep.h5"));
});

test("many small classes still leave items to validate on", (t) => {
  const space = workspace(t);
  writePictures(space, { count: 51, classes: 17 });
  const report = space.json(...train, "--epochs", 1, "-o", "m.npz");
  assert.deepEqual([report.train_count, report.val_count], [46, 5]);
});

test("a table trains with no option, and new rows are matched by their headings", (t) => {
  const space = workspace(t);
  const rows = Array.from({ length: 60 }, (_, i) => ({
    mass: 5000 + 900 * Math.sin(i),
    width: 0.003 * (i % 2) + 0.001 * Math.cos(3 * i),
    label: ["thin", "wide"][i % 2],
  }));
  const csv = (columns, some) =>
    [columns, ...some.map((row) => columns.map((name) => row[name])), ""].join("\n");
  space.write("table.csv", csv(["mass", "width", "label"], rows));
  assert.match(space.ok("train", "table.csv"), /^Wrote model\.npz: .*standardised/);
  assert.match(space.ok("train", "table.csv", "--epochs", 1), /^Wrote model-2\.npz/);
  space.write("new.csv", csv(["width", "mass"], rows.slice(0, 3)));
  assert.equal(space.ok("predict", "model.npz", "new.csv"), "thin\nwide\nthin\n");
  space.write("new.csv", csv(["mass", "label"], rows));
  space.badInput(/new\.csv: .*"width"/, "predict", "model.npz", "new.csv");
});

test("predict names a picture with its class folder, and reads states in another order", (t) => {
  const space = spots(t);
  space.ok(...train, "--epochs", 5, "-o", "m.npz");
  mkdirSync(space.path("new/cross"), { recursive: true });
  mkdirSync(space.path("new/ring"));
  space.ok("encode", "pictures.npy", "--size", 8, "--limit", 1, "-o", "one.npy");
  space.ok("decode", "one.npy", "--size", 8, "-o", "new/cross/0.png");
  space.write("new/ring/0.png", space.read("new/cross/0.png"));
  assert.equal(space.ok("predict", "m.npz", "new"), "cross/0.png: 0\nring/0.png: 0\n");

  space.ok("encode", "pictures.npy", "--size", 8, "--order", "rows", "-o", "rows.npy");
  assert.equal(space.json("predict", "m.npz", "rows.npy", "--labels", "labels.npy").accuracy, 1);
});
