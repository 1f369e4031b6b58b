// The Data set section.
import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { load } from "qixel";
import { inProject, SITE } from "./browser.mjs";
import { fidelity, frqi, greyImage, pattern, sum, upload } from "./truth.mjs";
import { assertNear, NOT_IN_WEBKIT, useSite } from "./visit.mjs";

const open = useSite();
const qixel = await load();
const tags = (visit, figure = "#gallery") => visit.page.locator(`${figure} .tag span:last-child`);

test("the gallery and the histogram show the bundled circuits", async (t) => {
  const { fidelities, classOf } = await qixel.read(inProject("assets/mnist-circuits.npz"));
  const visit = await open(t, "#effort=fast&sort=worst");
  assert.equal(await visit.number("Pictures"), 4000);
  assertNear(await visit.number("Mean fidelity"), (100 * sum(fidelities)) / 4000, 0.005);

  const ascending = [...fidelities.slice().sort()].map((value) => `${(100 * value).toFixed(1)}%`);
  const shown = await tags(visit).allTextContents();
  assert.ok(shown.length > 10 && shown.length < 100, "only the tiles in view exist");
  assert.deepEqual(shown, ascending.slice(0, shown.length));
  await visit.page
    .locator("#gallery .gallery")
    .evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await tags(visit)
    .last()
    .filter({ hasText: ascending.at(-1) })
    .waitFor();

  const bars = await visit.table("histogram");
  for (const [digit, from, to, count] of bars) {
    const inBar = fidelities.filter(
      (value, item) => classOf[item] === digit && value >= from && value < to,
    );
    assert.equal(count, inBar.length);
  }
  const small = bars.findLastIndex(([, , , count]) => count > 0 && count < 10);
  const [, from, to, count] = bars[small];
  const bar = visit.page.locator("#histogram .bars button").nth(small);
  await bar.click();
  await visit.page.locator(".bar-pictures", { hasText: await bar.getAttribute("title") }).waitFor();
  const inBar = await tags(visit, "#histogram").allTextContents();
  assert.equal(inBar.length, count);
  inBar.forEach((text) => assertNear(parseFloat(text), 50 * (from + to), 50 * (to - from) + 0.05));

  await visit.field("Data set", "#data").selectOption("fashion");
  await visit.stat("Pictures", "2,000");
  await visit.assertNoBanner();
});

test("a folder compiles and downloads, and its class names stay text", async (t) => {
  const root = await mkdtemp(join(tmpdir(), "qixel-"));
  t.after(() => rm(root, { recursive: true }));
  const classes = ["<img src=x onerror=alert(1)>", "=1+1"];
  const pictures = Array.from({ length: 6 }, (_, index) => pattern(8, index));
  for (const [index, pixels] of pictures.entries()) {
    const folder = join(root, classes[Math.floor(index / 3)]);
    await mkdir(folder, { recursive: true });
    await greyImage(pixels).toFile(join(folder, `${index}.png`));
  }
  await writeFile(join(root, "README"), "Six pictures");

  const visit = await open(t, "#effort=fast&dataDepth=2");
  await visit.choose("Open a folder", root);
  await visit.stat("Pictures", /^6$/);
  await visit.page.getByText("Skipped 1 file").waitFor();
  await visit.field("Picture size").selectOption("8");
  await visit.stat("Qubits", /^7$/);
  await visit.button("Compile all").click();
  await visit.stat("Compiled", "All 6");

  const set = await qixel.read(await visit.download(visit.button("Circuits as .npz")));
  assert.deepEqual(set.classes, classes);
  const actual = pictures.map((pixels, item) =>
    fidelity(frqi(pixels), qixel.stateAt(set, item).amplitudes),
  );
  assertNear(await visit.number("Mean fidelity"), (100 * sum(actual)) / 6, 0.006);

  assert.deepEqual(await visit.page.locator("#histogram .name").allTextContents(), classes);
  assert.equal(await visit.page.locator("img[src=x]").count(), 0);
  assert.equal((await visit.table("histogram")).at(-1)[0], "'=1+1");

  await visit.reloadWith("dataSize=8");
  await visit.stat("Compiled", "All 6");

  const mean = await visit.stat("Mean fidelity");
  const hdf5 = await visit.download(visit.button("HDF5 for PennyLane"));
  await visit.choose("Open files", upload("circuits.h5", hdf5));
  await visit.stat("Compiled", "circuits already");
  assert.equal(await visit.stat("Mean fidelity"), mean);
  await visit.assertNoBanner();
});

for (const address of ["", pathToFileURL(join(SITE, "qixel.html")).href]) {
  test(
    `a dropped folder opens on ${address ? "qixel.html" : "the site"}`,
    NOT_IN_WEBKIT,
    async (t) => {
      const visit = await open(t, `${address}#size=8&cnots=8&effort=fast`);
      await visit.fitted();
      const browser = await visit.page.context().newCDPSession(visit.page);
      const data = { items: [], files: [inProject("assets/photos")], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await browser.send("Input.dispatchDragEvent", { type, x: 99, y: 99, data });
      await visit.stat("Pictures", /^6$/);
      await visit.assertNoBanner();
    },
  );
}

test("a cancelled compilation resumes after a reload", async (t) => {
  const visit = await open(t, "#effort=fast");
  await visit.button("Compile all").click();
  await visit.stat("Compiled", /^[1-9]\d+ of 4,000/);
  await visit.button("Cancel").click();
  await visit.button("Resume").waitFor();
  const done = await visit.number("Compiled", /compiled\.$/);

  await visit.page.reload();
  await visit.button("Resume").waitFor();
  assert.equal(await visit.number("Compiled"), done);
  assert.ok(await visit.button("Circuits as .npz").isDisabled(), "not the bundled set instead");
  await visit.button("Resume").dblclick({ delay: 50 });
  assert.ok((await visit.number("Compiled", /a second/)) > done);
  assert.ok(await visit.button("Cancel").isVisible(), "the second click does not cancel");
  await visit.assertNoBanner();
});

test("a damaged file gets a message, which goes with the next action", async (t) => {
  const visit = await open(t, "#effort=fast");
  const header = Buffer.from([0, 0, 8, 3, 0, 0, 0, 9, 0, 0, 0, 28, 0, 0, 0, 28]);
  await visit.choose("Open files", upload("cut-images-idx3-ubyte", header));
  await visit.banner(/cut-images-idx3-ubyte/);
  await visit.field("Data set", "#data").selectOption("fashion");
  await visit.stat("Pictures", "2,000");
  await visit.assertNoBanner();
});
