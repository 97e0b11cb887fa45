// Files that the user drops or chooses: where each goes, and what then runs.

import { DRIVE_A, isProgram, placeOnDriveA } from './drive-a.js';
import { element, onClick } from './elements.js';
import { notify, reasonOf } from './notices.js';

/** @import { Jobs } from './jobs.js' */
/** @import { Bytes, CheckedKind, Input, Job } from './messages.js' */
/** @import { Files } from './storage.js' */

/** @typedef {{ name: string, bytes: Bytes }} Contents */

const LARGEST_FILE = 16 << 20;
const CPM_PROGRAM = /\.(com|cpm)$/i;
/** Archives, and the disk images and other packers that the module refuses with a remedy. */
const CPM_ARCHIVE = /\.(lbr|arc|ark|zip|lzh|lha|pma|dsk|imd|td0)$/i;
/** Squeezed, crunched and CrLZH files are named so, but so are some others. */
const MAY_BE_PACKED = /\.[^.][qyz][^.]?$/i;
const DOOM_SAVE = /\.dsg$/i;
const ART = /\.(ans|ice|asc|diz|nfo|xb|xbin|bin)$/i;
/** How the save or the checkpoint of one of the games starts. */
const SAVED_GAME = /^glasstty (rogue|adventure|wf|master)-(save|checkpoint) /;

/** Whether a stored file is one that D-Day works on. @type {(name: string) => boolean} */
export function isDoomSave(name) {
  return DOOM_SAVE.test(name) && !name.startsWith(DRIVE_A);
}

/** What opens a stored file again, if anything does. @type {(name: string) => Job | undefined} */
export function jobFor(name) {
  if (isDoomSave(name)) return { kind: 'doomSave', name };
  const canRun = isProgram(name) || CPM_ARCHIVE.test(name) || MAY_BE_PACKED.test(name);
  return name.startsWith(DRIVE_A) && canRun ? { kind: 'cpm', name, arguments: [] } : undefined;
}

export class Opener {
  /** The viewer reads each when its turn comes. @type {File[]} */
  #art = [];
  /** Each takes the module's verdict on one file, in the order of asking. @type {((refusal: string | null) => void)[]} */
  #awaitingVerdict = [];
  #files;
  #jobs;
  #send;

