// Driving the built page in Chromium, and timing it from the inside.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../../scripts/static-server.mjs";
import { launchChromium, SITE } from "../../tests/browser/browser.mjs";
import { Visit } from "../../tests/browser/visit.mjs";

/** `field` is VmRSS for a Linux process's memory now, or VmHWM for its peak. */
export function megabytesOf(process, field) {
  const status = readFileSync(`/proc/${process}/status`, "utf8");
  return (parseInt(status.split(`${field}:`)[1]) * 1024) / 1e6;
}

/** Runs in the page, so that the driver's own delays are not counted. */
function instrument() {
  const text = (selector) => document.querySelector(selector)?.textContent ?? "";
  const probe = (globalThis.probe = { text, longest: 0, lastInput: 0, lastBatch: 0 });
  /** The time at which a change to the page makes `holds` true. */
  probe.when = (holds) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        resolve(performance.now());
      });
      observer.observe(document, {
        subtree: true,
        childList: true,
        characterData: true,
        attributes: true,
      });
    });
  probe.first = probe.when(() => text("#overview").includes("fidelity"));
  probe.fitted = probe.when(() => document.querySelector("#overview [aria-busy=false]"));
  for (const type of ["click", "input", "pointermove"]) {
    addEventListener(type, (event) => (probe.lastInput = event.timeStamp), true);
  }
  // A download ends here, where the page's work does.
  HTMLAnchorElement.prototype.click = function () {
    document.body.dataset.saved = this.download;
  };
  new PerformanceObserver((list) => {
    probe.longest = Math.max(probe.longest, ...list.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}

/** Opens the page in a new browser. The visit also has its `requests`, and its `renderer`'s id. */
export async function visiting(hash, measure) {
  const [server, browser] = [await serve(SITE), await launchChromium()];
  try {
    const page = await browser.newPage({ serviceWorkers: "block", reducedMotion: "reduce" });
    page.setDefaultTimeout(60_000);
    await page.addInitScript(instrument);
    const requests = [];
    page.on("request", (request) => requests.push(request));
    await page.goto(`${server.url}#${hash}`);
    async function renderer() {
      const session = await browser.newBrowserCDPSession();
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
      return ids.sort((a, b) => megabytesOf(b, "VmRSS") - megabytesOf(a, "VmRSS"))[0];
    }
    return await measure(Object.assign(new Visit(page), { requests, renderer }));
  } finally {
    await browser.close();
    server.close();
  }
}

/** Waits until nothing is left to load or fit, then starts watching for long tasks. */
export async function settle({ page }) {
  await page.locator("#curve [aria-busy=false]").waitFor();
  await page.locator("#gallery canvas[width='32']").first().waitFor();
  await page.evaluate(() => (globalThis.probe.longest = 0));
}

/** The milliseconds from the last input of `action` until `holds`, and the longest task so far. */
export async function timed({ page }, action, holds) {
  await page.evaluate(`void (probe.end = probe.when(${holds}))`);
  await action();
  return page.evaluate("probe.end.then((end) => [end - probe.lastInput, probe.longest])");
}

const scratch = mkdtempSync(join(tmpdir(), "qixel-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** The path of a file that lasts as long as this process. */
export function scratchFile(name, bytes) {
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}
