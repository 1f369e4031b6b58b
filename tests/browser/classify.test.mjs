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

const winner = (visit, digit) =>
  visit.page.locator(".scores .wins span", { hasText: new RegExp(`^${digit}$`) }).waitFor();

async function assertReadsZeroAndOne(visit) {
  const onRing = (turn) => [0.5 + 0.2 * Math.sin(turn), 0.5 + 0.3 * Math.cos(turn)];
  await visit.button("Clear", "#scores").click();
  for (let turn = 0; turn < 2 * Math.PI; turn += 1)
    await visit.stroke("#scores .pad svg", onRing(turn), onRing(turn + 1));
  await winner(visit, 0);
  await visit.button("Clear", "#scores").click();
  await visit.stroke("#scores .pad svg", [0.3, 0.3], [0.27, 0.7]);
  await winner(visit, 1);
}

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
  await visit.trainedFor(36);
  await assertCurve(visit, { recipe: "demo", epochs: 36 });
  assertNear(await visit.number("Batches"), 460, 13);
  assertNear(await visit.number("Val. loss"), 0.552, 0.012);
  await visit.page.getByRole("row", { name: /^Validation loss 0\.5\d\d 0\.552$/ }).waitFor();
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
  await visit.trainedFor(1);
  await visit.page.reload();
  await visit.trainedFor(1);
  await visit.button("Play").click();
  await visit.trainedFor(3);
  await assertCurve(visit, { depth: 4, epochs: 3 });
  const accuracy = await visit.stat("Val. accuracy");
  assert.ok(parseFloat(accuracy) > 85);

  await assertReadsZeroAndOne(visit);
  const scores = await visit.table("scores");
  assertNear(sum(scores.map(([, share]) => share)), 1, 1e-8);
  const saved = await visit.download(visit.button("Save model"));
  assert.deepEqual((await qixel.readModel(saved)).classes, ["0", "1"]);

  await visit.field("Model", "#setup").selectOption("svm");
  await visit.page.locator("#training .work li", { hasText: accuracy }).getByText("Open").click();
  await visit.trainedFor(3);
  await visit.button("Reset").click();
  await visit.stat("Batches", /^0$/);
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
  await visit.trainedFor(epochs + 1);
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
  await assertReadsZeroAndOne(visit);
});

test("in mid-epoch all figures are of one model, and uneven classes are pointed out", async (t) => {
  const visit = await open(t, "#effort=fast&classes=0-2-3&depth=8&batch=1&epochs=1000");
  await visit.button("Play").click();
  await visit.stat("Epoch", /^[1-9]/);
  await visit.button("Pause").click();
  await visit.stat("Mistakes", /\d mistake/);
  const rows = (await visit.table("confusion")).map((row) => row.slice(1));
  const right = rows.map((row, truth) => row[truth]);
  assertNear(await visit.number("Val. accuracy"), (100 * sum(right)) / sum(rows.flat()), 0.005);
  const shares = rows.map((row, truth) => right[truth] / sum(row));
  assertNear(await visit.number("Balanced"), (100 * sum(shares)) / 3, 0.005);
});

test("a Fashion model keeps its class names; a field shows the number that is used", async (t) => {
  const visit = await open(t, "#effort=fast&data=fashion&classes=1-8&depth=1&epochs=1");
  await visit.field("Batch").fill("99999");
  await visit.button("Play").click();
  await visit.trainedFor(1);
  assert.equal(await visit.field("Batch").inputValue(), "4096");
  const saved = await visit.download(visit.button("Save model"));
  const { classes, settings } = await qixel.readModel(saved);
  assert.deepEqual([classes, settings.batch], [["bag", "trouser"], 4096]);
  assert.deepEqual((await visit.runCommand("#classify")).classes, classes);

  await visit.field("Data set", "#data").selectOption("mnist");
  await visit.choose("Load model", upload("clothes.npz", saved));
  await visit.reloadWith("loaded=");
  await visit.stat("Model", "clothes.npz");
  await visit.page.locator("#scores").getByText("bag").waitFor();
});
