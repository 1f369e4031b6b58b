// A visit to the page, driven as a person would: by the names of things.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after, before } from "node:test";
import { serve } from "../../scripts/static-server.mjs";
import { inProject, launchChromium, SITE } from "./browser.mjs";
import { launchWebKit } from "./webkit/browser.mjs";

const QIXEL = resolve(process.env.QIXEL ?? inProject("build/native/bin/qixel"));

const IN_WEBKIT = process.env.QIXEL_BROWSER === "webkit";

/** The options of a test that needs no browser, or steers the network, a worker or a permission. */
export const NOT_IN_WEBKIT = { skip: IN_WEBKIT && "it runs with Chromium's tests" };

/** Only a hang takes this long, even on a busy machine. */
export const PATIENCE_MS = +(process.env.QIXEL_PATIENCE_MS ?? 180_000);

export class Visit {
  constructor(page) {
    this.page = page;
  }

  button(name, within = "body") {
    return this.page.locator(within).getByRole("button", { name, exact: true });
  }

  field(label, within = "body") {
    return this.page.locator(within).getByLabel(label, { exact: true });
  }

  /** The text of a readout, once it matches. */
  stat(name, pattern = /\d/) {
    return this.page
      .locator(`[data-stat="${name}"]`)
      .filter({ hasText: pattern })
      .first()
      .textContent();
  }

  async number(name, pattern) {
    return parseFloat((await this.stat(name, pattern)).replaceAll(",", ""));
  }

  /** Waits until the circuit for the present settings is finished. */
  async fitted() {
    await this.page.locator("#reconstruction [aria-busy=false]").waitFor();
  }

  /** The banner's text, once it matches. */
  banner(pattern) {
    return this.page.getByRole("alert").filter({ hasText: pattern }).textContent();
  }

  async assertNoBanner() {
    assert.equal(await this.page.getByRole("alert").textContent(), "");
  }

  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFile(await file.path());
  }

  /** The rows of a figure's CSV below its header, for figures whose cells need no quotes. */
  async table(figure) {
    const text = await this.download(this.button(/^Save as CSV/, `#${figure}`));
    const rows = text.toString().trim().split("\n").slice(1);
    return rows.map((row) => row.split(",").map((cell) => (Number.isNaN(+cell) ? cell : +cell)));
  }

  async choose(button, files) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.button(button).click(),
    ]);
    await chooser.setFiles(files);
  }

  /**
   * Runs the command shown in a section with the native program, and gives its JSON report. Its
   * folder has only the inputs that the page offers with it, and the user's own `files`.
   */
  async runCommand(section, files = []) {
    const shown = await this.page.locator(`${section} .command code`).textContent();
    const folder = await mkdtemp(join(tmpdir(), "qixel-"));
    try {
      for (const button of await this.button(/^Its input/, section).all()) {
        const name = (await button.getAttribute("title")).replace("Its input, ", "");
        await writeFile(join(folder, name), await this.download(button));
      }
      for (const { name, buffer } of files) await writeFile(join(folder, name), buffer);
      const env = { PATH: `${dirname(QIXEL)}${delimiter}${process.env.PATH}` };
      return JSON.parse(execSync(`${shown} --json`, { cwd: folder, env, stdio: "pipe" }));
    } finally {
      await rm(folder, { recursive: true });
    }
  }

  /** Another tab of the same browser. `hash` is its settings. */
  async newTab(hash) {
    const page = await this.page.context().newPage();
    await page.goto(new URL(hash, this.page.url()).href);
    return new Visit(page);
  }

  /** Drops files on the page. */
  drop(...files) {
    return this.page.evaluate(
      (list) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of list)
          dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      files.map(({ name, buffer }) => [name, [...buffer]]),
    );
  }

  /** Waits until training rests at this epoch. */
  async trainedFor(epochs) {
    await this.stat("Epoch", new RegExp(`^${epochs}$`));
    await this.button("Play").waitFor();
  }

  /** Reloads once the address holds this setting. */
  async reloadWith(setting) {
    await this.page.waitForFunction((text) => location.hash.includes(text), setting);
    await this.page.reload();
  }

  /** Draws a line across a pad, between points given as shares of its side. */
  async stroke(pad, from, to) {
    await this.page.locator(pad).scrollIntoViewIfNeeded();
    const box = await this.page.locator(pad).boundingBox();
    const at = ([x, y]) => [box.x + x * box.width, box.y + y * box.height];
    await this.page.mouse.move(...at(from));
    await this.page.mouse.down();
    await this.page.mouse.move(...at(to), { steps: 3 });
    await this.page.mouse.up();
  }

  /** The red value of each pixel of a canvas. */
  pixels(label) {
    return this.page
      .getByRole("img", { name: label, exact: true })
      .first()
      .evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return [...data.filter((_, index) => index % 4 === 0)];
      });
  }
}

/**
 * Serves the site under a sub-path for the tests of one file. Gives a function that opens it in a
 * new profile; `address` is relative to the site, and `prepare` gets the context beforehand.
 */
export function useSite() {
  let browser;
  let server;
  before(async () => {
    server = await serve(SITE, { base: "/some/sub-path/" });
    browser = await (IN_WEBKIT ? launchWebKit() : launchChromium());
  });
  after(async () => {
    server?.close();
    await browser?.close();
  });
  return async (t, address = "", { prepare, ...options } = {}) => {
    const context = await browser.newContext({
      serviceWorkers: "block",
      reducedMotion: "reduce",
      ...options,
    });
    t.after(() => context.close());
    context.setDefaultTimeout(PATIENCE_MS);
    await prepare?.(context);
    const page = await context.newPage();
    await page.goto(new URL(address, server.url).href);
    return new Visit(page);
  };
}

export function assertNear(actual, expected, tolerance) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );
}
