// Themes, small screens, touch and the keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { useSite } from "./visit.mjs";

const open = useSite();

async function assertAccessible({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ resultTypes: ["violations"] }),
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

test("axe-core finds nothing in the live page, wide and light or narrow and dark", async (t) => {
  const visit = await open(t, "#effort=fast&classes=0-1-7&depth=1&epochs=1", { hasTouch: true });
  const background = () =>
    visit.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await visit.button("Play").tap();
  await visit.stat("Mistakes");
  await assertAccessible(visit);

  const light = await background();
  await visit.button("Use the dark theme").tap();
  await visit.page.setViewportSize({ width: 360, height: 700 });
  await visit.button("Draw").tap();
  await visit.page.locator("#overview .pad svg").tap();
  await visit.button("Clear", "#overview").waitFor();
  await visit.fitted();
  assert.notEqual(await background(), light);
  assert.ok(await visit.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await assertAccessible(visit);
});

test("the pad, the pixel inspector and the gallery work by keyboard", async (t) => {
  const visit = await open(t, "#effort=fast&picture=drawn");
  const { page } = visit;
  await page.locator("#overview .pad svg").focus();
  for (const key of ["Space", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Space"]) {
    await page.keyboard.press(key);
  }
  // The pen has ended on the pixel at which the inspector starts.
  await visit.stat("Angle", /^(8\d|90)\./);
  await page.locator(".inspected").press("ArrowRight");
  await page.getByText("column 19").waitFor();

  await page.locator("#gallery canvas[width='32']").nth(3).waitFor();
  await page.locator("#gallery .gallery [tabindex='0']").press("ArrowRight");
  assert.equal(await page.locator(":focus").getAttribute("title"), "Picture 1");
  await page.keyboard.press("Enter");
  await page.locator("#compile-title:focus").waitFor();
});
