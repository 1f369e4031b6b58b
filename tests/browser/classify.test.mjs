// The Classify section.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "qixel";
import { inProject } from "./browser.mjs";
import { sum, upload } from "./truth.mjs";
import { assertNear, useSite } from "./visit.mjs";

const open = useSite();
const qixel = await load();
const zerosAndOnes = await qixel.read(inProject("assets/mnist-circuits.npz"), { classes: [0, 1] });

async function trainedFor(visit, epochs) {
  await visit.stat("Epoch", new RegExp(`^${epochs}$`));
  await visit.button("Play").waitFor();
}

const winner = (visit, digit) =>
  visit.page.locator(".scores .wins span", { hasText: new RegExp(`^${digit}$`) }).waitFor();

async function assertCurve(visit, options) {
  const expected = qixel.train(zerosAndOnes, options).model.curve;
  const shown = await visit.table("training");
  assert.equal(shown.length, expected.length);
  expected.forEach((epoch, index) => {
    assertNear(shown[index][1], epoch.trainLoss, 1e-6);
    assertNear(shown[index][4], epoch.valAccuracy, 1e-6);
  });
}

test("the demo's recipe is one click away, and its mistakes add up", async (t) => {
  const visit = await open(t, "#effort=fast&epochs=1");
  await visit.button("Run the demo’s recipe").click();
  await trainedFor(visit, 5);
  await assertCurve(visit, { recipe: "demo" });
  assert.match(await visit.stat("Model"), /171 parameters/);
  const native = await visit.runCommand("#classify");
  assertNear(100 * native.val_accuracy, await visit.number("Val. accuracy"), 1);

  const [[, zeros, takenForOne], [, takenForZero, ones]] = await visit.table("confusion");
  assert.equal(sum([zeros, takenForOne, takenForZero, ones]), 400);
  assertNear(await visit.number("Val. accuracy"), (zeros + ones) / 4, 0.005);
  assert.equal(await visit.number("Mistakes"), takenForOne + takenForZero);
  await visit.button(`${ones} of “1” taken for “1”`).click();
  await visit.stat("Mistakes", "taken for");
  assert.deepEqual(
    [...new Set(await visit.page.locator("#confusion .tag").allTextContents())],
    ["1as 1"],
  );
  await visit.assertNoBanner();
});

test("a run is stepped, reloaded and finished; its model reads drawings", async (t) => {
  const visit = await open(t, "#effort=fast&classes=0-1&depth=4&epochs=3");
  await visit.button("Step one epoch").click();
  await trainedFor(visit, 1);
  await visit.page.reload();
  await trainedFor(visit, 1);
  await visit.button("Play").click();
  await trainedFor(visit, 3);
  await assertCurve(visit, { depth: 4, epochs: 3 });
  const accuracy = await visit.stat("Val. accuracy");
  assert.ok(parseFloat(accuracy) > 85);

  await winner(visit, 0);
  await visit.button("Clear", "#scores").click();
  await visit.stroke("#scores .pad svg", [0.3, 0.3], [0.27, 0.7]);
  await winner(visit, 1);
  const scores = await visit.table("scores");
  assertNear(sum(scores.map(([, share]) => share)), 1, 1e-8);
  const saved = await visit.download(visit.button("Save model"));
  assert.deepEqual((await qixel.readModel(saved)).classes, ["0", "1"]);

  await visit.button("Reset").click();
  await visit.stat("Batches", /^0$/);
  await visit.field("Model", "#setup").selectOption("svm");
  await visit.page.locator(".runs li", { hasText: accuracy }).waitFor();
  await visit.choose("Load model", upload("mine.npz", saved));
  await visit.stat("Model", "mine.npz");
  await winner(visit, 1);
  await visit.assertNoBanner();
});

test("pausing holds a long run where it is, and playing goes on from there", async (t) => {
  const visit = await open(t, "#effort=fast&classes=0-1&epochs=1000");
  await visit.button("Play").click();
  await visit.stat("Epoch", /^[1-9]/);
  await visit.button("Pause").click();
  await visit.page.locator("#training [aria-busy=false]").waitFor();
  const epochs = await visit.number("Epoch");
  await visit.button("Step one epoch").click();
  await trainedFor(visit, epochs + 1);
});

test("the example trains once it is seen; one class alone gets a message", async (t) => {
  const visit = await open(t, "#effort=fast");
  await visit.page.locator("#training").scrollIntoViewIfNeeded();
  await visit.stat("Batches", /^[1-9]/);
  await visit.page.evaluate(() => (location.hash = "effort=fast&classes=3"));
  await visit.button("Play").click();
  await visit.banner(/class/);
});

test("a model of ink on paper is shown the drawing as that", async (t) => {
  const digits = await qixel.read(inProject("assets/mnist.npz"), { classes: [0, 1], limit: 300 });
  const onPaper = { ...digits, pixels: digits.pixels.map((value) => 255 - value) };
  const { model } = qixel.train(onPaper, { model: "svm" });
  const visit = await open(t, "#effort=fast&epochs=1");
  await visit.choose("Load model", upload("paper.npz", Buffer.from(qixel.toNpz(model))));
  await winner(visit, 0);
  await visit.button("Clear", "#scores").click();
  await visit.stroke("#scores .pad svg", [0.3, 0.3], [0.27, 0.7]);
  await winner(visit, 1);
});
