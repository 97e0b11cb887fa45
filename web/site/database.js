// The two places where files can be kept: the browser's database, and this tab's memory.

import { isFull, notify } from './notices.js';

/** @import { Bytes } from './messages.js' */

/**
 * @typedef {object} Store
 * @property {(name: string) => Promise<Bytes | undefined>} read
 * @property {(name: string, bytes: Bytes) => Promise<unknown>} write
 * @property {(name: string) => Promise<unknown>} remove
 * @property {() => Promise<string[]>} names
 */

// Users' saves are found by these three, so they must not change.
const DATABASE = 'glasstty';
const VERSION = 1;
const STORE = 'files';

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

/** @returns {Promise<Store>} */
export async function inDatabase() {
  let database = await connect(() => {});

  /**
   * A browser may drop the connection at any time, as iOS does for a tab in the background, and does
   * not always say so. So a request that fails is made once more on a new connection.
   * @type {<T>(mode: IDBTransactionMode, act: (store: IDBObjectStore) => IDBRequest<T>) => Promise<T>}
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
    read: (name) => request('readonly', (store) => store.get(name)),
    write: (name, bytes) => request('readwrite', (store) => store.put(bytes, name)),
    remove: (name) => request('readwrite', (store) => store.delete(name)),
    names: async () => (await request('readonly', (store) => store.getAllKeys())).map(String),
  };
}

/** @type {(onCreation: () => void) => Promise<IDBDatabase>} */
async function connect(onCreation) {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore(STORE);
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
 * @param {(store: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T>}
 */
function transact(database, mode, act) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error('the browser cancelled the request'));
  });
}

/** @returns {Store} */
export function inMemory() {
  /** @type {Map<string, Bytes>} */
  const files = new Map();
  return {
    read: async (name) => files.get(name),
    write: async (name, bytes) => files.set(name, bytes),
    remove: async (name) => files.delete(name),
    names: async () => [...files.keys()].sort(),
  };
}
