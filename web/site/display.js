// The canvas: its size, its pixels and the full screen.

import { element } from './elements.js';

/** @import { Appearance, Bytes, PictureUpdate, View } from './messages.js' */

/** More pixels than this would slow the CRT look, and show no more. */
const MOST_PIXELS = 1920 * 1440;
/** With no sign of the user for this long, blinking stops, and the page uses no processor time. */
const BLINKING_MILLISECONDS = 30_000;
const SCALE_UNIT = { width: 640, height: 480 };

export class Display {
  canvas = element('screen', HTMLCanvasElement);
  #stage = element('stage', HTMLDivElement);
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d', { alpha: false }));
  #prefersStill = matchMedia('(prefers-reduced-motion: reduce)');
  #wantsFullScreen = false;
  #isDeserted = false;

  /** @param {(view: View) => void} onChange */
  constructor(onChange) {
    const report = () => onChange(this.view());
    new ResizeObserver(report).observe(this.#stage);
    // Zooming changes the pixels of a stage of fixed size.
    addEventListener('resize', report);
    document.addEventListener('visibilitychange', report);
    this.#prefersStill.addEventListener('change', report);
    document.addEventListener('fullscreenchange', () => {
      this.#wantsFullScreen = Boolean(document.fullscreenElement);
      element('full-screen', HTMLButtonElement).ariaPressed = String(this.#wantsFullScreen);
      report();
    });
    let timer = 0;
    /** @param {boolean} isDeserted */
    const setDeserted = (isDeserted) => {
      clearTimeout(timer);
      if (!isDeserted) timer = window.setTimeout(() => setDeserted(true), BLINKING_MILLISECONDS);
      if (isDeserted === this.#isDeserted) return;
      this.#isDeserted = isDeserted;
      report();
    };
    setDeserted(false);
    for (const type of ['keydown', 'input', 'pointermove', 'pointerdown', 'drop', 'focus']) {
      addEventListener(type, () => setDeserted(false));
    }
    // A browser grants the full screen only just after a key or a click, so a saved wish waits for one.
    for (const type of ['keyup', 'click']) addEventListener(type, () => this.#followWish());
  }

  /** @returns {View} */
  view() {
    const { width, height } = this.#stage.getBoundingClientRect();
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    /** @type {(length: number) => number} */
    const pixels = (length) => Math.max(1, Math.round(length * density));
    return {
      size: [pixels(width), pixels(height)],
      fullScreen: Boolean(document.fullscreenElement),
      blinks: !(document.hidden || this.#isDeserted || this.#prefersStill.matches),
    };
  }

  /** @type {(update: PictureUpdate, rgba: Bytes) => void} */
  draw({ size: [width, height], left, top, width: changedWidth }, rgba) {
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
    this.#context.putImageData(new ImageData(pixels, changedWidth), left, top);
  }

  /** @param {Appearance} appearance */
  setAppearance({ scale, fullScreen }) {
    const fixedScale = document.fullscreenElement ? null : scale;
    this.#stage.style.maxWidth = fixedScale ? `${fixedScale * SCALE_UNIT.width}px` : '';
    this.#stage.style.maxHeight = fixedScale ? `${fixedScale * SCALE_UNIT.height}px` : '';
    this.#wantsFullScreen = fullScreen;
    this.#followWish();
  }

  toggleFullScreen() {
    this.#wantsFullScreen = !document.fullscreenElement;
    this.#followWish();
  }

  async #followWish() {
    if (!document.fullscreenEnabled || this.#wantsFullScreen === Boolean(document.fullscreenElement)) return;
    try {
      if (!this.#wantsFullScreen) return await document.exitFullscreen();
      await document.documentElement.requestFullscreen();
      // Where this exists, Esc and Ctrl-W reach the program. Holding Esc still leaves.
      await /** @type {{ keyboard?: { lock(): Promise<void> } }} */ (navigator).keyboard?.lock();
    } catch {
      // The next key or click tries again.
    }
  }
}
