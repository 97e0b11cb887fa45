// What runs next, and the question that comes before unsaved work is ended.

import { letterDuring } from './drive-a.js';
import { notify, reasonOf } from './notices.js';

/** @import { Bytes, Input, Job } from './messages.js' */
/** @import { Files } from './storage.js' */

/**
 * Stores what a job needs, and gives the job. It is called once the program before has ended, so
 * that the last saves of that program cannot overwrite what it stores.
 * @typedef {() => Promise<Job & { bytes?: Bytes }>} Preparation
 */

export class Jobs {
  /** @type {Preparation[]} */
  #waiting = [];
  /** The CP/M program that is running. Nobody can tell whether it holds work. @type {string | null} */
  #cpmProgram = null;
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

  get isCpmRunning() {
    return this.#cpmProgram !== null;
  }

  /** The drive on which the running CP/M program finds files that are dropped. */
  get driveForDrops() {
    return this.#cpmProgram === null ? 'A' : letterDuring(this.#cpmProgram);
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
   * Ends the running program, if it may be ended, and starts these jobs. Each but the last is
   * ended as soon as it waits for a key.
   * @param {Preparation[]} preparations
   */
  start(...preparations) {
    if (!this.mayEnd()) return false;
    for (const prepare of preparations) {
      this.#waiting.push(prepare);
      this.#send({ type: 'makeWay' });
    }
    return true;
  }

  /** The job that the module has made way for. @type {Preparation} */
  async next() {
    try {
      const job = await this.#waiting.shift()?.() ?? { kind: 'menu' };
      if (job.kind === 'cpm') this.#cpmProgram = job.name;
      return job;
    } catch (error) {
      notify(`Cannot open that: ${reasonOf(error)}.`);
      return { kind: 'menu' };
    }
  }

  /** @param {boolean} hasUnsavedEdits */
  noteEdits(hasUnsavedEdits) {
    this.#hasUnsavedEdits = hasUnsavedEdits;
    if (this.#onSafe) this.whenSafeToEnd(this.#onSafe);
  }

  noteEnd() {
    this.#cpmProgram = null;
    this.noteEdits(false);
  }

  /** Calls `action` as soon as the running program holds no work. @param {() => void} action */
  whenSafeToEnd(action) {
    this.#onSafe = this.holdsWork ? action : null;
    if (!this.holdsWork) action();
  }

  #risk() {
    if (this.isCpmRunning) return `${this.#cpmProgram?.replace(/.*\//, '') || 'CP/M'} is still running, and will lose whatever it has not saved.`;
    if (this.#hasUnsavedEdits) return 'This program has edits that are not saved.';
    return this.#files.isFailing ? 'The browser cannot keep files at present, so a game in play may be lost.' : null;
  }
}
