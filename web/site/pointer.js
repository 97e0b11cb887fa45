// The mouse and fingers on the canvas.

/** @import { Input } from './messages.js' */

/** One step of the wheel, in CSS pixels. A finger that moves this far makes one too. */
const STEP_PIXELS = 50;
const PIXELS_A_LINE = 17;

/** @type {(canvas: HTMLCanvasElement, send: (input: Input) => void) => void} */
export function followPointer(canvas, send) {
  /** @type {(event: MouseEvent) => { x: number, y: number }} */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return {
      x: Math.floor(((clientX - left) * canvas.width) / width),
      y: Math.floor(((clientY - top) * canvas.height) / height),
    };
  };

  let unsentPixels = 0;
  /** @param {number} pixelsBack */
  const scroll = (pixelsBack) => {
    unsentPixels += pixelsBack;
    const steps = Math.trunc(unsentPixels / STEP_PIXELS);
    unsentPixels -= steps * STEP_PIXELS;
    if (steps !== 0) send({ type: 'wheel', steps });
  };

  // A mouse selects text by dragging. A finger scrolls instead, and its tap arrives as a click.
  let isFinger = false;
  let lastY = 0;
  // Noted when the finger comes down, since a line of the page may go at the click and move the picture.
  let pressedAt = { x: 0, y: 0 };
  canvas.addEventListener('pointerdown', (event) => {
    [isFinger, lastY] = [event.pointerType === 'touch', event.clientY];
    pressedAt = placeOf(event);
    if (isFinger || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    send({ type: 'press', ...pressedAt });
  });
  canvas.addEventListener('pointermove', (event) => {
    if (!canvas.hasPointerCapture(event.pointerId) || !event.isPrimary) return;
    if (isFinger) scroll(event.clientY - lastY);
    else send({ type: 'drag', ...placeOf(event) });
    lastY = event.clientY;
  });
  canvas.addEventListener('click', () => {
    if (isFinger) send({ type: 'press', ...pressedAt });
    send({ type: 'release' });
  });
  // The canvas must not take the focus from the keyboard's field.
  canvas.addEventListener('mousedown', (event) => event.preventDefault());
  canvas.addEventListener('wheel', (event) => {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE;
    // In an enlarged picture the wheel pans.
    if (!event.ctrlKey && !document.body.classList.contains('zoomed')) scroll(-event.deltaY * unit);
  }, { passive: true });
}