  /**
   * @param {Files} files
   * @param {Jobs} jobs
   * @param {(input: Input) => void} send
   */
  constructor(files, jobs, send) {
    this.#files = files;
    this.#jobs = jobs;
    this.#send = send;
    /** @param {File[]} given */
    const open = (given) => this.#open(given).catch((error) => notify(`Cannot open ${listed(given)}: ${reasonOf(error)}.`));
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

  /** @param {string | null} refusal */
  takeVerdict(refusal) {
    this.#awaitingVerdict.shift()?.(refusal);
  }

  /** @param {File[]} given */
  async #open(given) {
    if (given.length === 0) return;
    // Archives that come with a program are files for it to work on.
    const programs = given.filter((file) => CPM_PROGRAM.test(file.name));
    const arePacked = await Promise.all(given.map(isPacked));
    const software = programs.length > 0 ? programs : given.filter((_, index) => arePacked[index]);
    if (software.length > 0) return this.#openSoftware(software, given.filter((file) => !software.includes(file)));
    const doomSaves = given.filter((file) => DOOM_SAVE.test(file.name));
    const starts = await Promise.all(given.map((file) => file.slice(0, 40).text().catch(() => '')));
    const games = given.filter((_, index) => SAVED_GAME.test(starts[index]));
    const chosen = doomSaves.length > 0 ? doomSaves : games;
    if (chosen.length > 0) {
      const others = given.filter((file) => !chosen.includes(file));
      if (others.length > 0) notify(`Not opened: ${listed(others)}. Open one kind of file at a time.`);
      return chosen === games ? this.#openGames(games) : this.#openDoomSaves(doomSaves);
    }
    if (this.#jobs.isCpmRunning && !given.some((file) => ART.test(file.name))) {
      return this.#addToDriveA(await this.#accepted(given), '');
    }
    this.#jobs.start(async () => {
      this.#art = given.toSorted((a, b) => a.name.localeCompare(b.name));
      return { kind: 'art', names: this.#art.map((file) => file.name) };
    });
  }

  /** @param {File[]} software @param {File[]} others */
  async #openSoftware(software, others) {
    const programs = await this.#accepted(software, 'cpm');
    if (programs.length === 0) {
      if (others.length > 0) notify(`Not opened: ${listed(others)}.`);
      return;
    }
    const all = [...programs, ...await this.#accepted(others)];
    if (programs.length > 1) return this.#addToDriveA(all, ' Choose the program to run in Files.');
    this.#jobs.start(async () => ({ kind: 'cpm', name: (await placeOnDriveA(this.#files, all))[0], arguments: [] }));
  }

  /** @param {Contents[]} given @param {string} advice */
  async #addToDriveA(given, advice) {
    const names = await placeOnDriveA(this.#files, given);
    if (names.length > 0) notify(`Drive ${this.#jobs.driveForDrops} has ${names.map((name) => name.slice(DRIVE_A.length)).join(', ')}.${advice}`);
  }

  /** @param {File[]} given */
  async #openDoomSaves(given) {
    const [first, ...others] = await this.#accepted(given, 'doomSave');
    if (!first) return;
    this.#jobs.start(async () => {
      const stored = await this.#files.names();
      /** DOS takes names that differ only in case for one. @param {string} name */
      const spelling = (name) => stored.find((other) => other.toUpperCase() === name.toUpperCase()) ?? name;
      for (const { name, bytes } of [...others, first]) await this.#files.write(spelling(name), bytes);
      if (others.length > 0) notify(`This is ${first.name}. To patch ${listed(others)}, use Open in Files.`);
      return { kind: 'doomSave', name: spelling(first.name) };
    });
  }

  /** Opening a game stores it, so all are opened in turn and the first stays on the screen. @param {File[]} given */
  async #openGames(given) {
    const games = await this.#accepted(given);
    if (games.length === 0) return;
    const hasStarted = this.#jobs.start(...games.toReversed().map((game) => async () => ({ kind: /** @type {const} */ ('savedGame'), ...game })));
    if (hasStarted && games.length > 1) {
      notify(`This is ${games[0].name}. The games offer ${listed(games.slice(1))} when you next start them.`);
    }
  }

  /**
   * The files that can be read, and that the module takes as this kind. The user is told of each other one.
   * @type {(given: File[], kind?: CheckedKind) => Promise<Contents[]>}
   */
  async #accepted(given, kind) {
    const accepted = [];
    for (const file of given) {
      const { name } = file;
      try {
        const bytes = await bytesOf(file);
        const refusal = kind && await new Promise((resolve) => {
          this.#awaitingVerdict.push(resolve);
          this.#send({ type: 'check', kind, name: kind === 'cpm' ? name.toUpperCase() : name, bytes });
        });
        if (refusal) notify(refusal);
        else accepted.push({ name, bytes });
      } catch (error) {
        notify(`Cannot open ${name}: ${reasonOf(error)}.`);
      }
    }
    return accepted;
  }
}

/** Whether it is an archive, or starts as a squeezed, crunched or CrLZH file does. @param {File} file */
async function isPacked(file) {
  const [mark, kind] = new Uint8Array(await file.slice(0, 2).arrayBuffer().catch(() => new ArrayBuffer(0)));
  return CPM_ARCHIVE.test(file.name) || (mark === 0x76 && kind >= 0xfd);
}

/** @type {(file: File) => Promise<Bytes>} */
async function bytesOf(file) {
  if (file.size > LARGEST_FILE) throw new Error('it is larger than the limit of 16 MiB');
  return new Uint8Array(await file.arrayBuffer());
}

/** @type {(files: { name: string }[]) => string} */
function listed(files) {
  return files.map((file) => file.name).join(', ');
}
