// The part of Playwright's Locator that the tests use.
import { setTimeout } from "node:timers/promises";
import { aim, enter, findAll } from "./in-page.mjs";

const DOUBLE_CLICK_MS = 500;

const plain = (step) =>
  Object.fromEntries(
    Object.entries(step).map(([key, value]) => [
      key,
      value instanceof RegExp ? { source: value.source, flags: value.flags } : value,
    ]),
  );

const isShown = (element) =>
  element?.checkVisibility() && element.getBoundingClientRect().height > 0;

export class Locator {
  #page;
  #steps;

  constructor(page, steps = []) {
    this.#page = page ?? this;
    this.#steps = steps;
  }

  #then = (step) => new Locator(this.#page, [...this.#steps, plain(step)]);
  locator = (css, options) => this.#then({ css, ...options });
  filter = (options) => this.#then(options);
  getByRole = (role, options) => this.#then({ role, ...options });
  getByLabel = (label, options) => this.#then({ label, ...options });
  getByAltText = this.getByLabel;
  getByText = (text, options) => this.#then({ text, ...options });
  nth = (nth) => this.#then({ nth });
  first = () => this.nth(0);
  last = () => this.nth(-1);

  #onAll(use, argument) {
    const script = `([steps, argument]) => (${use})((${findAll})(steps), argument)`;
    return this.#page.run(script, [this.#steps, argument]);
  }

  /** Waits until there is an element for which `use` gives something. */
  #poll(use, argument) {
    const onFirst = `([element], argument) => element && (${use})(element, argument)`;
    return this.#page.until(() => this.#onAll(onFirst, argument), JSON.stringify(this.#steps));
  }

  async evaluate(use, argument) {
    const boxed = `async (element, argument) => ({ value: await (${use})(element, argument) })`;
    return (await this.#poll(boxed, argument)).value;
  }

  async waitFor({ state = "visible" } = {}) {
    const holds = { visible: isShown, attached: Boolean, hidden: isShown, detached: Boolean }[
      state
    ];
    const wanted = state === "visible" || state === "attached";
    const check = `([element]) => !!(${holds})(element) === ${wanted} || undefined`;
    await this.#page.until(() => this.#onAll(check), `${JSON.stringify(this.#steps)} ${state}`);
  }

  count = () => this.#onAll((all) => all.length);
  all = async () => Array.from({ length: await this.count() }, (_, index) => this.nth(index));
  allTextContents = () => this.#onAll((all) => all.map((element) => element.textContent));
  isVisible = () => this.#onAll(`([element]) => !!(${isShown})(element)`);
  isDisabled = () => this.evaluate((element) => element.disabled);
  textContent = () => this.evaluate((element) => element.textContent);
  inputValue = () => this.evaluate((element) => element.value);
  getAttribute = (name) => this.evaluate((element, key) => element.getAttribute(key), name);
  boundingBox = () => this.evaluate((element) => element.getBoundingClientRect().toJSON());
  scrollIntoViewIfNeeded = () => this.evaluate((element) => element.scrollIntoViewIfNeeded());
  focus = () => this.evaluate((element) => element.focus());
  fill = (text) => this.#poll(enter, text);
  selectOption = this.fill;

  async press(key) {
    await this.focus();
    await this.#page.keyboard.press(key);
  }

  /** The pointer is WebKit's own, so the page gets the events that a user's would give. */
  async hover({ position } = {}) {
    await this.#page.mouse.move(...(await this.#poll(aim, { position })));
  }

  async click({ position, clickCount = 1 } = {}) {
    await this.#page.until(async () => {
      const point = await this.#poll(aim, { position, toClick: true });
      await this.#page.mouse.click(...point, clickCount);
      if (await this.#page.run(() => !globalThis.intercepted.aim)) return true;
      await setTimeout(DOUBLE_CLICK_MS);
    }, "a click to land");
  }

  dblclick = () => this.click({ clickCount: 2 });
  tap = () => this.click();
}
