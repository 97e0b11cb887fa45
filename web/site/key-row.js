// The keys that a phone's keyboard lacks, and those that a program without buttons often wants.

import { element, onClick } from './elements.js';

/** @import { Input, Key } from './messages.js' */

const FIRST_REPEAT_MILLISECONDS = 400;
const REPEAT_MILLISECONDS = 80;

export class KeyRow {
  #row = element('key-row', HTMLDivElement);
  #timer = 0;

  /** @param {(input: Input) => void} send */
  constructor(send) {
    onClick('toggle-key-row', () => this.show(Boolean(this.#row.hidden)));
    for (const button of this.#row.querySelectorAll('button')) {
      const { key: name, repeats, hold } = button.dataset;
      if (hold) button.addEventListener('click', () => setHeld(button, !isHeld(button)));
      if (name === undefined) continue;
      let hasRepeated = false;
      const press = () => send({ type: 'key', key: { name } });
      /** @param {number} delay */
      const repeatAfter = (delay) => {
        this.#timer = window.setTimeout(() => {
          hasRepeated = true;
          press();
          repeatAfter(REPEAT_MILLISECONDS);
        }, delay);
      };
      button.addEventListener('pointerdown', () => {
        hasRepeated = false;
        clearTimeout(this.#timer);
        if (repeats !== undefined) repeatAfter(FIRST_REPEAT_MILLISECONDS);
      });
      for (const type of ['pointerup', 'pointerleave', 'pointercancel']) {
        button.addEventListener(type, () => clearTimeout(this.#timer));
      }
      button.addEventListener('click', () => {
        if (!hasRepeated) press();
        hasRepeated = false;
      });
    }
  }

  /**
   * Ctrl and Alt of the row stay down for one key, from any keyboard.
   * @type {(key: Key) => Key}
   */
  withHeldKeys(key) {
    const held = [...this.#row.querySelectorAll('button')].filter(isHeld);
    for (const button of held) setHeld(button, false);
    return { ...key, ...Object.fromEntries(held.map((button) => [button.dataset.hold, true])) };
  }

  /** @param {boolean} shows */
  show(shows) {
    this.#row.hidden = !shows;
    element('toggle-key-row', HTMLButtonElement).setAttribute('aria-pressed', String(shows));
  }
}

/** @type {(button: HTMLButtonElement) => boolean} */
function isHeld(button) {
  return button.getAttribute('aria-pressed') === 'true';
}

/** @type {(button: HTMLButtonElement, held: boolean) => void} */
function setHeld(button, held) {
  button.setAttribute('aria-pressed', String(held));
}
