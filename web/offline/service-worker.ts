/**
 * Keeps the site working offline. The page itself comes from the host when that answers, so a
 * new version shows at once; every other file has its content's hash in its name and never changes.
 */
declare const self: ServiceWorkerGlobalScope;
/** Filled in by the build. */
declare const SITE: { version: string; files: string[] };

// Other sites may share this origin, as they do on GitHub Pages; their caches are not ours.
const prefix = `qixel ${self.registration.scope} `;
const cacheName = prefix + SITE.version;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([new Request("./", { cache: "no-cache" }), ...SITE.files]);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** A host that takes longer than this to answer is taken to be down. */
const PATIENCE_MS = 3000;

const cached = (key: RequestInfo) =>
  caches.match(key, { cacheName, ignoreVary: true, ignoreSearch: true });

/** The host's own answer, unless it is away, slow, overloaded or broken. */
async function freshPage(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh, late]).catch(() => undefined);
  if (answer && answer.status < 500 && answer.status !== 429) return answer;
  return (await cached("./")) ?? fresh;
}

async function respond(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.replace(/index\.html$/, "");
  const isPage = path === new URL(self.registration.scope).pathname;
  return isPage ? freshPage(request) : ((await cached(request)) ?? fetch(request));
}

self.addEventListener("install", (event) => {
  event.waitUntil(install());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(activate());
});
self.addEventListener("fetch", (event) => {
  event.respondWith(respond(event.request));
});

export {};
