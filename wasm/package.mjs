// Bundles src/ and the compiled module into build/package. Run by scripts/build-wasm.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

const out = "build/package";
const pngInflate = {
  name: "png-inflate",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^fflate$/ }, ({ importer }) =>
      importer.includes("fast-png") ? { path: resolve("wasm/src/files/png-inflate.ts") } : null,
    ),
};
const shared = {
  outdir: out,
  bundle: true,
  format: "esm",
  target: "es2022",
  alias: { "#glue": "./build/wasm/bin/qixel.mjs" },
  plugins: [pngInflate],
  logLevel: "warning",
};

rmSync(out, { recursive: true, force: true });
await Promise.all([
  // A page with no bundler cannot import packages by name, so h5wasm becomes a chunk of ours.
  build({
    ...shared,
    entryPoints: ["wasm/src/index.ts", "wasm/src/worker.ts"],
    splitting: true,
    minify: true,
    external: ["node:*"],
  }),
  build({ ...shared, entryPoints: ["wasm/src/bare.ts", "wasm/src/pixels.ts"] }),
  build({
    ...shared,
    entryPoints: ["wasm/src/node.ts"],
    platform: "node",
    mainFields: ["module", "main"],
    alias: { ...shared.alias, fflate: "fflate/browser" },
    external: ["sharp", "h5wasm"],
  }),
]);
for (const module of ["qixel.wasm", "qixel-lite.wasm"]) {
  copyFileSync(`build/wasm/bin/${module}`, `${out}/${module}`);
}

const licences = [
  "comlink/LICENSE",
  "crc-32/LICENSE",
  "fast-png/LICENSE",
  "fflate/LICENSE",
  "iobuffer/LICENSE",
  "h5wasm/LICENSE.txt",
  "unzipit/LICENSE.md",
].map((file) => `==== ${file}\n\n${readFileSync(`node_modules/${file}`, "utf8")}`);
writeFileSync(`${out}/THIRD-PARTY.txt`, licences.join("\n"));

const types = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly"];
execFileSync("node_modules/.bin/tsc", [...types, "--outDir", `${out}/types`], { stdio: "inherit" });
