// Work is kept until the user deletes it, and is then gone from every tab.
import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { greyImage, pattern, upload, zipOf } from "./truth.mjs";
import { NOT_IN_WEBKIT, useSite } from "./visit.mjs";

const open = useSite();
const QUICK = "#size=8&cnots=8&effort=fast";
const small = await zipOf("small.zip", ["a", "b"], 4);
const other = await zipOf("other.zip", ["c", "d", "e"], 1);
const large = await zipOf("large.zip", ["a", "b"], 100);
/** With this, `large` takes minutes to compile. */
const SLOW = "&dataEffort=best&dataDepth=2";

const listed = ({ page }, text, within = "#stored") =>
  page.locator(`${within} .work li`, { hasText: text });
const agree = ({ page }) => page.on("dialog", (dialog) => dialog.accept());

const storedKeys = ({ page }) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((ok) => (request.onsuccess = () => ok(request.result)));
    const database = await result(indexedDB.open("qixel-1"));
    const keys = await result(database.transaction("work").objectStore("work").getAllKeys());
    database.close();
    return keys;
  });

async function startCompiling(visit, zip, count) {
  await visit.choose("Open files", zip);
  await visit.stat("Pictures", new RegExp(`^${count}$`));
  await visit.button("Compile all").click();
}

/** Waits until more circuits are done than now. */
async function goesOn(visit) {
  const done = await visit.number("Compiled", /^[1-9]/);
  await visit.stat("Compiled", new RegExp(`^(?!${done} )[1-9].* a second`));
}

test("circuits outlast other sets, other tabs, and opening the same files again", async (t) => {
  const visit = await open(t, `${QUICK}&dataDepth=1`);
  await startCompiling(visit, small, 8);
  await visit.stat("Compiled", "All 8");
  const circuits = await visit.download(visit.button("Circuits as .npz"));
  await visit.choose("Open files", upload("circuits.npz", circuits));
  await visit.stat("Compiled", "circuits already");

  const second = await visit.newTab(QUICK);
  await second.choose("Open files", other);
  await listed(visit, "other.zip").waitFor();
  await second.page.close();

  await visit.choose("Open files", { ...small, name: "renamed.zip" });
  await visit.stat("Compiled", "All 8");
  await visit.field("Encoded as").selectOption("amplitude");
  await visit.stat("Compiled", "Nothing");
  await visit.field("Encoded as").selectOption("frqi");
  await visit.stat("Compiled", "All 8");
  await visit.reloadWith("dataEncoding=frqi");
  await visit.stat("Compiled", "All 8");
  assert.equal(await listed(visit, /^data set/).count(), 3);
  await visit.assertNoBanner();
});

test("a compilation survives bad files and is offered later; deleting it reaches all tabs", async (t) => {
  const visit = await open(t, QUICK + SLOW);
  await startCompiling(visit, large, 200);
  await visit.choose("Open files", upload("notes.txt", Buffer.from("Dear diary")));
  await visit.banner(/notes\.txt/);
  await visit.drop(upload("cat.webp", await greyImage(pattern(8)).webp().toBuffer()));
  await visit.banner(/^(?!.*notes).*cat\.webp/);
  await goesOn(visit);

  const second = await visit.newTab(QUICK);
  await listed(second, /large\.zip.* of 200/, "#whole-set")
    .getByText("Open")
    .click();
  await second.stat("Compiled", /^[1-9]\d* of 200/);
  await second.button("Resume").waitFor();

  agree(second);
  await second.button("Delete large.zip", "#stored").click();
  await visit.stat("Pictures", "4,000");
  await visit.button("Compile all").waitFor();
  assert.deepEqual(await storedKeys(visit), []);
});

test("erasing in the middle of work leaves nothing, whichever tab does it", async (t) => {
  const visit = await open(t, QUICK + SLOW);
  await startCompiling(visit, large, 200);
  const second = await visit.newTab(`${QUICK}&classes=0-1&depth=1&epochs=1000`);
  await second.button("Play").click();
  await listed(visit, /^training run.*%/).waitFor();
  await goesOn(visit);

  // The parts that arrive while the question is open wait their turn to be written.
  visit.page.on("dialog", (dialog) => setTimeout(() => dialog.accept(), 1000));
  const reloaded = [visit, second].map(({ page }) => page.waitForEvent("load"));
  await visit.button("Erase what is stored").click();
  await Promise.all(reloaded);
  await second.page.close();
  await visit.page.locator("#training").scrollIntoViewIfNeeded();
  await visit.stat("Epoch", /^[1-9]/);
  assert.deepEqual(await storedKeys(visit), []);
});

