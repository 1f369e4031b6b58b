// Playwright needs its own build of Firefox, so Puppeteer drives the ordinary one.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { serve } from "../../scripts/static-server.mjs";
import { findProgram, SITE } from "./browser.mjs";
import { NOT_IN_WEBKIT, PATIENCE_MS } from "./visit.mjs";

test("Firefox compiles a picture, opens MNIST and trains", NOT_IN_WEBKIT, async (t) => {
  const server = await serve(SITE, { base: "/qixel/" });
  t.after(server.close);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("QIXEL_FIREFOX", ["firefox-esr", "firefox"]),
    extraPrefsFirefox: { "network.dns.disabled": true, "ui.prefersReducedMotion": 1 },
    timeout: PATIENCE_MS,
  });
  t.after(() => browser.close());
  const [page] = await browser.pages();
  page.setDefaultTimeout(PATIENCE_MS);
  // Long enough for a second worker to join.
  await page.goto(`${server.url}#effort=fast&classes=0-1&depth=4&epochs=6`);

  const text = (selector) => page.$eval(selector, (element) => element.textContent);
  const stat = (name) => text(`[data-stat="${name}"]`);
  await page.waitForSelector("#reconstruction [aria-busy=false]");
  assert.ok(parseFloat(await stat("Fidelity")) > 95);
  await (await page.waitForSelector("[aria-label=Play]:enabled")).click();
  assert.equal(await stat("Pictures"), "4,000");
  await page.waitForFunction(() =>
    /\d/.test(document.querySelector("[data-stat=Mistakes]").textContent),
  );
  assert.ok(parseFloat(await stat("Val. accuracy")) > 85);
  assert.equal(await text("[role=alert]"), "");
});
