// Files that the user drops or chooses. The module says what each is, and this stores those that
// must lie among the user's files.

import { DRIVE_A, placeOnDriveA } from './drive-a.js';
import { element, onClick } from './elements.js';
import { notify, reasonOf } from './notices.js';

/** @import { Jobs } from './jobs.js' */
/** @import { Bytes, FileRole, Input, Verdict } from './messages.js' */
/** @import { Files } from './storage.js' */

/** @typedef {{ name: string, contents: Blob }} GivenFile */
/** @typedef {GivenFile & Verdict} JudgedFile */

/** The module's memory never shrinks, and a phone has little. */
const LARGEST_FILE = 64 << 20;
/** A backup must come back, however large it has grown. The module has the same limit. */
const LARGEST_BACKUP = 256 << 20;
const LARGEST_ON_DRIVE_A = 16 << 20;

export class Opener {
  /** The module reads each when its turn comes. @type {Blob[]} */
  #opened = [];
  /** Each takes the module's verdict on one file, in the order of asking. @type {((verdict: Verdict) => void)[]} */
  #awaitingVerdict = [];
  #input = element('file-input', HTMLInputElement);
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
    /** @param {FileList | null | undefined} list */
    const open = (list) => {
      const given = [...list ?? []].map((file) => ({ name: file.name, contents: file }));
      given.sort((a, b) => a.name.localeCompare(b.name));
      this.#open(given).catch((error) => notify(`Cannot open ${listed(given)}: ${reasonOf(error)}.`));
    };
    onClick('choose', () => this.askForFiles());
    this.#input.addEventListener('change', () => {
      open(this.#input.files);
      // So that the same file can be chosen again.
      this.#input.value = '';
    });
    for (const type of ['dragover', 'dragleave', 'drop']) {
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle('dropping', type === 'dragover');
      });
    }
    addEventListener('drop', (event) => open(event.dataTransfer?.files));
  }

  askForFiles() {
    this.#input.click();
  }

  /** @type {(index: number) => Promise<Bytes>} */
  readOpened(index) {
    return bytesOf(this.#opened[index]);
  }

  /** @param {Verdict} verdict */
  takeVerdict({ role, refusal }) {
    this.#awaitingVerdict.shift()?.({ role, refusal });
  }

  /**
   * Opens one of the user's stored files. False if the running program goes on.
   * @param {string} name
   */
  async openStored(name) {
    const file = await this.#judged({ name, contents: new Blob([await this.#files.read(name) ?? '']) });
    if (file.refusal) {
      notify(file.refusal);
      return false;
    }
    if (!isSoftware(file)) return this.#jobs.start(async () => this.#jobFor([file]));
    const typed = prompt(`Arguments for ${name}, if it needs any:`);
    return typed !== null && this.#jobs.start(async () => ({ kind: 'cpm', name, arguments: typed.match(/\S+/g) ?? [] }));
  }

  /**
   * Gives the reason if it is refused. Otherwise the module asks the user how to add its files.
   * @param {File} file
   */
  async importBackup(file) {
    const { refusal } = await this.#judged({ name: file.name, contents: file }, true);
    if (!refusal) this.#jobs.start(async () => ({ kind: 'import', name: this.#jobFor([{ name: file.name, contents: file }]).names[0] }));
    return refusal;
  }

  /** @param {GivenFile[]} given */
  async #open(given) {
    /** @type {JudgedFile[]} */
    const all = [];
    for (const file of given) all.push(await this.#judged(file));
    /** @param {FileRole} role */
    const withRole = (role) => all.filter((file) => file.role === role);
    // Archives that come with a program are files for it to work on.
    const software = withRole(withRole('cpmProgram').length > 0 ? 'cpmProgram' : 'cpmArchive');
    if (software.length > 0) return this.#openSoftware(software, all.filter((file) => !software.includes(file)));
    if (this.#jobs.isCpmRunning && all.every((file) => file.refusal || file.role === 'text')) {
      const names = (await this.#placeOnDriveA(all)).map((file) => file.name.slice(DRIVE_A.length));
      if (names.length > 0) notify(`Drive ${this.#jobs.driveForDrops} has ${names.join(', ')}.`);
      return;
    }
    for (const { refusal } of all) if (refusal) notify(refusal);
    const accepted = all.filter((file) => !file.refusal);
    if (accepted.length === 0) return;
    this.#jobs.start(async () => {
      const stored = await this.#files.names();
      for (const save of withRole('doomSave')) {
        // DOS takes names that differ only in case for one.
        save.name = stored.find((other) => other.toUpperCase() === save.name.toUpperCase()) ?? save.name;
        await this.#files.write(save.name, await bytesOf(save.contents));
      }
      return this.#jobFor(accepted);
    });
  }

  /** @param {JudgedFile[]} software @param {JudgedFile[]} others */
  #openSoftware(software, others) {
    this.#jobs.start(async () => {
      const placed = await this.#placeOnDriveA([...software, ...others]);
      const [programs, rest] = [placed.slice(0, software.length), placed.slice(software.length)];
      const names = rest.map((file) => file.name.slice(DRIVE_A.length));
      if (names.length > 0) notify(`Your CP/M files now have ${names.join(', ')}.`);
      return programs.length > 1 ? this.#jobFor(programs) : { kind: 'cpm', name: programs[0].name, arguments: [] };
    });
  }

  /**
   * Gives the files as they are stored. The user is told of any that is too large.
   * @type {(given: GivenFile[]) => Promise<GivenFile[]>}
   */
  async #placeOnDriveA(given) {
    const tooLarge = given.filter((file) => file.contents.size > LARGEST_ON_DRIVE_A);
    if (tooLarge.length > 0) notify(`Not opened: ${listed(tooLarge)}. CP/M's files may have up to 16 MiB.`);
    const fitting = given.filter((file) => !tooLarge.includes(file));
    const read = await Promise.all(fitting.map(async ({ name, contents }) => ({ name, bytes: await bytesOf(contents) })));
    const names = await placeOnDriveA(this.#files, read);
    return fitting.map(({ contents }, index) => ({ name: names[index], contents }));
  }

  /** @param {GivenFile[]} files */
  #jobFor(files) {
    this.#opened = files.map((file) => file.contents);
    return { kind: /** @type {const} */ ('open'), names: files.map((file) => file.name) };
  }

  /** @type {(file: GivenFile, isBackup?: boolean) => Promise<JudgedFile>} */
  async #judged(file, isBackup = false) {
    try {
      const limit = isBackup ? LARGEST_BACKUP : LARGEST_FILE;
      if (file.contents.size > limit) throw new Error(`it is larger than the limit of ${limit >> 20} MiB`);
      const bytes = await bytesOf(file.contents);
      /** @type {Verdict} */
      const verdict = await new Promise((resolve) => {
        this.#awaitingVerdict.push(resolve);
        this.#send({ type: 'check', name: file.name, isBackup, bytes });
      });
      return { ...file, ...verdict };
    } catch (error) {
      return { ...file, role: null, refusal: `Cannot open ${file.name}: ${reasonOf(error)}.` };
    }
  }
}

/** @param {Verdict} verdict */
function isSoftware({ role }) {
  return role === 'cpmProgram' || role === 'cpmArchive';
}

/** @type {(contents: Blob) => Promise<Bytes>} */
async function bytesOf(contents) {
  return new Uint8Array(await contents.arrayBuffer());
}

/** @type {(files: { name: string }[]) => string} */
function listed(files) {
  return files.map((file) => file.name).join(', ');
}
