// The panel beside the picture: the program's buttons, the keys, and when a phone's keyboard is up.

import { Buttons } from './buttons.js';
import { element, onClick } from './elements.js';
import { KeyRow } from './key-row.js';
import { IS_TOUCH_SCREEN } from './keyboard.js';

/** @import { Keyboard } from './keyboard.js' */
/** @import { Input, PageButton } from './messages.js' */

export class Controls {
  keyRow;
  #buttons;
  #keyboard;
  /** Whether the program's buttons are too few to work it with. */
  #needsKeys = false;

  /**
   * @param {(input: Input) => void} send
   * @param {Keyboard} keyboard
   */
  constructor(send, keyboard) {
    this.#keyboard = keyboard;
    this.keyRow = new KeyRow(send);
    this.#buttons = new Buttons(send, () => keyboard.raise());
    onClick('raise-keyboard', () => keyboard.raise());
    const panel = element('controls', HTMLDivElement);
    // A button that took the focus would close a phone's keyboard, and take the next Enter.
    panel.addEventListener('mousedown', (event) => event.preventDefault());
    panel.addEventListener('contextmenu', (event) => event.preventDefault());
    element('screen', HTMLCanvasElement).addEventListener('click', () => {
      if (!IS_TOUCH_SCREEN) keyboard.focus();
      else if (this.#buttons.offered?.[0]?.isKeyboard) keyboard.raise();
    });
  }

  /** @param {PageButton[]} buttons */
  show(buttons) {
    const wantedText = this.#buttons.wantsText;
    this.#buttons.show(buttons);
    if (wantedText && !this.#buttons.wantsText) this.#keyboard.lower();
    element('raise-keyboard', HTMLButtonElement).hidden = this.#buttons.wantsText;
    this.followProgram();
  }

  /** Shows the keys to a CP/M program, and to any other that offers no buttons. */
  followProgram() {
    const needsKeys = this.#keyboard.mode.guest || this.#buttons.offered?.length === 0;
    if (needsKeys !== this.#needsKeys) this.keyRow.show(needsKeys);
    this.#needsKeys = needsKeys;
  }
}
