// The pad, photos and the camera, read by the model that comes with the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "qixel";
import sharp from "sharp";
import { inProject } from "./browser.mjs";
import { drawings, TEST_FORMS } from "./handwriting.mjs";
import { upload } from "./truth.mjs";
import { NOT_IN_WEBKIT, useSite } from "./visit.mjs";

const open = useSite();
const QUICK = "#size=8&cnots=8&effort=fast";
const PAD = "#scores .pad svg";

const winner = (visit, digit) =>
  visit.page.locator("#scores .wins span", { hasText: new RegExp(`^${digit}$`) }).waitFor();

/** Runs in the page, since a driver would take seconds over each drawing. */
async function readEach(pad, all) {
  const until = async (holds) => {
    while (!holds()) await new Promise((resolve) => setTimeout(resolve, 1));
  };
  const wins = () => document.querySelector("#scores .wins span");
  pad.setPointerCapture = () => undefined; // It refuses a pointer that does not exist.
  const read = [];
  for (const { strokes } of all) {
    pad.closest(".pad").querySelector("button").click();
    await until(() => !wins() && document.querySelector("#scores [aria-busy=false]"));
    const box = pad.getBoundingClientRect();
    const fire = (type, [x, y]) => {
      const at = { clientX: box.x + x * box.width, clientY: box.y + y * box.height };
      pad.dispatchEvent(new PointerEvent(type, { ...at, buttons: 1, bubbles: true }));
    };
    for (const [first, ...rest] of strokes) {
      fire("pointerdown", first);
      for (const point of rest) fire("pointermove", point);
      fire("lostpointercapture", first);
      await new Promise((resolve) => setTimeout(resolve));
    }
    await until(() => wins() && document.querySelector("#scores [aria-busy=false]"));
    read.push(+wins().textContent);
  }
  return read;
}

function assertMostRead(t, all, read) {
  const wrong = all.flatMap(({ digit }, i) => (read[i] === digit ? [] : `${digit} as ${read[i]}`));
  t.diagnostic(`${wrong.length} of ${all.length} misread: ${wrong.join(", ")}`);
  assert.ok(wrong.length <= 0.05 * all.length);
}

test("the pad reads all ten digits, with no training", async (t) => {
  const visit = await open(t, QUICK);
  await winner(visit, 7);
  const all = drawings(TEST_FORMS, 20);
  assertMostRead(t, all, await visit.page.locator(PAD).evaluate(readEach, all));
  await visit.assertNoBanner();
});

test("its model reads 95% of varied synthetic drawings", NOT_IN_WEBKIT, async (t) => {
  const qixel = await load();
  const model = await qixel.readModel(inProject("assets/mnist-model.npz"));
  const all = drawings(TEST_FORMS, +(process.env.QIXEL_DRAWINGS ?? 200));
  const read = [];
  for (const { strokes } of all) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="224" height="224" viewBox="0 0 1 1">
      <rect width="1" height="1"/><path d="${strokes.map((stroke) => `M${stroke.join("L")}`).join("")}"
      fill="none" stroke="#fff" stroke-width="0.055" stroke-linecap="round" stroke-linejoin="round"/></svg>`;
    const pixels = await sharp(Buffer.from(svg)).raw().toBuffer();
    read.push(
      +qixel.predict(model, { width: 224, height: 224, channels: 4, pixels }).predictions[0],
    );
  }
  assertMostRead(t, all, read);
});

test("on a phone, Clear is off the pad, and a drawing and a photo survive a reload", async (t) => {
  const visit = await open(t, QUICK, { viewport: { width: 390, height: 800 }, hasTouch: true });
  await visit.button("Clear", "#scores").click();
  const clear = await visit.button("Clear", "#scores").boundingBox();
  const pad = await visit.page.locator(PAD).boundingBox();
  assert.ok(clear.y >= pad.y + pad.height);
  await visit.stroke(PAD, [0.9, 0.05], [0.85, 0.6]);
  await winner(visit, 1);
  await visit.reloadWith("sketch=");
  await winner(visit, 1);

  // A camera stores an upright photo on its side, and says so.
  const four = `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="1600">
    <linearGradient id="light"><stop stop-color="#e4ddcc"/><stop offset="1" stop-color="#9a948a"/>
    </linearGradient><rect width="1200" height="1600" fill="url(#light)"/>
    <path d="M300 900L270 1090H470M425 920L415 1260" fill="none" stroke="#235" stroke-width="9"/></svg>`;
  const photo = sharp(Buffer.from(four)).rotate(-90).withMetadata({ orientation: 6 }).jpeg();
  await visit.choose("Classify a photo", upload("image.jpg", await photo.toBuffer()));
  await winner(visit, 4);
  await visit.reloadWith("photo=");
  await winner(visit, 4);
  await visit.choose("Classify a photo", upload("notes.jpg", Buffer.from("Dear diary")));
  await visit.banner(/notes\.jpg/);
  await visit.button("Clear", "#scores").click();
  await winner(visit, 1);
});

test("the pad stays under the finger while a figure above it grows", async (t) => {
  const visit = await open(t, QUICK, { viewport: { width: 390, height: 800 } });
  await visit.page.locator(PAD).evaluate((pad) => {
    pad.addEventListener("pointerdown", () => {
      const before = pad.getBoundingClientRect().top;
      globalThis.isBack = () => Math.abs(pad.getBoundingClientRect().top - before) < 2;
    });
  });
  await visit.page.locator(PAD).click();
  await visit.page.locator("#histogram").evaluate((above) => (above.style.paddingTop = "300px"));
  await visit.page.waitForFunction(() => globalThis.isBack());
});

test("a touch screen is offered its camera", NOT_IN_WEBKIT, async (t) => {
  const visit = await open(t, QUICK, { hasTouch: true });
  const [chooser] = await Promise.all([
    visit.page.waitForEvent("filechooser"),
    visit.button("Use the camera").tap(),
  ]);
  assert.equal(await chooser.element().getAttribute("capture"), "environment");
});
