// These run in the page, so each is sent as text and uses nothing outside itself.

/** The elements that a locator's steps lead to. A pattern is a string, or a RegExp's parts. */
export function findAll(steps) {
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const matches = (text, pattern, exact) => {
    if (pattern.source) return new RegExp(pattern.source, pattern.flags).test(tidy(text));
    return exact
      ? tidy(text) === pattern
      : tidy(text).toLowerCase().includes(pattern.toLowerCase());
  };
  const labelOf = (element) =>
    element.getAttribute("aria-label") ?? element.labels?.[0]?.textContent ?? element.alt;
  const textOf = (element) =>
    [...(element.cells ?? [element])].map((part) => part.textContent).join(" ");
  const TAGS = { button: "button", img: "img", link: "a[href]", row: "tr" };
  let found = [document];
  const below = (css) => [...new Set(found.flatMap((one) => [...one.querySelectorAll(css)]))];
  for (const { css, role, name, label, text, hasText, nth, exact } of steps) {
    if (css) found = below(css);
    if (role) found = below(`[role=${role}], ${TAGS[role] ?? ":not(*)"}`);
    if (role) found = found.filter((one) => one.checkVisibility());
    if (name) found = found.filter((one) => matches(labelOf(one) ?? textOf(one), name, exact));
    if (label) found = below("*").filter((one) => matches(labelOf(one), label, exact));
    if (text) {
      const has = (one) => matches(one.textContent, text, exact);
      found = below("body *").filter((one) => has(one) && ![...one.children].some(has));
    }
    if (hasText) found = found.filter((one) => matches(one.textContent, hasText));
    if (nth !== undefined) found = found.slice(nth).slice(0, 1);
  }
  return found;
}

/** WebDriver has no downloads, and cannot wait for a dialog, so the page hands them to it. */
export function intercept() {
  if (globalThis.intercepted) return;
  const caught = (globalThis.intercepted = {});
  document.documentElement.style.scrollBehavior = "auto";
  // A click misses if the page has moved since the aim, or if it counts as the second half of a
  // double click. It then does nothing, and is tried again.
  const judge = (event) => {
    if (!caught.aim || !event.isTrusted) return;
    if (event.detail < 2 && event.composedPath().includes(caught.aim))
      return void delete caught.aim;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", judge, true);
  const { click } = HTMLElement.prototype;
  HTMLElement.prototype.click = function () {
    if (this.download) caught.download = this;
    else if (this.type === "file") caught.filechooser = this;
    else click.call(this);
  };
}

export async function contentOf(link) {
  const reader = new FileReader();
  reader.readAsDataURL(await (await fetch(link.href)).blob());
  await new Promise((resolve) => (reader.onload = resolve));
  return { name: link.download, base64: reader.result.split(",").at(-1) };
}

/** As choosing files does. Each has its `path` within the chosen folder, if there is one. */
export function setFiles(input, files) {
  const transfer = new DataTransfer();
  for (const { name, path, base64 } of files) {
    const file = new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name);
    transfer.items.add(Object.defineProperty(file, "webkitRelativePath", { value: path ?? "" }));
  }
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Types into a field, or moves a slider or a menu. False if the menu lacks that choice. */
export function enter(field, text) {
  field.focus();
  if (field.matches("[type=text], [type=number]")) {
    field.select();
    document.execCommand(text ? "insertText" : "delete", false, text);
    return true;
  }
  const option = [...(field.options ?? [])].find(({ value, label }) =>
    [value, label].includes(text),
  );
  if (field.options && !option) return undefined;
  field.value = option?.value ?? text;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/** Where to press an element, once it is enabled, in view and under nothing else. */
export function aim(element, { position, toClick }) {
  if (toClick) globalThis.intercepted.aim = element;
  element.scrollIntoView({ block: "center", behavior: "instant" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const point = [x + (position?.x ?? width / 2), y + (position?.y ?? height / 2)];
  return !element.disabled && element.contains(document.elementFromPoint(...point))
    ? point
    : undefined;
}
