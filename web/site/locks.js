// Keeps tabs from damaging each other's files. The browser frees a tab's locks when it closes.

import { resultOf } from './stored-files.js';
import { notify } from './notices.js';

/** @import { Files } from './storage.js' */

/**
 * @typedef {object} Locks
 * @property {(name: string, wait: boolean) => Promise<boolean>} lock False if another tab has it.
 * @property {(name: string) => Promise<void>} unlock
 * @property {() => void} close To be called once nothing more will be written.
 */

/** An empty database. Whichever tab has it open may use the files. */
const TURN = 'glasstty-turn';

/**
 * @param {Files} files
 * @param {() => void} onEviction Another tab wants the files to itself.
 * @returns {Promise<Locks>}
 */
export async function openLocks(files, onEviction) {
  if (!files.isShared) return forOneTab(() => {});
  if (navigator.locks) return webLocks();
  // Web Locks are only for HTTPS and localhost. Elsewhere the newest tab takes over.
  const eviction = indexedDB.deleteDatabase(TURN);
  eviction.onblocked = () => notify('Taking over from another tab of glasstty. If nothing happens, finish your work in that one and close it.');
  // The browser may drop the connection. Opening it again fails if a later tab has raised the version meanwhile.
  const version = Date.now();
  /** @type {() => Promise<IDBDatabase>} */
  const takeTurn = async () => Object.assign(await resultOf(indexedDB.open(TURN, version)), {
    onversionchange: onEviction,
    onclose: () => takeTurn().then((again) => turn = again, onEviction),
  });
  let turn = await takeTurn();
  return forOneTab(() => turn.close());
}

/** @type {(close: () => void) => Locks} */
function forOneTab(close) {
  return { lock: async () => true, unlock: async () => {}, close };
}

/** @returns {Locks} */
function webLocks() {
  /** For each lock that is held, what releases it. @type {Map<string, () => Promise<unknown>>} */
  const held = new Map();
  /** @type {Locks['unlock']} */
  const unlock = async (name) => {
    await held.get(name)?.();
    held.delete(name);
  };
  return {
    lock: (name, wait) => new Promise((resolve, reject) => {
      const released = navigator.locks.request(`glasstty/${name}`, { ifAvailable: !wait }, (lock) => {
        resolve(lock !== null);
        return lock && new Promise((release) => held.set(name, () => {
          release(undefined);
          return released;
        }));
      });
      released.catch(reject);
    }),
    unlock,
    close: () => [...held.keys()].forEach(unlock),
  };
}
