// A real keyboard, a phone's keyboard and the clipboard.

import { element } from './elements.js';

/** @import { Input, InputMode, Key } from './messages.js' */

/** Stays in the text field, since a phone reports no Backspace in an empty one. */
const FILLER = '\u200b';
const NAMED_KEY = /^(Enter|Escape|Tab|Backspace|Arrow.+|Home|End|Page.+|Insert|Delete|F\d+)$/;
/** What the keypad's 1 to 9 are with Num Lock off, and its 5 in Rogue. */
const KEYPAD_MOVES = ['End', 'ArrowDown', 'PageDown', 'ArrowLeft', '.', 'ArrowRight', 'Home', 'ArrowUp', 'PageUp'];
const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

export const IS_TOUCH_SCREEN = matchMedia('(pointer: coarse)').matches;

export class Keyboard {
  /** @type {InputMode} */
  mode = { guest: false, clicks: false, keypadMoves: false, hasUnsavedWork: false };
  /** The text that the user has dragged over. @type {string | null} */
  selection = null;
  #field = element('keyboard', HTMLTextAreaElement);
  /** What of the field's text has been typed already. */
  #typed = '';

  /**
   * @param {(input: Input) => void} send
   * @param {() => void} toggleFullScreen
   */
  constructor(send, toggleFullScreen) {
    this.#emptyField();
    addEventListener('keydown', (event) => {
      if (!this.#isForProgram(event)) return;
      const key = keyOf(event, this.mode);
      if (!key) return;
      event.preventDefault();
      const togglesFullScreen = (key.name === 'F11' && !this.mode.guest) || (key.name === 'Enter' && key.alt);
      if (togglesFullScreen) return toggleFullScreen();
      this.#emptyField();
      send({ type: 'key', key });
    });

    /** @param {boolean} isComposing */
    const readField = (isComposing) => {
      // A phone composes each word, and a game cannot wait for its end. Dead keys and IMEs can.
      if (isComposing && !IS_TOUCH_SCREEN) return;
      for (const name of keysBetween(this.#typed, this.#field.value)) send({ type: 'key', key: { name } });
      this.#typed = this.#field.value;
      if (!isComposing) this.#emptyField();
    };
    this.#field.addEventListener('input', (event) => readField(event instanceof InputEvent && event.isComposing));
    this.#field.addEventListener('compositionend', () => readField(false));

    addEventListener('paste', (event) => {
      if (isInDialog()) return;
      event.preventDefault();
      send({ type: 'paste', text: event.clipboardData?.getData('text/plain') ?? '' });
    });
    addEventListener('copy', (event) => {
      if (this.selection === null || isInDialog()) return;
      event.preventDefault();
      event.clipboardData?.setData('text/plain', this.selection);
    });
  }

  focus() {
    this.#field.focus({ preventScroll: true });
  }

  /** Brings up a phone's keyboard, which a browser allows only during a tap. */
  raise() {
    // Android's Back hides the keyboard and leaves the focus.
    if (!document.body.classList.contains('typing')) this.#field.blur();
    this.focus();
  }

  lower() {
    if (IS_TOUCH_SCREEN) this.#field.blur();
  }

  #emptyField() {
    this.#field.value = this.#typed = FILLER;
  }

  /** @param {KeyboardEvent} event */
  #isForProgram(event) {
    const { key, ctrlKey, shiftKey } = event;
    const isOnButton = event.target instanceof HTMLButtonElement && ['Enter', ' ', 'Tab'].includes(key);
    if (isInDialog() || isOnButton || event.metaKey || event.isComposing) return false;
    if (shiftKey && ['Tab', 'Insert'].includes(key)) return false;
    const command = ctrlKey && !event.altKey ? commandCharacter(event).toLowerCase() : '';
    if (command === 'c' && this.selection !== null) return false;
    // Zooming, and the browser's own commands, of which Ctrl-Shift-V pastes.
    if (/^[-+=0]$/.test(command) || (shiftKey && /^[a-z]$/.test(command))) return false;
    return this.mode.guest || !(command === 'v' || ['F5', 'F12'].includes(key));
  }
}

function isInDialog() {
  return document.querySelector('dialog[open]') !== null;
}

/**
 * `null` for a key that is none of a terminal's, or whose text will arrive through the field.
 * @type {(event: KeyboardEvent, mode: InputMode) => Key | null}
 */
function keyOf(event, mode) {
  const { ctrlKey: ctrl, altKey: alt, shiftKey: shift } = event;
  const keypad = event.location === KeyboardEvent.DOM_KEY_LOCATION_NUMPAD;
  const move = KEYPAD_MOVES[Number(/^Numpad(\d)$/.exec(event.code)?.[1]) - 1];
  if (mode.keypadMoves && move) return { name: move, ctrl, alt, shift };
  if (NAMED_KEY.test(event.key)) return { name: event.key, ctrl, alt, shift, keypad: keypad && event.key === 'Enter' };
  // AltGr, and a Mac's Option, type what a layout has no key for.
  const isThirdLevel = IS_APPLE ? alt && !ctrl && /^[!-~]$/.test(event.key) : event.getModifierState('AltGraph');
  const isCommand = (ctrl || alt) && !isThirdLevel;
  const name = isCommand ? commandCharacter(event) : event.key;
  return [...name].length === 1 ? { name, ctrl: ctrl && isCommand, alt: alt && isCommand, keypad } : null;
}

/**
 * On a layout that is not Latin, a command is on the key that has its letter on a US keyboard.
 * @type {(event: KeyboardEvent) => string}
 */
function commandCharacter({ key, code }) {
  return /^[ -~]$/.test(key) ? key : (/^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? key);
}

/**
 * The keys that turn one text into another.
 * @type {(before: string, after: string) => string[]}
 */
function keysBetween(before, after) {
  const [old, now] = [[...before], [...after]];
  let kept = 0;
  while (kept < old.length && old[kept] === now[kept]) kept += 1;
  // Text may be put before the filler, or in its place, without that being a Backspace.
  const added = now.slice(kept).filter((character) => character !== FILLER);
  const erased = old.slice(kept).filter((character) => character !== FILLER || added.length === 0);
  return [...erased.map(() => 'Backspace'), ...added.map((character) => (character === '\n' ? 'Enter' : character))];
}
