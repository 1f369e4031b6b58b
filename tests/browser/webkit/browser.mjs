// Playwright needs its own build of WebKit. This gives the ordinary one the calls that tests use.
import assert from "node:assert/strict";
import { mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { startDriver, until } from "./driver.mjs";
import { contentOf, intercept, setFiles } from "./in-page.mjs";
import { Locator } from "./locator.mjs";

const KEYS = {
  ...{ Tab: "\uE004", Enter: "\uE007", Space: " ", End: "\uE010", Home: "\uE011" },
  ...{ ArrowLeft: "\uE012", ArrowUp: "\uE013", ArrowRight: "\uE014", ArrowDown: "\uE015" },
};

/** An upload, the path of a file or a folder, or a list of those, as `setFiles` takes them. */
async function filesOf(given, path) {
  if (Array.isArray(given)) return (await Promise.all(given.map((one) => filesOf(one)))).flat();
  if (given.buffer) return [{ name: given.name, base64: given.buffer.toString("base64") }];
  if ((await stat(given)).isFile())
    return [{ name: basename(given), path, base64: await readFile(given, "base64") }];
  const inside = (name) => filesOf(join(given, name), `${path ?? basename(given)}/${name}`);
  return (await Promise.all((await readdir(given)).map(inside))).flat();
}

class Page extends Locator {
  constructor(context, handle) {
    super();
    this.context = () => context;
    this.send = (...request) => context.sendTo(handle, ...request);
  }

  async until(attempt, what) {
    try {
      return await until(attempt, this.context().patience, what);
    } catch (cause) {
      const banner = await this.getByRole("alert").allTextContents();
      throw new Error(`${cause.message}. The banner says: ${banner}`, { cause });
    }
  }

  /** Calls a function, or its text, in the page. JSON tells undefined from null on the way. */
  async run(use, argument) {
    const script = `const [argument, done] = arguments; (${intercept})();
      (async () => (${use})(...JSON.parse(argument)))().then(
        (value) => done(JSON.stringify({ value, url: location.href })),
        (error) => done(JSON.stringify({ error: String(error) })));`;
    const args = [JSON.stringify(argument === undefined ? [] : [argument])];
    const { value, error, url } = JSON.parse(
      await this.send("POST", "/execute/async", { script, args }),
    );
    if (error) throw new Error(error);
    this.url = () => url;
    return value;
  }

  evaluate(use, argument) {
    return this.run(
      typeof use === "string" ? `() => (0, eval)(${JSON.stringify(use)})` : use,
      argument,
    );
  }

  waitForFunction(holds, argument) {
    const check = `async (argument) => !!(await (${holds})(argument)) || undefined`;
    return this.until(() => this.run(check, argument), holds);
  }

  async goto(url) {
    this.url = () => url;
    await this.send("POST", "/url", { url });
  }

  /** The page's questions are answered with yes, at once. */
  on(event) {
    assert.equal(event, "dialog");
    void this.run(() => void (globalThis.confirm = () => true));
  }

  close = () => this.send("DELETE", "/window");
  reload = () => this.send("POST", "/refresh");
  title = () => this.send("GET", "/title");

  async setViewportSize({ width, height }) {
    await this.send("POST", "/window/rect", { width, height });
    // The toolbar keeps the window from getting quite as narrow as a phone.
    const fits = (wanted) => innerWidth >= wanted && innerWidth <= Math.max(wanted, 559);
    await this.waitForFunction(fits, width);
  }

  #act = (type, actions) =>
    this.send("POST", "/actions", { actions: [{ type, id: type, actions }] });
  #moveTo = (x, y) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 });
  #press = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));

  mouse = {
    move: (x, y) => this.#act("pointer", [this.#moveTo(x, y)]),
    down: () => this.#act("pointer", [this.#press[0]]),
    up: () => this.#act("pointer", [this.#press[1]]),
    click: (x, y, times) =>
      this.#act("pointer", [this.#moveTo(x, y), ...Array(times).fill(this.#press).flat()]),
  };

  keyboard = {
    press: (key) =>
      this.#act(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key })),
      ),
  };

  async #nextLoad() {
    // A script fails if its page is unloaded meanwhile.
    const born = () => this.run(() => performance.timeOrigin).catch(() => undefined);
    const before = await born();
    await this.until(async () => ((await born()) > before + 1 ? true : undefined), "a reload");
  }

  async waitForEvent(kind) {
    if (kind === "load") return this.#nextLoad();
    await this.waitForFunction((key) => globalThis.intercepted[key], kind);
    const take = (use, argument) =>
      this.run(
        `(argument) => {
          const element = intercepted.${kind};
          delete intercepted.${kind};
          return (${use})(element, argument);
        }`,
        argument,
      );
    if (kind === "filechooser")
      return { setFiles: async (files) => take(setFiles, await filesOf(files)) };
    const { name, base64 } = await take(contentOf);
    const path = join(this.context().folder, "download");
    await writeFile(path, base64, "base64");
    return { path: () => path, suggestedFilename: () => name };
  }
}

/** A driver has one session. Like a private window, that stores nothing on disk. */
async function newContext({ viewport = { width: 1280, height: 800 } } = {}) {
  const { send, stop } = await startDriver();
  const timeouts = { script: 600_000 };
  const { sessionId } = await send("POST", "/session", {
    capabilities: { alwaysMatch: { timeouts } },
  });
  const toSession = (method, path, body) => send(method, `/session/${sessionId}${path}`, body);
  let current = await toSession("GET", "/window");
  let unused = current;
  let queue = Promise.resolve();
  const context = {
    folder: await mkdtemp(join(tmpdir(), "qixel-")),
    patience: 30_000,
    setDefaultTimeout: (patience) => (context.patience = patience),
    /** A session has one current window, so requests take turns. */
    sendTo(handle, ...request) {
      const answer = queue.then(async () => {
        if (handle !== current) await toSession("POST", "/window", { handle: (current = handle) });
        return toSession(...request);
      });
      queue = answer.catch(() => undefined);
      return answer;
    },
    async newPage() {
      const opened = () => context.sendTo(current, "POST", "/window/new", { type: "window" });
      const page = new Page(context, unused ?? (await opened()).handle);
      unused = undefined;
      await page.setViewportSize(viewport);
      return page;
    },
    async close() {
      await toSession("DELETE", "").finally(stop);
      await rm(context.folder, { recursive: true });
    },
  };
  return context;
}

export const launchWebKit = () => ({ newContext, close: () => undefined });
