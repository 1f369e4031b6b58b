// Where the page runs, and what it does when something is missing.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { cp, mkdtemp, readFile, rm, stat, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { serve } from "../../scripts/static-server.mjs";
import { inProject, SITE } from "./browser.mjs";
import { sum, upload } from "./truth.mjs";
import { NOT_IN_WEBKIT, useSite } from "./visit.mjs";

const open = useSite();

async function assertWorks(visit) {
  await visit.fitted();
  assert.ok((await visit.number("Fidelity")) > 95);
  assert.equal(await visit.number("Pictures"), 4000);
}

test("the first figure takes under 400 KB, and qixel.html under 6 MB", NOT_IN_WEBKIT, async (t) => {
  assert.ok((await stat(join(SITE, "qixel.html"))).size < 6_000_000);
  // Whatever is asked for before the figure shows is counted, and the rest is kept from it.
  const early = new Set();
  const prepare = (context) =>
    context.route("**/*", (route) => {
      const name = route.request().url().split("/").at(-1) || "index.html";
      if (/^sections-|\.jpg$|^boot-/.test(name)) return route.abort();
      early.add(name);
      return route.continue();
    });
  const visit = await open(t, "", { prepare });
  await visit.page.locator("#overview", { hasText: "fidelity" }).waitFor();
  const sizes = [...early].map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  t.diagnostic(`${sum(sizes)} bytes in ${[...early].join(" ")}`);
  assert.ok(sum(sizes) > 200_000 && sum(sizes) < 400_000);
});

test("the offline copy is saved under its name, and works from disk", async (t) => {
  const visit = await open(t, "#effort=fast");
  const link = visit.page.getByRole("link", { name: "Save this page" });
  assert.equal(await link.getAttribute("download"), "qixel.html");
  await visit.page.goto(`${pathToFileURL(join(SITE, "qixel.html")).href}#effort=fast`);
  await assertWorks(visit);
  await visit.button("Cat").click();
  await visit.page.locator("#overview", { hasText: "on 13 qubits" }).waitFor();
  await visit.button("Handwritten digit").click();
  await visit.page.locator("#tested").scrollIntoViewIfNeeded();
  assert.ok((await visit.number("Trained under noise")) > 80);
  await visit.assertNoBanner();
});

test(
  "qixel.html works from disk with the network off, and makes no request",
  NOT_IN_WEBKIT,
  async (t) => {
    const file = join(SITE, "qixel.html");
    const requests = [];
    const prepare = (context) => context.on("request", (request) => requests.push(request.url()));
    const address = pathToFileURL(file).href;
    const visit = await open(t, `${address}#effort=fast&classes=0-1&epochs=1`, {
      offline: true,
      prepare,
    });
    await assertWorks(visit);
    await visit.button("Play").click();
    assert.ok((await visit.number("Val. accuracy")) > 80);
    await visit.assertNoBanner();
    assert.deepEqual(
      requests.filter((url) => !/^(data|blob):/.test(url)),
      [address],
    );

    await visit.page.getByText("leaves out the HDF5 reader").waitFor();
    await visit.choose("Open files", upload("set.h5", Buffer.from("\x89HDF\r\n\x1a\n", "latin1")));
    await visit.banner(/HDF5/);
  },
);

test("the site works offline after one visit, and picks up a new version", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "qixel-"));
  await cp(SITE, folder, { recursive: true });
  const server = await serve(folder, { base: "/a/b/" });
  t.after(() => rm(folder, { recursive: true }));
  t.after(server.close);
  const visit = await open(t, `${server.url}#effort=fast`, { serviceWorkers: "allow" });
  await visit.page.waitForFunction(() => navigator.serviceWorker.controller);

  async function edit(name, from, to) {
    await writeFile(
      join(folder, name),
      (await readFile(join(folder, name), "utf8")).replace(from, to),
    );
  }
  await edit("index.html", "<title>", "<title>New ");
  await edit("service-worker.js", 'version:"', 'version:"new');
  await visit.page.reload();
  assert.match(await visit.page.title(), /^New /);
  await visit.page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
    while (!(await caches.keys()).every((name) => name.includes(" new")))
      await new Promise(requestAnimationFrame);
  });

  server.close();
  await visit.page.reload();
  assert.match(await visit.page.title(), /^New /);
  await assertWorks(visit);
  await visit.field("Data set", "#data").selectOption("fashion");
  await visit.stat("Pictures", "2,000");
});

