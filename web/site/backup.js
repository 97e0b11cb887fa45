// Export and Import: all of the user's files as one ZIP, laid out as the native data folder is.

import { element, onClick } from './elements.js';
import { runEngine } from './engine.js';
import { download } from './file-list.js';
import { mergeFiles } from './merging.js';
import { listOf, notify, reasonOf } from './notices.js';
import { zipOf } from './zip-writer.js';

/** @import { Jobs } from './jobs.js' */
/** @import { Bytes } from './messages.js' */
/** @import { Files } from './storage.js' */

/** As the limit of `DataFolder::from_zip`. */
const LARGEST_ZIP = 256 << 20;

/** Whether a file is named as an export is, or as a ZIP of the native folder usually is. @param {string} name */
export function isBackup(name) {
  return /^glasstty.*\.zip$/i.test(name);
}

/** @type {(files: Files, jobs: Jobs) => void} */
export function offerBackup(files, jobs) {
  const input = element('import-input', HTMLInputElement);
  onClick('export', () => exportZip(files).catch((error) => report(`Cannot export the files: ${reasonOf(error)}.`)));
  onClick('import', () => input.click());
  input.addEventListener('change', () => {
    for (const file of input.files ?? []) importZip(files, jobs, file.name, file);
    // So that the same file can be chosen again.
    input.value = '';
  });
  element('files', HTMLDialogElement).addEventListener('close', () => element('files-report', HTMLParagraphElement).replaceChildren());
}

/** @param {Files} files */
async function exportZip(files) {
  /** @type {Map<string, Bytes>} */
  const all = new Map();
  for (const name of await files.names()) {
    const bytes = await files.read(name);
    if (bytes) all.set(name, bytes);
  }
  if (all.size === 0) return report('There is nothing to export yet.');
  // Sweden writes dates as 2026-12-25.
  const name = `glasstty-${new Date().toLocaleDateString('sv')}.zip`;
  download(name, await zipOf(all));
  report(`${name} is in your downloads.`);
}

/** @type {(files: Files, jobs: Jobs, name: string, zip: Blob) => Promise<void>} */
export async function importZip(files, jobs, name, zip) {
  try {
    const { found, leftOut } = await unpack(name, zip);
    // A running program might write over what is imported, so it ends first.
    jobs.start(async () => {
      const lines = await mergeFiles(files, found).catch((error) => [
        `The import stopped partway: ${reasonOf(error)}. Nothing that was here is lost. Import ${name} again to finish.`,
      ]);
      if (leftOut.length > 0) lines.push(`Left out, as links or as outside glasstty's folder: ${listOf(leftOut)}.`);
      report(lines.join('\n'));
      return { kind: 'menu' };
    });
  } catch (error) {
    report(`Nothing was imported: ${reasonOf(error)}.`);
  }
}

/**
 * A second instance of the module does this, so the program runs on meanwhile and the memory is given back.
 * @param {string} name
 * @param {Blob} zip
 */
async function unpack(name, zip) {
  if (zip.size > LARGEST_ZIP) throw new Error(`${name} is larger than the limit of 256 MiB; zip it in parts`);
  /** @type {[string, Bytes][]} */
  const found = [];
  /** @type {string[]} */
  const leftOut = [];
  let refusal = '';
  await runEngine({
    ask: async () => ({ value: name, bytes: new Uint8Array(await zip.arrayBuffer()) }),
    tell(update, bytes) {
      if (update.type === 'unpacked') found.push([update.name, bytes.slice()]);
      if (update.type === 'leftOut') leftOut.push(update.name);
      if (update.type === 'notice') refusal = update.text;
    },
  }, 'unpack');
  if (refusal) throw new Error(refusal);
  return { found, leftOut };
}

/** The dialog would cover a notice. @param {string} text */
function report(text) {
  if (element('files', HTMLDialogElement).open) element('files-report', HTMLParagraphElement).textContent = text;
  else notify(text);
}
