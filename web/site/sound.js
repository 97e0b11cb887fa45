// Plays the speaker's samples.

/** @import { Bytes } from './messages.js' */

/** A running audio context keeps the processor awake, so it rests after this much silence. */
const LINGER_MILLISECONDS = 2000;
const FULL_SCALE = 1 << 15;

export class Loudspeaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {AudioBufferSourceNode | undefined} */
  #sounding;
  #timer = 0;

  constructor() {
    // A browser allows sound only from a context that was made during a key or a click.
    const start = () => {
      if (this.#context || navigator.userActivation?.isActive === false) return;
      this.#context = new AudioContext();
      this.#restAfter(0);
    };
    for (const type of ['keydown', 'click']) addEventListener(type, start, { capture: true });
  }

  /** Plays 16-bit samples in place of any still sounding. @type {(rate: number, bytes: Bytes) => void} */
  play(rate, bytes) {
    this.#sounding?.stop();
    this.#sounding = undefined;
    if (!this.#context || bytes.length === 0) return;
    const samples = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
    buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / FULL_SCALE), 0);
    this.#sounding = new AudioBufferSourceNode(this.#context, { buffer });
    this.#sounding.connect(this.#context.destination);
    this.#sounding.start();
    this.#context.resume();
    this.#restAfter(buffer.duration * 1000);
  }

  /** @param {number} milliseconds */
  #restAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#context?.suspend(), milliseconds + LINGER_MILLISECONDS);
  }
}
