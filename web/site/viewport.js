// The part of the picture that is in view, when it is enlarged or a phone's keyboard leaves little room.

import { element, onClick } from './elements.js';
import { IS_TOUCH_SCREEN } from './keyboard.js';

/** The cursor is kept this part of the view away from each edge. */
const MARGIN = 0.25;
/** A phone's keyboard takes more of the page's height than this, and its address bar less. */
const LEAST_KEYBOARD_PIXELS = 120;

export class Viewport {
  #view = element('viewport', HTMLDivElement);
  #canvas = element('screen', HTMLCanvasElement);
  /** As parts of the canvas's width and height. @type {[number, number] | null} */
  #cursor = null;

  constructor() {
    onClick('zoom', () => {
      element('zoom', HTMLButtonElement).ariaPressed = String(document.body.classList.toggle('zoomed'));
    });
    const sizes = new ResizeObserver(() => this.#showCursor());
    sizes.observe(this.#view);
    sizes.observe(this.#canvas);
    followPhoneKeyboard();
  }

  /** A cursor that stays where it is leaves the user free to pan. @param {[number, number] | null} place */
  moveCursor(place) {
    const before = String(this.#cursor);
    this.#cursor = place && [place[0] / this.#canvas.width, place[1] / this.#canvas.height];
    const pans = document.body.matches('.zoomed, .typing');
    if (pans && String(this.#cursor) !== before) this.#showCursor();
  }

  #showCursor() {
    if (!this.#cursor) return;
    const view = this.#view;
    /** @type {(scrolled: number, cursor: number, length: number) => number} */
    const nearest = (scrolled, cursor, length) => (
      Math.min(Math.max(scrolled, cursor - (1 - MARGIN) * length), cursor - MARGIN * length)
    );
    view.scrollTo(
      nearest(view.scrollLeft, this.#cursor[0] * view.scrollWidth, view.clientWidth),
      nearest(view.scrollTop, this.#cursor[1] * view.scrollHeight, view.clientHeight),
    );
  }
}

/** No browser says when its keyboard is up, so this goes by the height that is left. */
function followPhoneKeyboard() {
  const field = element('keyboard', HTMLTextAreaElement);
  const visible = () => (visualViewport ? visualViewport.height * visualViewport.scale : innerHeight);
  /** The most that has been seen at each width, since the phone may be turned. @type {Map<number, number>} */
  const fullHeights = new Map();
  const follow = () => {
    const [height, width] = [visible(), document.documentElement.clientWidth];
    const full = Math.max(height, fullHeights.get(width) ?? 0);
    fullHeights.set(width, full);
    const isUp = IS_TOUCH_SCREEN && document.activeElement === field && full - height > LEAST_KEYBOARD_PIXELS;
    document.body.style.setProperty('--height', `${height}px`);
    document.body.classList.toggle('typing', isUp);
  };
  follow();
  visualViewport?.addEventListener('resize', follow);
  field.addEventListener('blur', follow);
}
