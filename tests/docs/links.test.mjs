import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "../cli/support.mjs";
import { pages, prose } from "./manual.mjs";

/** As GitHub makes them from headings. */
const anchors = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function resolves(target) {
  const [path, anchor] = target.split("#");
  return existsSync(join(root, path)) && (!anchor || anchors(path).includes(anchor));
}

function assertResolve(targets) {
  assert.ok(targets.length > 0);
  assert.deepEqual(
    targets.filter((target) => !resolves(target)),
    [],
  );
}

const inPages = (pattern, toTarget) =>
  pages.flatMap((page) => [...prose(page).matchAll(pattern)].map(([, x]) => toTarget(x, page)));

test("each link leads to a file, and to a heading in it", () => {
  assertResolve(
    inPages(/\]\((?!https?:)(.*?)\)/g, (link, page) =>
      link.startsWith("#") ? page + link : join(dirname(page), link),
    ),
  );
});

test("each source file or script that a page names exists", () => {
  const folders = "assets|bench|cli|core|examples|scripts|tests|wasm|web|\\.ci|\\.github";
  const named = new RegExp(`[\` ]((?:${folders})/[\\w./-]*\\w)[\` ]`, "g");
  assertResolve(inPages(named, (path) => path));
});

test("each page that the code names exists", () => {
  const search = ["grep", "-ohE", "docs/[a-z-]+\\.md(#[a-z-]+)?", "--", ":!*.md"];
  assertResolve(execFileSync("git", search, { cwd: root, encoding: "utf8" }).trim().split("\n"));
});
