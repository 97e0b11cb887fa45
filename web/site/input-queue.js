// What the user has done, until the module asks for it.

/** @import { Input } from './messages.js' */

export class InputQueue {
  /** @type {Input[]} */
  #waiting = [];
  #wake = () => {};
  /** Its messages come sooner than a timer of zero, which browsers delay. */
  #channel = new MessageChannel();

  constructor() {
    this.#channel.port1.onmessage = () => this.#wake();
  }

  /** @param {Input} input */
  push(input) {
    const isOutdated = ['view', 'drag'].includes(input.type) && this.#waiting.at(-1)?.type === input.type;
    if (isOutdated) this.#waiting.pop();
    this.#waiting.push(input);
    this.#wake();
  }

  get isEmpty() {
    return this.#waiting.length === 0;
  }

  /**
   * @param {number | null} milliseconds How long to wait for one; `null` is for ever.
   * @returns {Promise<Input>}
   */
  async next(milliseconds) {
    if (this.isEmpty) {
      let timer = 0;
      await new Promise((resolve) => {
        this.#wake = () => resolve(undefined);
        if (milliseconds === 0) this.#channel.port2.postMessage(null);
        else if (milliseconds !== null) timer = window.setTimeout(this.#wake, Math.ceil(milliseconds));
      });
      clearTimeout(timer);
    }
    return this.#waiting.shift() ?? { type: 'timeout' };
  }
}
