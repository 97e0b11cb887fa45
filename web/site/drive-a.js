// CP/M's drive A, which is a folder among the files.

import { notify } from './notices.js';

/** @import { Bytes } from './messages.js' */
/** @import { Files } from './storage.js' */

export const DRIVE_A = 'cpm/';
/** Where a drive keeps the files that each run changed. An unpacked archive is a drive in a subfolder. */
const HISTORY = /^(?<drive>cpm(?:\/[^/]+)?)\/\.glasstty-undo\/(?<run>\d+|displaced)\//;
/** What a name cannot hold: more than ASCII, a space, or a character that CP/M's commands take as punctuation. */
const UNSPELLABLE = /[^!-~]|[<>.,;:=?*[\]|/\\"]/g;

/** Whether a file is one that an undo moved out of the way. @param {string} name */
export function isDisplaced(name) {
  return HISTORY.exec(name)?.groups?.run === 'displaced';
}

/** The folders in which there may be a run to undo. @param {string[]} names */
export function drivesWithHistory(names) {
  const originals = names.filter((name) => name.includes('/old.') && !isDisplaced(name));
  return [...new Set(originals.flatMap((name) => HISTORY.exec(name)?.groups?.drive ?? []))];
}

/**
 * The files that are kept only for undoing. A run that is going on, or was cut short, is left out,
 * since its folder holds unfinished work.
 * @param {string[]} names
 */
export function earlierVersions(names) {
  const all = new Set(names);
  return names.filter((name) => {
    const runFolder = HISTORY.exec(name)?.[0].slice(0, -1);
    return runFolder !== undefined && !isDisplaced(name) && !all.has(`${runFolder}.running`);
  });
}

/**
 * Stores files on the drive, and gives the name that each has there. It asks before it replaces one.
 * @type {(files: Files, given: { name: string, bytes: Bytes }[]) => Promise<string[]>}
 */
export async function placeOnDriveA(files, given) {
  // CP/M takes names that differ only in case for one.
  const stored = new Map((await files.names()).map((name) => [name.toUpperCase(), name]));
  const [names, renamed] = /** @type {string[][]} */ ([[], []]);
  for (const { name, bytes } of given) {
    for (const candidate of cpmNames(name)) {
      const path = stored.get((DRIVE_A + candidate).toUpperCase()) ?? DRIVE_A + candidate;
      const old = await files.read(path);
      const isOwnName = candidate === name.toUpperCase();
      const isTaken = old !== undefined && !isSame(old, bytes);
      if (isTaken && !isOwnName) continue;
      // The one that is there may hold the user's work.
      if (!old || (isTaken && confirm(`Drive A has another ${name}. Replace it?`))) await files.write(path, bytes);
      if (!isOwnName) renamed.push(`${name} is ${candidate}`);
      names.push(path);
      break;
    }
  }
  if (renamed.length > 0) notify(`CP/M's names are short, so on drive A ${renamed.join(', and ')}.`);
  return names;
}

/**
 * The file's own name if CP/M can spell it, or else short ones with a number: CHAPTE-1.TXT and so on.
 * @param {string} name
 * @returns {Generator<string>}
 */
function* cpmNames(name) {
  const [, ...parts] = /^(.+)\.([^.]*)$/s.exec(name.toUpperCase()) ?? ['', name.toUpperCase(), ''];
  const [stem, extension] = parts.map((part) => part.replace(UNSPELLABLE, ''));
  const ending = extension && `.${extension.slice(0, 3)}`;
  if (stem && stem.slice(0, 8) + ending === name.toUpperCase()) yield stem + ending;
  for (let number = 1; ; number += 1) yield `${stem.slice(0, 7 - String(number).length) || 'FILE'}-${number}${ending}`;
}

/** @type {(a: Bytes, b: Bytes) => boolean} */
function isSame(a, b) {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
