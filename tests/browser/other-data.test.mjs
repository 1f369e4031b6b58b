// Amplitudes, tables, photos of handwriting, and files that take a rule or a question to read.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "qixel";
import sharp from "sharp";
import { inProject } from "./browser.mjs";
import { fidelity, greyImage, pattern, runQasm, sum, upload, zipOf } from "./truth.mjs";
import { assertNear, useSite } from "./visit.mjs";

const open = useSite();
const qixel = await load();
const QUICK = "#size=8&cnots=8&effort=fast";

test("the figures about amplitudes agree with the definition", async (t) => {
  const pixels = pattern(8);
  const norm = Math.hypot(...pixels);
  const exact = pixels.map((value) => value / norm);
  const visit = await open(t, QUICK);
  await visit.choose("Open a photo", upload("mine.png", await greyImage(pixels).png().toBuffer()));
  await visit.field("Encoding").selectOption("Grey (amplitudes)");
  await visit.page.locator("#overview", { hasText: "on 6 qubits" }).waitFor();
  await visit.page.locator("#compile code", { hasText: /mine.*--encoding amplitude/ }).waitFor();
  await visit.fitted();

  const picture = visit.page.locator(".inspected");
  const cell = (await picture.boundingBox()).width / 8;
  await picture.hover({ position: { x: 6.5 * cell, y: 1.5 * cell } });
  await visit.stat("Address", "001110");
  assertNear(await visit.number("Amplitude"), exact[14], 1e-4);

  const state = runQasm((await visit.download(visit.button("OpenQASM"))).toString());
  assertNear(await visit.number("Fidelity"), 100 * fidelity(state, exact), 0.005);
  const shown = await visit.pixels("The reconstruction");
  const squares = sum(shown.map((value, pixel) => ((value - pixels[pixel]) / 255) ** 2));
  assertNear(await visit.number("PSNR"), -10 * Math.log10(squares / pixels.length), 0.2);
  // The uniform state needs no CNOT, so the best such state does at least as well.
  const floor = await visit.number("With no CNOTs");
  assert.ok(floor >= (100 * sum(exact) ** 2) / 64 && floor < (await visit.number("Fidelity")));
  await visit.assertNoBanner();
});

test("a table opens as rows, and is compiled and trained on whatever its units", async (t) => {
  const rows = Array.from({ length: 120 }, (_, row) => {
    const wobble = (rate) => Math.sin(rate * row);
    const label = row % 2 ? "ripe" : "green";
    return [900 + 300 * wobble(1.3), 0.02 * (row % 2) + 0.004 * wobble(2.1), wobble(0.7), label];
  });
  const text = ["weight,sugar,spots,label", ...rows].join("\n");
  const visit = await open(t, QUICK);
  const file = upload("fruit.csv", Buffer.from(text));
  await visit.choose("Open files", file);
  await visit.stat("Rows", /^120$/);
  await visit.page.getByText("Features: weight, sugar, spots.").waitFor();
  await visit.button("Play").click();
  await visit.stat("Mistakes", /^0 mistakes/);

  await visit.button("Compile all").click();
  await visit.page.locator("#classify code", { hasText: "circuits.npz" }).waitFor();
  await visit.button("Play").click();
  await visit.stat("Mistakes", /^0 mistakes/);
  assert.equal((await visit.runCommand("#data", [file])).count, 120);
  await visit.assertNoBanner();
});

test("a set is trained on as amplitudes, and its command gives the same", async (t) => {
  const visit = await open(t, `${QUICK}&classes=2-3&depth=2&epochs=3`);
  await visit.field("Encoded as").selectOption("amplitude");
  await visit.stat("Qubits", /^10$/);
  await visit.button("Play").click();
  await visit.trainedFor(3);
  const accuracy = await visit.number("Val. accuracy");
  assert.ok(accuracy > 80);
  assertNear(100 * (await visit.runCommand("#classify")).val_accuracy, accuracy, 2.1);
  await visit.assertNoBanner();
});

