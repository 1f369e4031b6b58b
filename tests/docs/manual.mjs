// The project's Markdown pages, and the fenced blocks in them.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../cli/support.mjs";

export const read = (path) => readFileSync(join(root, path), "utf8");

/** Paths from the root. */
export const pages = [".", "docs", "assets", "assets/photos"].flatMap((folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name)),
);

const fenced = /(?:<!-- sample: (\S+) -->\s*)?^ *```(\w*).*\n([^]*?)^ *```/gm;

/** `file` is the name in a `<!-- sample: NAME -->` line above the block, if there is one. */
export const samples = pages.flatMap((page) =>
  [...read(page).matchAll(fenced)].map(([, file, language, code]) => ({
    page,
    file,
    language,
    code,
  })),
);

export const prose = (page) => read(page).replace(fenced, "");
