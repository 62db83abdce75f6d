// Holds every file of one version of the site, and answers from them.

declare const self: ServiceWorkerGlobalScope;
declare const FILES: string[];
declare const VERSION: string;

// Other sites may share the origin, and so may other copies of this one.
const prefix = `ll2spv ${self.registration.scope} `;
const cacheName = prefix + VERSION;

async function install() {
  const cache = await caches.open(cacheName);
  // If any file fails, none is stored and this version does not install.
  await cache.addAll(FILES.map((file) => new Request(addressOf(file), { cache: "no-cache" })));
}

/** Many hosts redirect index.html to its folder, and a redirected response cannot answer a navigation. */
function addressOf(file: string) {
  return file.replace(/(^|\/)index\.html(\?.*)?$/, "$1./");
}

async function respond(request: Request) {
  const address = addressOf(request.url);
  const options = { ignoreSearch: true, ignoreVary: true };
  return (
    (await caches.match(address, { ...options, cacheName })) ??
    // A tab that was open during an update still asks for its own version's files, by their hashes.
    (await caches.match(address, options)) ??
    fetch(request)
  );
}

/** Deletes the other versions, if no tab and no coming worker can need them. */
async function tidy() {
  const tabs = await self.clients.matchAll({ type: "window" });
  const others = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  if (tabs.length > 1 || self.registration.installing || self.registration.waiting) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(self.registration.scope)) event.respondWith(respond(event.request));
});
self.addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(self.skipWaiting());
  if (event.data === "tidy") event.waitUntil(tidy());
});

export {};
