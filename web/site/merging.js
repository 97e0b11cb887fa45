// Adds imported files to the user's own. Where two differ, both are kept.

import { DRIVE_A, isDisplaced, isSame } from './drive-a.js';
import { listOf } from './notices.js';

/** @import { Bytes } from './messages.js' */
/** @import { Files } from './storage.js' */

/** The games offer each of these, whatever its number. */
const GAME = /^(adventure|rogue|master|wf)\/(checkpoint-\d+|[^/]*\.save?)$/i;
const UNDO_FOLDER = /^.*\/\.glasstty-undo\//;
const SETTINGS = 'config.toml';

/**
 * Gives the lines of a report. It asks which copy is to have the name, where that matters.
 * @type {(files: Files, incoming: [string, Bytes][]) => Promise<string[]>}
 */
export async function mergeFiles(files, incoming) {
  const places = new Places(files, await files.names(), await checkpointsInUse());
  const histories = new Set((await files.names()).map(historyOf));
  const [added, known, unmixed, renamed] = /** @type {string[][]} */ ([[], [], [], []]);
  /** @type {[string, Bytes][]} */
  const clashing = [];
  for (const [name, bytes] of incoming) {
    const history = historyOf(name);
    if (await places.holds(name, bytes)) known.push(name);
    // Undoing would go wrong in a mixture of two histories.
    else if (history && histories.has(history)) unmixed.push(history);
    else if (!places.isFree(name)) clashing.push([name, bytes]);
    else added.push(await places.write(name, bytes));
  }

  const disputed = clashing.map(([name]) => name).filter((name) => !GAME.test(name) && places.fileAt(name));
  const replaces = disputed.length > 0 && confirm(
    `These files differ from the ones in this browser: ${listOf(disputed)}.\n\n`
    + 'Both copies are kept, and the one that is not used gets a number. Use the imported ones?');
  for (const [name, bytes] of clashing) {
    const own = replaces && disputed.includes(name) && places.fileAt(name);
    const ownBytes = own && await files.read(own);
    if (own && ownBytes) {
      const { spare } = await places.keepBeside(own, ownBytes);
      added.push(await places.write(own, bytes));
      renamed.push(`your ${own} is now ${spare}`);
    } else {
      const { spare, isNew } = await places.keepBeside(name, bytes);
      (isNew ? added : known).push(spare);
      if (isNew) renamed.push(`the imported ${name} is ${spare}`);
    }
  }

  const lines = [`Imported ${added.length} ${added.length === 1 ? 'file' : 'files'}.`];
  if (known.length > 0) lines[0] += ` ${known.length} ${known.length === 1 ? 'was' : 'were'} here already.`;
  if (renamed.length > 0) lines.push(`Both copies are kept: ${listOf(renamed)}.`);
  if (unmixed.length > 0) lines.push(`Left out, since this browser has its own CP/M runs to undo there: ${listOf([...new Set(unmixed)])}.`);
  if (added.includes(SETTINGS)) lines.push('The settings take effect when you next open this page.');
  return lines;
}

/** The folder of earlier versions that a file is in, if it is in one. @param {string} name */
function historyOf(name) {
  return isDisplaced(name) ? undefined : UNDO_FOLDER.exec(name)?.[0];
}

/** A game in another tab locks its checkpoint before it has written it. */
async function checkpointsInUse() {
  const locks = (await navigator.locks?.query())?.held ?? [];
  return locks.flatMap(({ name = '' }) => {
    const [, folder, checkpoint] = /^glasstty\/(.*\/)\.(checkpoint-\d+)\.lock$/.exec(name) ?? [];
    return checkpoint ? [folder + checkpoint] : [];
  });
}

/** The names that are in use. CP/M and DOS take names that differ only in case for one. */
class Places {
  #files;
  /** Each file's name, under its capitals. @type {Map<string, string>} */
  #stored = new Map();
  /** The capitals of the folders' names, and of the reserved ones. */
  #otherwiseTaken;

  /** @param {Files} files @param {string[]} stored @param {string[]} reserved */
  constructor(files, stored, reserved) {
    this.#files = files;
    this.#otherwiseTaken = new Set(reserved.map((name) => name.toUpperCase()));
    for (const name of stored) this.#note(name);
  }

  /** The stored file's own spelling of this name. @param {string} name */
  fileAt(name) {
    return this.#stored.get(name.toUpperCase());
  }

  /** @param {string} name */
  isFree(name) {
    return ![name, ...foldersOf(name)].some((part) => this.fileAt(part)) && !this.#otherwiseTaken.has(name.toUpperCase());
  }

  /** @param {string} name @param {Bytes} bytes */
  async holds(name, bytes) {
    const file = this.fileAt(name);
    const stored = file && await this.#files.read(file);
    return stored instanceof Uint8Array && isSame(stored, bytes);
  }

  /** @param {string} name @param {Bytes} bytes */
  async write(name, bytes) {
    await this.#files.write(name, bytes);
    this.#note(name);
    return name;
  }

  /** Stores the bytes under this name with a number, unless they are there already. @param {string} name @param {Bytes} bytes */
  async keepBeside(name, bytes) {
    // A file may be in the way of one of its folders.
    const blocked = foldersOf(name).find((folder) => this.fileAt(folder)) ?? name;
    for (let number = 2; ; number += 1) {
      const spare = numbered(blocked, number) + name.slice(blocked.length);
      if (await this.holds(spare, bytes)) return { spare, isNew: false };
      if (this.isFree(spare)) return { spare: await this.write(spare, bytes), isNew: true };
    }
  }

  /** @param {string} name */
  #note(name) {
    this.#stored.set(name.toUpperCase(), name);
    for (const folder of foldersOf(name)) this.#otherwiseTaken.add(folder.toUpperCase());
  }
}

/** @param {string} name */
function foldersOf(name) {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}

/** ROGUE.SAV becomes ROGUE-2.SAV, and checkpoint-1 becomes checkpoint-2. @type {(name: string, number: number) => string} */
function numbered(name, number) {
  const [, folder = '', stem, ending = ''] = /^(.*\/)?([^/]+?)(?:-\d+)?(\.[^./]*)?$/s.exec(name) ?? [];
  const mark = `-${number}`;
  // CP/M sees only names of up to eight characters.
  return folder + (name.startsWith(DRIVE_A) ? stem.slice(0, 8 - mark.length) : stem) + mark + ending;
}
