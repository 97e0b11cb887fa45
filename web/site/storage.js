// The user's files, and the warning that shows for as long as they cannot be kept.

import { inDatabase, inMemory } from './database.js';
import { isFull, reasonOf, warn } from './notices.js';

/** @import { Store } from './database.js' */
/** @import { Bytes } from './messages.js' */
/** @import { Patch } from './stored-files.js' */

/** More than a saved game takes. */
const TRIAL_BYTES = 1 << 16;

/** Whether a file is glasstty's own business: its name, or a folder's, starts with a dot. @param {string} name */
export function isHidden(name) {
  return /(^|\/)\./.test(name);
}

/** @returns {Promise<Files>} */
export async function openFiles() {
  try {
    const files = new Files(await inDatabase(), true);
    await files.checkRoom();
    return files;
  } catch (error) {
    const why = isFull(error) ? "The browser's storage is full" : `This browser does not let the page keep files (${reasonOf(error)})`;
    warn(`${why}. You can play, but saves, scores and settings will be lost with this tab unless you download them from Files.`);
    return new Files(inMemory(), false);
  }
}

/** It sends the event `change` when this tab has changed a file, and `change-elsewhere` when another has. */
export class Files extends EventTarget {
  /** Whether they are in the database, which outlasts this tab and is seen by others. */
  isShared;
  /** Whether the game in play may have moved on from what is stored. */
  isFailing = false;
  #store;
  #hasWritten = false;
  #otherTabs = new BroadcastChannel('glasstty-files');

  /** @param {Store} store @param {boolean} isShared */
  constructor(store, isShared) {
    super();
    this.#store = store;
    this.isShared = isShared;
    this.#otherTabs.onmessage = () => this.dispatchEvent(new Event('change-elsewhere'));
  }

  /** Whether there are files that would go with this tab. */
  get areOnlyInTab() {
    return !this.isShared && this.#hasWritten;
  }

  /** @param {string} name */
  read(name) {
    return this.#watch(this.#store.read(name));
  }

  /** @param {string} name */
  version(name) {
    return this.#watch(this.#store.version(name));
  }

  names() {
    return this.#watch(this.#store.names());
  }

  /** Enough names to tell whether this one is a file or a folder. @param {string} name */
  namesAround(name) {
    return this.#watch(this.#store.namesAround(name));
  }

  /** @param {string} name @param {Bytes} bytes */
  async write(name, bytes) {
    await this.#watch(this.#store.write(name, bytes));
    if (!this.#hasWritten && !isHidden(name)) {
      this.#hasWritten = true;
      // Otherwise a browser may evict the files. Firefox asks the user, so this waits until there is a file to keep.
      navigator.storage?.persist?.().catch(() => {});
    }
    await this.#noteChange();
  }

  /** @param {string} name @param {Patch} patch */
  async patch(name, patch) {
    await this.#watch(this.#store.patch(name, patch));
    await this.#noteChange();
  }

  /** @param {string} name */
  async remove(name) {
    await this.#watch(this.#store.remove(name));
    await this.#noteChange();
  }

  /** Shows the warning if a saved game could not be written now, and otherwise clears it. */
  async checkRoom() {
    try {
      // Random bytes, since a browser may compress others to nothing.
      await this.#store.write('.trial', crypto.getRandomValues(new Uint8Array(TRIAL_BYTES)));
      await this.#store.remove('.trial');
      this.isFailing = false;
      warn('');
    } catch (error) {
      this.#warnOf(error);
    }
  }

  async #noteChange() {
    if (this.isFailing) await this.checkRoom();
    this.dispatchEvent(new Event('change'));
    if (this.isShared) this.#otherTabs.postMessage(null);
  }

  /**
   * A game passes over a checkpoint that fails, at whichever step, so the page must say it.
   * @template T
   * @param {Promise<T>} request
   */
  #watch(request) {
    return request.catch((error) => {
      this.#warnOf(error);
      throw error;
    });
  }

  /** @param {unknown} error */
  #warnOf(error) {
    this.isFailing = true;
    warn(isFull(error)
      ? "The browser's storage is full, so saves, scores and settings cannot be kept. Delete something in Files, or free some space on this device."
      : `Saves, scores and settings cannot be kept at present: ${reasonOf(error)}. The page keeps trying as you play, so leave it open.`);
  }
}
