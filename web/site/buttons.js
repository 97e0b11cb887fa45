// The buttons that the program offers, beside the picture.

import { element } from './elements.js';
import { IS_TOUCH_SCREEN } from './keyboard.js';

/** @import { Input, PageButton } from './messages.js' */

/** A button with one of these labels shows that colour. */
const COLOUR = /^(Black|Blue|Green|Red|Yellow|White|Cyan|Magenta)$/;
/** About the width of a letter of a label, and of a button's edges, in CSS pixels. */
const LETTER_PIXELS = 7.5;
const EDGE_PIXELS = 12;

export class Buttons {
  #grid = element('buttons', HTMLDivElement);
  /** `null` until the program has offered any. @type {PageButton[] | null} */
  offered = null;
  #send;
  #raiseKeyboard;

  /**
   * @param {(input: Input) => void} send
   * @param {() => void} raiseKeyboard
   */
  constructor(send, raiseKeyboard) {
    this.#send = send;
    this.#raiseKeyboard = raiseKeyboard;
  }

  get wantsText() {
    return Boolean(this.offered?.some((button) => button.isKeyboard));
  }

  /** @param {PageButton[]} offered */
  show(offered) {
    this.offered = offered;
    const buttons = offered.filter((button) => IS_TOUCH_SCREEN || !button.isKeyboard);
    const hadFocus = this.#grid.contains(document.activeElement);
    const old = [...this.#grid.querySelectorAll('button')];
    buttons.forEach((button, index) => {
      // A button that changes is a new element, so that a finger which is down on the old one
      // presses nothing. One that stays keeps a screen reader's place.
      const identity = JSON.stringify(button);
      if (old[index]?.dataset.identity === identity) return;
      const made = this.#make(button);
      made.dataset.identity = identity;
      if (old[index]) old[index].replaceWith(made);
      else this.#grid.append(made);
    });
    for (const button of old.slice(buttons.length)) button.remove();
    this.#arrange(buttons);
    if (hadFocus && !this.#grid.contains(document.activeElement)) {
      /** @type {HTMLElement | null} */ (this.#grid.querySelector('button:enabled'))?.focus();
    }
  }

  /** @param {PageButton} button */
  #make({ label, isEnabled, isKeyboard, onPad }) {
    const button = Object.assign(document.createElement('button'), { textContent: label, disabled: !isEnabled });
    // Or else a screen reader would speak the arrow that the style adds.
    button.ariaLabel = label;
    if (isKeyboard) button.className = 'for-text';
    if (COLOUR.test(label)) button.dataset.colour = label.toLowerCase();
    if (onPad) {
      const [across, down] = onPad;
      button.className = across || down ? 'on-pad with-arrow' : 'on-pad';
      button.style.cssText = `--across: ${across}; --down: ${down}; --turn: ${Math.atan2(across, -down)}rad`;
    }
    button.addEventListener('click', ({ detail, clientX, clientY }) => {
      if (isKeyboard) return this.#raiseKeyboard();
      this.#send({ type: 'button', label, at: detail === 0 ? null : [Math.round(clientX), Math.round(clientY)] });
    });
    return button;
  }

  /** Few buttons are large, and many are small. @param {PageButton[]} buttons */
  #arrange(buttons) {
    const plain = buttons.filter((button) => !button.isKeyboard && !button.onPad);
    // A label may take two lines, but a word is not broken.
    const letters = plain.flatMap(({ label }) => [label.length / 2, ...label.split(' ').map((word) => word.length)]);
    const columns = plain.length <= 6 ? 2 : Math.min(Math.ceil(Math.sqrt(plain.length)), 6);
    this.#grid.style.setProperty('--most-columns', String(plain.length === 3 ? 3 : columns));
    this.#grid.style.setProperty('--label-width', `${Math.max(0, ...letters) * LETTER_PIXELS + EDGE_PIXELS}px`);
    this.#grid.classList.toggle('has-pad', buttons.some((button) => button.onPad));
    this.#grid.classList.toggle('has-text', buttons.some((button) => button.isKeyboard));
    this.#grid.classList.toggle('has-one', plain.length === 1);
    // A list that only changes a value stays where it was scrolled to.
    if (this.#grid.dataset.count !== String(buttons.length)) this.#grid.scrollTop = 0;
    this.#grid.dataset.count = String(buttons.length);
  }
}