test("a model outlasts the example and other runs, and more epochs go on from it", async (t) => {
  const visit = await open(t, `${QUICK}&classes=2-3&depth=1&epochs=2`);
  await visit.button("Play").click();
  await visit.trainedFor(2);
  assert.ok(await visit.button("Play").isDisabled());
  const curve = await visit.table("training");

  const second = await visit.newTab(QUICK);
  await visit.page.close();
  await second.page.locator("#training").scrollIntoViewIfNeeded();
  await second.stat("Epoch", /^[1-9]/);
  await second.button("Pause").click();
  await listed(second, "unfinished").waitFor();
  assert.equal(await listed(second, "epochs 2", "#training").count(), 0, "it had other classes");
  await listed(second, "epochs 2").getByText("Open").click();
  await second.trainedFor(2);

  // A script's click leaves the focus in the field, as a tap on a phone does.
  await second.field("Epochs").fill("3");
  await second.button("Play").evaluate((button) => button.click());
  await second.trainedFor(3);
  assert.deepEqual((await second.table("training")).slice(0, 2), curve);
  await listed(second, "epochs 2", "#training").waitFor();
  await second.assertNoBanner();
});

test("with storage full, cancelling keeps the circuits", NOT_IN_WEBKIT, async (t) => {
  const prepare = (context) =>
    context.addInitScript(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("Full", "QuotaExceededError");
      };
    });
  const visit = await open(t, QUICK + SLOW, { prepare });
  await startCompiling(visit, large, 200);
  await visit.banner(/not letting the page store/);
  const done = await visit.number("Compiled", /^[1-9]/);
  await visit.button("Cancel").click();
  assert.ok((await visit.number("Compiled", /compiled\.$/)) >= done);
  await visit.button("Resume").click();
  await goesOn(visit);

  agree(visit);
  await visit.button("Delete large.zip", "#stored").click();
  await visit.page.getByText("Nothing yet.").waitFor();
  await visit.assertNoBanner();
});

test("photos, sets and drawings need no file, and a link never shows other ones", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "qixel-"));
  t.after(() => rm(folder, { recursive: true, force: true }));
  const path = join(folder, "mine.png");
  await greyImage(pattern(16)).toFile(path);
  const visit = await open(t, QUICK);
  await visit.choose("Open a photo", path);
  await visit.choose("Open files", path);
  await listed(visit, /^picture/).waitFor();
  await visit.stat("Pictures", /^1$/);
  await visit.page.waitForFunction(() => /picture=.*data=/.test(location.hash));
  const toPhoto = new URL(visit.page.url()).hash;
  await rm(folder, { recursive: true });
  await visit.field("Size").selectOption("16");
  await visit.field("Picture size").selectOption("16");
  await visit.stat("Qubits", /^9$/);
  await visit.fitted();
  assert.deepEqual(await visit.pixels("The original picture"), pattern(16));

  await visit.button("Draw").click();
  await visit.stroke("#overview .pad svg", [0.25, 0.2], [0.25, 0.8]);
  await visit.page.locator("#compile code", { hasText: "picture.png" }).waitFor();
  const outline = () => visit.page.locator("#overview .pad path[d^=M]").getAttribute("d");
  const drawn = await outline();
  await visit.reloadWith("drawing=");
  assert.equal(await outline(), drawn);
  await visit.assertNoBanner();

  const recipient = await open(t, QUICK);
  await recipient.choose(
    "Open a photo",
    upload("a.png", await greyImage(pattern(8)).png().toBuffer()),
  );
  await recipient.page.waitForFunction(() => location.hash.includes("picture="));
  await recipient.page.evaluate((hash) => (location.hash = hash), toPhoto);
  await recipient.banner(/link is to a picture/);
  await recipient.page.locator("#compile code", { hasText: "digit.png" }).waitFor();
  await recipient.page.goto(visit.page.url());
  await recipient.banner(/link is to a drawing/);
  assert.doesNotMatch(await recipient.page.locator("#overview").textContent(), /fidelity/);
});
