// Files that the user drops or chooses: where each goes, and what then runs.

import { element, onClick } from './elements.js';
import { notify, reasonOf } from './notices.js';

/** @import { Bytes, Job } from './messages.js' */
/** @import { Files } from './storage.js' */

const LARGEST_FILE = 16 << 20;
const DRIVE_A = 'cpm/';
const CPM_PROGRAM = /\.(com|cpm)$/i;
const DOOM_SAVE = /\.dsg$/i;
const ART = /\.(ans|ice|asc|diz|nfo|xb|xbin|bin)$/i;
/**
 * How glasstty's own saves start, and the names under which each game offers them.
 * @type {{ program: string, start: string, nameFor: (number: number) => string }[]}
 */
const GAME_SAVES = [
  { program: 'rogue', start: 'glasstty rogue-save ', nameFor: (number) => `rogue/opened-${number}.sav` },
  { program: 'adventure', start: 'glasstty adventure-save ', nameFor: (number) => `adventure/game-${number}.save` },
];

/** Whether a stored file is one that D-Day works on. @type {(name: string) => boolean} */
export function isDoomSave(name) {
  return DOOM_SAVE.test(name) && !name.startsWith(DRIVE_A);
}

/** What opens a stored file again, if anything does. @type {(name: string) => Job | undefined} */
export function jobFor(name) {
  if (isDoomSave(name)) return { kind: 'doomSave', name };
  return name.startsWith(DRIVE_A) && CPM_PROGRAM.test(name) ? { kind: 'cpm', name, arguments: [] } : undefined;
}

export class Opener {
  /** The viewer reads each when its turn comes. @type {File[]} */
  #art = [];
  #files;

  /**
   * @param {Files} files
   * @param {() => boolean} isCpmRunning
   * @param {(job: Job) => void} start
   */
  constructor(files, isCpmRunning, start) {
    this.#files = files;
    /** @param {File[]} given */
    const open = async (given) => {
      try {
        const job = given.length > 0 && await this.#place(given, isCpmRunning());
        if (job) start(job);
      } catch (error) {
        notify(`Cannot open ${given.map((file) => file.name).join(', ')}: ${reasonOf(error)}.`);
      }
    };
    const input = element('file-input', HTMLInputElement);
    onClick('choose', () => input.click());
    input.addEventListener('change', () => {
      open([...input.files ?? []]);
      // So that the same file can be chosen again.
      input.value = '';
    });
    for (const type of ['dragover', 'dragleave', 'drop']) {
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle('dropping', type === 'dragover');
      });
    }
    addEventListener('drop', (event) => open([...event.dataTransfer?.files ?? []]));
  }

  /** @type {(index: number) => Promise<Bytes>} */
  readArt(index) {
    return bytesOf(this.#art[index]);
  }

  /** @type {(given: File[], isCpmRunning: boolean) => Promise<Job | undefined>} */
  async #place(given, isCpmRunning) {
    const programs = given.filter((file) => CPM_PROGRAM.test(file.name));
    const saves = given.filter((file) => DOOM_SAVE.test(file.name));
    if (programs.length === 0 && saves.length > 0) return this.#placeDoomSaves(saves);
    if (programs.length > 0 || (isCpmRunning && !given.some((file) => ART.test(file.name)))) {
      const names = await this.#placeOnDriveA(given);
      if (programs.length === 1) return { kind: 'cpm', name: names[given.indexOf(programs[0])], arguments: [] };
      const advice = programs.length > 1 ? ' Choose the program to run in Files.' : '';
      notify(`Drive A has ${names.map((name) => name.slice(DRIVE_A.length)).join(', ')}.${advice}`);
      return undefined;
    }
    const games = [];
    for (const file of given) games.push(await this.#placeGameSave(file));
    const program = games.find(Boolean);
    if (program) return { kind: 'program', name: program };
    this.#art = given.toSorted((a, b) => a.name.localeCompare(b.name));
    return { kind: 'art', names: this.#art.map((file) => file.name) };
  }

  /** @type {(saves: File[]) => Promise<Job>} */
  async #placeDoomSaves(saves) {
    const names = [];
    for (const save of saves) {
      const name = await this.#spelling(save.name);
      await this.#files.write(name, await bytesOf(save));
      names.push(name);
    }
    return { kind: 'doomSave', name: names[0] };
  }

  /** @type {(given: File[]) => Promise<string[]>} */
  async #placeOnDriveA(given) {
    const names = [];
    for (const file of given) {
      const name = await this.#spelling(DRIVE_A + file.name.toUpperCase());
      const [old, bytes] = [await this.#files.read(name), await bytesOf(file)];
      // The one that is there may hold the user's work.
      const mayWrite = !old || isSame(old, bytes) || confirm(`Drive A has another ${file.name}. Replace it?`);
      if (mayWrite) await this.#files.write(name, bytes);
      names.push(name);
    }
    return names;
  }

  /**
   * Gives the game's name, if the file is a save of one. No other save is replaced.
   * @type {(file: File) => Promise<string | undefined>}
   */
  async #placeGameSave(file) {
    const start = await file.slice(0, 32).text();
    const game = GAME_SAVES.find((game) => start.startsWith(game.start));
    if (!game) return undefined;
    const bytes = await bytesOf(file);
    for (let number = 1; ; number += 1) {
      const name = game.nameFor(number);
      const old = await this.#files.read(name);
      if (!old) await this.#files.write(name, bytes);
      if (!old || isSame(old, bytes)) return game.program;
    }
  }

  /** DOS and CP/M take names that differ only in case for one. @type {(name: string) => Promise<string>} */
  async #spelling(name) {
    return (await this.#files.names()).find((other) => other.toUpperCase() === name.toUpperCase()) ?? name;
  }
}

/** @type {(file: File) => Promise<Bytes>} */
async function bytesOf(file) {
  if (file.size > LARGEST_FILE) throw new Error('it is larger than the limit of 16 MiB');
  return new Uint8Array(await file.arrayBuffer());
}

/** @type {(a: Bytes, b: Bytes) => boolean} */
function isSame(a, b) {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
