// What runs next, and the question that comes before unsaved work is ended.

import { notify, reasonOf } from './notices.js';

/** @import { Input, InputMode, Job } from './messages.js' */
/** @import { Files } from './storage.js' */

/**
 * Stores what a job needs, and gives the job. It is called once the program before has ended, so
 * that the last saves of that program cannot overwrite what it stores.
 * @typedef {() => Promise<Job>} Preparation
 */

export class Jobs {
  /** @type {Preparation[]} */
  #waiting = [];
  /** What the module calls the running program. A CP/M program has its path on its drive A. */
  title = '';
  /** Nobody can tell whether a CP/M program holds work. */
  isCpmRunning = false;
  #hasUnsavedEdits = false;
  /** Called once the running program holds no work. @type {(() => void) | null} */
  #onSafe = null;
  #files;
  #send;

  /** @param {Files} files @param {(input: Input) => void} send */
  constructor(files, send) {
    this.#files = files;
    this.#send = send;
    addEventListener('beforeunload', (event) => {
      if (this.#risk() || files.areOnlyInTab) event.preventDefault();
    });
  }

  /** The drive on which the running CP/M program finds files that are dropped. An archive is drive A itself. */
  get driveForDrops() {
    return this.title.split('/').length > 2 ? 'B' : 'A';
  }

  /** Whether the running program has work that ending it would not save. */
  get holdsWork() {
    return this.isCpmRunning || this.#hasUnsavedEdits;
  }

  /** Whether the running program may be ended. The user is asked if that could lose anything. */
  mayEnd() {
    const risk = this.#risk();
    return !risk || confirm(`${risk} End it anyway?`);
  }

  /**
   * Ends the running program, if it may be ended, and starts this job.
   * @param {Preparation} prepare
   */
  start(prepare) {
    if (!this.mayEnd()) return false;
    this.#waiting.push(prepare);
    this.#send({ type: 'makeWay' });
    return true;
  }

  /** The job that the module has made way for. @type {Preparation} */
  async next() {
    try {
      return await this.#waiting.shift()?.() ?? { kind: 'menu' };
    } catch (error) {
      notify(`Cannot open that: ${reasonOf(error)}.`);
      return { kind: 'menu' };
    }
  }

  /**
   * Takes the mode in which the module waits. On its way there, it may pass through others.
   * @param {Pick<InputMode, 'guest' | 'hasUnsavedWork'>} mode
   */
  noteWait({ guest, hasUnsavedWork }) {
    [this.isCpmRunning, this.#hasUnsavedEdits] = [guest, hasUnsavedWork];
    if (this.#onSafe) this.whenSafeToEnd(this.#onSafe);
  }

  /** Calls `action` as soon as the running program holds no work. @param {() => void} action */
  whenSafeToEnd(action) {
    this.#onSafe = this.holdsWork ? action : null;
    if (!this.holdsWork) action();
  }

  #risk() {
    if (this.isCpmRunning) return `${this.title.replace(/.*\//, '') || 'CP/M'} is still running, and will lose whatever it has not saved.`;
    if (this.#hasUnsavedEdits) return 'This program has edits that are not saved.';
    return this.#files.isFailing ? 'The browser cannot keep files at present, so a game in play may be lost.' : null;
  }
}
