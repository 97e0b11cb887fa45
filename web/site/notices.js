// What the page says outside the screen.

import { element } from './elements.js';

/** A notice stays at least this long, however fast the user types. */
const READING_MILLISECONDS = 6000;

const notices = element('notices', HTMLDivElement);
let lastShown = -Infinity;

/** Shows a line under the screen. @param {string} text */
export function notify(text) {
  clearReadNotices();
  if (notices.lastElementChild?.textContent !== text) {
    notices.append(Object.assign(document.createElement('p'), { textContent: text }));
  }
  notices.scrollTop = notices.scrollHeight;
  lastShown = performance.now();
}

export function clearReadNotices() {
  if (performance.now() - lastShown > READING_MILLISECONDS) notices.replaceChildren();
}

/** Says what the site is, until the first key or click. */
export function introduce() {
  const about = element('about', HTMLParagraphElement);
  about.hidden = false;
  for (const type of ['keydown', 'click']) addEventListener(type, () => about.hidden = true, { once: true, capture: true });
}

/** Shows a line above the screen until it is replaced. @param {string} text */
export function warn(text) {
  element('warning', HTMLParagraphElement).textContent = text;
}

/** @type {(error: unknown) => boolean} */
export function isFull(error) {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}

/** @type {(error: unknown) => string} */
export function reasonOf(error) {
  if (isFull(error)) return "the browser's storage is full";
  return (error instanceof Error ? error.message || error.name : String(error)).replace(/\.$/, '');
}
