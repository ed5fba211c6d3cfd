// The service worker, which keeps a copy of the site for use without a network.
//
// `build` appends the call of `keep`. A new version takes over once all pages of the old are closed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {(digest: string, files: string[]) => void} */
// biome-ignore lint/correctness/noUnusedVariables: `build` appends its call.
function keep(digest, files) {
  const prefix = `dawson ${worker.registration.scope} `;
  const name = prefix + digest;
  worker.addEventListener("install", (event) => {
    const fresh = ["./", ...files].map((file) => new Request(file, { cache: "no-cache" }));
    event.waitUntil(caches.open(name).then((cache) => cache.addAll(fresh)));
  });
  worker.addEventListener("activate", (event) => {
    const dropOld = async () => {
      const old = (await caches.keys()).filter(
        (other) => other.startsWith(prefix) && other !== name,
      );
      await Promise.all(old.map((other) => caches.delete(other)));
      await worker.clients.claim();
    };
    event.waitUntil(dropOld());
  });
  worker.addEventListener("fetch", (event) => {
    const kept = caches.match(event.request, { cacheName: name, ignoreSearch: true });
    event.respondWith(kept.then((response) => response ?? fetch(event.request)));
  });
}