/** The site on a host whose `fault(request, response)`, if it gives true, takes a request over. */
async function faultyHost(t) {
  const site = await serve(SITE);
  const host = createServer(async (request, response) => {
    if (host.fault?.(request, response)) return;
    const answer = await fetch(new URL(request.url, site.url));
    response.writeHead(answer.status, { "Content-Type": answer.headers.get("Content-Type") ?? "" });
    response.end(Buffer.from(await answer.arrayBuffer()));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  t.after(() => (site.close(), host.close(), host.closeAllConnections()));
  return Object.assign(host, { url: `http://127.0.0.1:${host.address().port}/` });
}

const unavailable = (_, response) => response.writeHead(503).end("Unavailable");

test("the cached site is used when its host answers 503 or hangs", async (t) => {
  const host = await faultyHost(t);
  const visit = await open(t, `${host.url}#effort=fast`, { serviceWorkers: "allow" });
  await visit.page.waitForFunction(() => navigator.serviceWorker.controller);
  for (host.fault of [unavailable, () => true]) {
    await visit.page.reload();
    await assertWorks(visit);
    await visit.assertNoBanner();
  }
});

test("each file that fails is asked for again, and its message goes when it comes", async (t) => {
  const host = await faultyHost(t);
  let broken = /qixel-lite|sections-/;
  host.fault = (request, response) => broken.test(request.url) && unavailable(request, response);
  const visit = await open(t, `${host.url}#effort=fast`);
  await visit.banner(/WebAssembly module could not be loaded/);
  await visit.banner(/script could not be loaded/);
  broken = /mnist-circuits/;
  await visit.banner(/mnist-circuits.npz could not be loaded/);
  broken = /^$/;
  await assertWorks(visit);
  await visit.page.waitForFunction(() => !document.querySelector("[role=alert]").textContent);
});

test(
  "scripts/serve gives the site's files on the loopback address, and no others",
  NOT_IN_WEBKIT,
  async (t) => {
    const server = spawn(inProject("scripts/serve"));
    t.after(() => server.kill());
    const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, "data"));
    assert.match(await (await fetch(url)).text(), /<title>qixel/);
    for (const path of ["..%2F..%2Fpackage.json", "%zz", "missing"]) {
      assert.equal((await fetch(url + path)).status, 404);
    }
  },
);

test("the first figure does not wait for the data sets", NOT_IN_WEBKIT, async (t) => {
  const prepare = (context) => context.route("**/*.npz", (route) => route.abort());
  const visit = await open(t, "#effort=fast", { prepare });
  await visit.fitted();
  await visit.banner(/npz could not be loaded/);
});

test("a browser without WebAssembly SIMD is told so", NOT_IN_WEBKIT, async (t) => {
  const prepare = (context) =>
    context.route("**/worker-*.js", async (route) => {
      const script = await readFile(join(SITE, route.request().url().split("/").at(-1)), "utf8");
      const body = `WebAssembly.validate = () => false; ${script}`;
      await route.fulfill({ body, contentType: "text/javascript" });
    });
  await (await open(t, "", { prepare })).banner(/needs WebAssembly SIMD/);
});

test(
  "a worker that dies in the middle of a fit is reported and replaced",
  NOT_IN_WEBKIT,
  async (t) => {
    const visit = await open(t, "#effort=best&cnots=400");
    await visit.stat("Fidelity");
    await visit.page.workers()[0].evaluate(
      () =>
        void setTimeout(() => {
          throw new Error("out of memory");
        }),
    );
    await visit.banner(/A worker stopped .*out of memory/);
    await visit.field("Effort", "#compile").selectOption("fast");
    await visit.field("CNOT budget", "#compile").fill("80");
    await assertWorks(visit);
  },
);

test("a damaged address is reported, and its sound parts are kept", async (t) => {
  const visit = await open(
    t,
    "#cnots=20&size=7&%zz&__proto__=1&effort=<b>&picture=0123456789abcdef&data=0123456789abcdef",
  );
  await visit.banner(/not understood.*size=7/);
  await visit.fitted();
  assert.equal(await visit.number("CNOTs if exact"), 1024);
  assert.ok((await visit.number("CNOTs")) <= 20);
  assert.equal(await visit.number("Pictures"), 4000);
  await visit.page.waitForFunction(() => location.hash === "#cnots=20");
});
