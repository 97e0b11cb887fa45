// Saves, scores and settings: one record for each file in the browser's database.

import { reasonOf, warn } from './notices.js';

/** @import { Bytes } from './messages.js' */

/**
 * @typedef {object} Files
 * @property {boolean} isShared Whether other tabs see them.
 * @property {(name: string) => Promise<Bytes | undefined>} read
 * @property {(name: string, bytes: Bytes) => Promise<unknown>} write
 * @property {(name: string) => Promise<unknown>} remove
 * @property {() => Promise<string[]>} names
 */

// Users' saves are found by these three, so they must not change.
const DATABASE = 'glasstty';
const VERSION = 1;
const STORE = 'files';

/** More than a saved game takes. */
const TRIAL_BYTES = 1 << 16;

/** @returns {Promise<Files>} */
export async function openFiles() {
  try {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const files = inDatabase(await resultOf(request));
    await checkRoom(files);
    return files;
  } catch (error) {
    const why = isFull(error) ? "The browser's storage is full" : `This browser does not let the page keep files (${reasonOf(error)})`;
    warn(`${why}. You can play, but saves, scores and settings will be lost with this tab unless you download them from Files.`);
    return inMemory();
  }
}

/** Shows or clears the warning about writing. @param {Files} files */
export async function checkRoom(files) {
  if (!files.isShared) return;
  try {
    // Random bytes, since a browser may compress others to nothing.
    await files.write('.trial', crypto.getRandomValues(new Uint8Array(TRIAL_BYTES)));
    await files.remove('.trial');
    warn('');
  } catch (error) {
    warnOfFailedWrite(error);
  }
}

/** @param {unknown} error */
export function warnOfFailedWrite(error) {
  warn(isFull(error)
    ? "The browser's storage is full, so saves, scores and settings cannot be kept. Delete something in Files, or free some space on this device."
    : `Saves, scores and settings cannot be kept: ${reasonOf(error)}. Reload the page to try again.`);
}

/** @type {(error: unknown) => boolean} */
export function isFull(error) {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {(database: IDBDatabase) => Files} */
function inDatabase(database) {
  /**
   * Waits for the whole transaction, because only its end shows whether there was room.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<T>} act
   * @returns {Promise<T>}
   */
  const transact = (mode, act) => new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
  // A later release in another tab must be able to upgrade it.
  database.onversionchange = () => database.close();
  return {
    isShared: true,
    read: (name) => transact('readonly', (store) => store.get(name)),
    write: (name, bytes) => transact('readwrite', (store) => store.put(bytes, name)),
    remove: (name) => transact('readwrite', (store) => store.delete(name)),
    names: async () => (await transact('readonly', (store) => store.getAllKeys())).map(String),
  };
}

/** @returns {Files} */
function inMemory() {
  /** @type {Map<string, Bytes>} */
  const files = new Map();
  return {
    isShared: false,
    read: async (name) => files.get(name),
    write: async (name, bytes) => files.set(name, bytes),
    remove: async (name) => files.delete(name),
    names: async () => [...files.keys()].sort(),
  };
}
