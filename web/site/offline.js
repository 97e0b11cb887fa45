// Has the service worker keep the site for use offline, and look for a new version.

import { MODULE_FILE } from './engine.js';
import { notify } from './notices.js';

/** A failure is passed over, since the page works without this, and the next visit tries again. */
export async function keepForOffline() {
  // Browsers have service workers only for HTTPS and localhost.
  const workers = navigator.serviceWorker;
  if (!workers) return;
  workers.addEventListener('message', ({ data: newest }) => {
    if (!import.meta.url.includes(`/${newest}/`)) notify('A new version of glasstty is ready. It starts when you next open this page.');
  });
  const registration = await workers.register(`service-worker.js?module=${MODULE_FILE}`).catch(() => null);
  const update = () => document.hidden || registration?.update().catch(() => {});
  // An installed app may stay open for weeks.
  document.addEventListener('visibilitychange', update);
  update();
}
