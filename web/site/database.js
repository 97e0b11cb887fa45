// The two places where files can be kept: the browser's database, and this tab's memory.

import { isFull, notify } from './notices.js';
import { patchFile, readFile, readNamesAround, readVersion, removeFile, resultOf, versionOf, withPatches, writeFile } from './stored-files.js';

/** @import { Bytes } from './messages.js' */
/** @import { Patch, Stores, Version } from './stored-files.js' */

/**
 * @typedef {object} Store
 * @property {(name: string) => Promise<Bytes | undefined>} read
 * @property {(name: string, bytes: Bytes) => Promise<unknown>} write
 * @property {(name: string, patch: Patch) => Promise<unknown>} patch
 * @property {(name: string) => Promise<Version | undefined>} version
 * @property {(name: string) => Promise<unknown>} remove
 * @property {() => Promise<string[]>} names
 * @property {(name: string) => Promise<string[]>} namesAround
 */

// Users' saves are found by these names, so they must not change.
const DATABASE = 'glasstty';
const FILES = 'files';
const PATCHES = 'patches';
/** Version 1 had only the files. */
const VERSION = 2;

/** @returns {Promise<Store>} */
export async function inDatabase() {
  let database = await connect(() => {});

  /**
   * A browser may drop the connection at any time, as iOS does for a tab in the background, and does
   * not always say so. So a request that fails is made once more on a new connection.
   * @type {<T>(mode: IDBTransactionMode, act: (stores: Stores) => T | Promise<T>) => Promise<T>}
   */
  const request = async (mode, act) => {
    try {
      return await transact(database, mode, act);
    } catch (error) {
      if (isFull(error)) throw error;
      const fresh = await connect(() => notify('The browser has cleared the files that it kept for this page.'));
      database.close();
      database = fresh;
      return transact(database, mode, act);
    }
  };
  return {
    read: (name) => request('readonly', (stores) => readFile(stores, name)),
    write: (name, bytes) => request('readwrite', (stores) => writeFile(stores, name, bytes)),
    patch: (name, patch) => request('readwrite', (stores) => patchFile(stores, name, patch)),
    version: (name) => request('readonly', (stores) => readVersion(stores, name)),
    remove: (name) => request('readwrite', (stores) => removeFile(stores, name)),
    names: async () => (await request('readonly', ({ files }) => resultOf(files.getAllKeys()))).map(String),
    namesAround: (name) => request('readonly', (stores) => readNamesAround(stores, name)),
  };
}

/** @type {(onCreation: () => void) => Promise<IDBDatabase>} */
async function connect(onCreation) {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = ({ oldVersion }) => {
    request.result.createObjectStore(PATCHES);
    if (oldVersion > 0) return;
    request.result.createObjectStore(FILES);
    onCreation();
  };
  const database = await resultOf(request);
  // A later release in another tab must be able to upgrade it.
  database.onversionchange = () => database.close();
  return database;
}

/**
 * Waits for the whole transaction, because only its end shows whether there was room.
 * @template T
 * @param {IDBDatabase} database
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => T | Promise<T>} act
 * @returns {Promise<T>}
 */
async function transact(database, mode, act) {
  const transaction = database.transaction([FILES, PATCHES], mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error('the browser cancelled the request'));
  });
  const stores = { files: transaction.objectStore(FILES), patches: transaction.objectStore(PATCHES) };
  const [result] = await Promise.all([act(stores), ended]);
  return result;
}

/** @returns {Store} */
export function inMemory() {
  /** @type {Map<string, Bytes>} */
  const files = new Map();
  return {
    read: async (name) => files.get(name),
    write: async (name, bytes) => files.set(name, bytes),
    patch: async (name, patch) => files.set(name, withPatches(files.get(name), [patch])),
    version: async (name) => versionOf(files.get(name)),
    remove: async (name) => files.delete(name),
    names: async () => [...files.keys()].sort(),
    namesAround: async () => [...files.keys()],
  };
}
