// The screen as text, for screen readers and tests.

import { element } from './elements.js';

export class Mirror {
  #screen = element('screen-text', HTMLPreElement);
  #newLines = element('new-lines', HTMLDivElement);
  #text = '';
  /** The lines as they were when the program last waited for the user. @type {string[]} */
  #known = [];
  #isBusy = true;

  /** @param {string} text */
  show(text) {
    if (text !== this.#text) this.#screen.textContent = this.#text = text;
  }

  /** Busy means that the program is not yet waiting for the user. @param {boolean} isBusy */
  setBusy(isBusy) {
    if (isBusy === this.#isBusy) return;
    this.#isBusy = isBusy;
    this.#screen.setAttribute('aria-busy', String(isBusy));
    if (!isBusy) this.#announce();
  }

  /** A reader says only the lines that are new, and not a line that is being typed. */
  #announce() {
    // Frames and blocks are noise when spoken.
    const lines = this.#text.split('\n').map((line) => line.replace(/[\u2500-\u259f\s]+/g, ' ').trim());
    // An answer that is on the screen already is new if it comes once more.
    const fresh = lines.filter(Boolean);
    for (const line of this.#known) {
      if (fresh.includes(line)) fresh.splice(fresh.indexOf(line), 1);
    }
    /** @type {(a: string, b: string) => boolean} */
    const extendsByOneKey = (a, b) => b !== '' && a.startsWith(b) && a.slice(b.length).trim().length === 1;
    const isTyping = fresh.length === 1
      && this.#known.some((old) => extendsByOneKey(fresh[0], old) || extendsByOneKey(old, fresh[0]));
    this.#known = lines;
    if (fresh.length > 0 && !isTyping) this.#newLines.textContent = fresh.join('\n');
  }
}
