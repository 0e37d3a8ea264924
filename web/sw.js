// Caches one release, all of it or none. The build fills in RELEASE.

/** `files` maps each path to its integrity hash, or to "" where a host may touch the file up. */
const RELEASE = $release;
const PREFIX = `backgammon:${new URL(registration.scope).pathname}#`;
const CACHE = PREFIX + RELEASE.name;

async function obtain(path, integrity) {
  // A hashed name never changes its content, so an earlier release's copy will do.
  const kept = integrity && (await caches.match(path));
  const response = kept || (await fetch(path, { integrity, cache: integrity ? "default" : "reload" }));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  if (path === "./" && !(await response.clone().text()).includes(RELEASE.app)) {
    throw new Error("The page belongs to another release.");
  }
  // Read at once: unread bodies would hold all of the browser's connections.
  return [path, new Response(await response.blob(), response)];
}

async function install() {
  const files = await Promise.all(Object.entries(RELEASE.files).map((file) => obtain(...file)));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((file) => cache.put(...file)));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