test("IDX files chosen together are paired by content, and the splits kept apart", async (t) => {
  const idx = (shape, values) =>
    Buffer.of(0, 0, 8, shape.length, ...shape.flatMap((n) => [0, 0, 0, n]), ...values);
  const images = (count) => idx([count, 8, 8], Array(count).fill(pattern(8)).flat());
  const visit = await open(t, QUICK);
  await visit.choose("Open files", [
    upload("y.idx", idx([3], [4, 7, 9])),
    upload("x.idx", images(3)),
  ]);
  await visit.page.locator("#gallery .note", { hasText: /^Read 3 .*3 classes/ }).waitFor();

  await visit.choose("Open files", [
    upload("t10k-images-idx3-ubyte", images(2)),
    upload("t10k-labels-idx1-ubyte", idx([2], [0, 1])),
    upload("train-images-idx3-ubyte (1)", images(4)),
    upload("train-labels-idx1-ubyte (1)", idx([4], [0, 1, 0, 1])),
  ]);
  await visit.page
    .locator("#gallery .note", { hasText: /^Read 4 .*2 classes.*training/ })
    .waitFor();
  await visit.assertNoBanner();
});

test("an array with two readings gets a question, and the answer goes into commands", async (t) => {
  const values = Uint8Array.from([0, 1, 2].flatMap((phase) => pattern(8, phase)));
  const visit = await open(t, QUICK);
  await visit.choose(
    "Open files",
    upload("three.npy", Buffer.from(qixel.toNpy(values, [3, 8, 8]))),
  );
  await visit.button("--axes c,h,w").click();
  await visit.stat("Pictures", /^1$/);
  await visit.page.locator("#data code", { hasText: "three.npy --axes c,h,w" }).waitFor();
  await visit.assertNoBanner();
});

test("a damaged picture can be left out; odd class names stay apart and work in commands", async (t) => {
  const classes = ["-1", "golden_retriever_adult", "golden_retriever_puppy", 'red, "ripe"'];
  const zip = await zipOf("pets.zip", classes, 5, {
    "-1/cut.png": Buffer.from("\x89PNG", "latin1"),
  });
  const visit = await open(t, QUICK);
  await visit.drop(zip);
  await visit.page.getByText(/cut\.png.*--skip-damaged/).waitFor();
  assert.equal(await visit.number("Pictures"), 4000);
  await visit.button("--skip-damaged").click();
  await visit.page.getByText("left out 1 damaged picture").waitFor();
  await visit.page
    .locator("#gallery .tag", { hasText: /^…puppy/ })
    .first()
    .waitFor();

  await visit.button(classes[1]).click();
  await visit.field("Model", "#setup").selectOption("svm");
  assert.deepEqual(
    (await visit.runCommand("#classify", [zip])).classes,
    classes.filter((_, place) => place !== 1),
  );
});

test("an HDF5 file opens at each of its depths", async (t) => {
  const originals = await qixel.read(inProject("assets/mnist.npz"), { limit: 2, size: 8 });
  const set = qixel.compileSet(originals, { depth: 1, effort: "fast" });
  const file = upload("set.h5", Buffer.from(await qixel.toHdf5(set, { originals })));
  const visit = await open(t, `${QUICK}&dataDepth=1`);
  await visit.choose("Open files", file);
  await visit.stat("Compiled", "circuits already");
  await visit.button("--circuit-depth 0").click();
  await visit.page.getByText("Read 2 states").waitFor();
  assert.equal((await visit.runCommand("#data", [file])).count, 2);
  await visit.button("--circuit-depth 0").click();
  await visit.page.getByText("Read 2 circuits").waitFor();
});

test("a photo of pen on paper is matched to the model's pictures and classified", async (t) => {
  const digits = await qixel.read(inProject("assets/mnist.npz"), { classes: [0, 1], limit: 200 });
  const model = Buffer.from(qixel.toNpz(qixel.train(digits, { model: "svm" }).model));
  const photo = (shape) =>
    sharp(
      Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="480" height="320">
        <rect width="480" height="320" fill="#d8d2c4"/>
        <g fill="none" stroke="#223" stroke-width="4">${shape}</g></svg>`),
    ).jpeg();
  const visit = await open(t, `${QUICK}&epochs=1`);
  await visit.choose("Load model", upload("digits.npz", model));
  for (const [digit, shape] of [
    ["1", '<path d="M70 60L58 170"/>'],
    ["0", '<ellipse cx="400" cy="210" rx="35" ry="55"/>'],
  ]) {
    await visit.choose("Classify a photo", upload("note.jpg", await photo(shape).toBuffer()));
    await visit.page.locator("#scores").getByAltText("Your photo").waitFor();
    await visit.page.locator(".scores .wins span", { hasText: new RegExp(`^${digit}$`) }).waitFor();
    await visit.stat("Seen", "redrawn");
  }
  await visit.assertNoBanner();
});
