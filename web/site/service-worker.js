// Keeps one whole version of the site, and answers from it.
//
// A version's scripts and modules lie in a folder of their own, which its index.html names. So a page
// never gets files of two versions, and a new worker can take over while an old page plays on.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** web/assemble fills these in: the version's folder, and the SHA-256 of each file. */
const VERSION = '@VERSION@';
/** @type {Record<string, string>} */
const CHECKSUMS = {/* @CHECKSUMS@ */};

const PAGE = 'index.html';
/** Other copies of the site may be in other folders of the same host. */
const CACHE_PREFIX = `glasstty ${worker.registration.scope} `;
const CACHE = CACHE_PREFIX + VERSION;

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(answer(event.request));
});

/** If any file is missing or wrong, as during an upload, this fails and the version before stays. */
async function install() {
  // A browser needs only one of the two modules.
  const module = `${VERSION}/${new URLSearchParams(location.search).get('module')}`;
  const names = Object.keys(CHECKSUMS).filter((name) => !name.endsWith('.wasm') || name === module);
  const responses = await Promise.all(names.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(names.map((name, index) => cache.put(name, responses[index])));
  await worker.skipWaiting();
}

/** The page has just loaded most of the files, so the browser's own cache is tried first. @param {string} name */
async function download(name) {
  for (const cache of /** @type {const} */ (['force-cache', 'reload'])) {
    const response = await fetch(name, { cache });
    const bytes = await response.arrayBuffer();
    if (response.ok && await isOfThisVersion(name, bytes)) {
      // A new response, since a browser refuses a page that came through a redirection.
      return new Response(bytes, { headers: { 'content-type': response.headers.get('content-type') ?? '' } });
    }
  }
  throw new Error(`the server does not have this version's ${name}`);
}

/** @type {(name: string, bytes: ArrayBuffer) => Promise<boolean>} */
async function isOfThisVersion(name, bytes) {
  // Some hosts add to a page, or pack its pictures again.
  if (name === PAGE) return new TextDecoder().decode(bytes).includes(VERSION);
  if (!name.startsWith(VERSION)) return true;
  const checksum = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(checksum, (byte) => byte.toString(16).padStart(2, '0')).join('') === CHECKSUMS[name];
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  // The last of them stays, because a page of that version may be loading at this moment.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  for (const page of await worker.clients.matchAll()) page.postMessage(VERSION);
}

/** @param {Request} request */
async function answer(request) {
  const [address] = request.url.split(/[?#]/);
  const name = address === worker.registration.scope ? PAGE : address;
  return await caches.match(name, { cacheName: CACHE }) ?? await caches.match(name) ?? fetch(request);
}
