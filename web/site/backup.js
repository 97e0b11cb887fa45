// Export and Import: all of the user's files as one ZIP, laid out as the native data folder is.

import { element, onClick } from './elements.js';
import { download } from './file-list.js';
import { notify, reasonOf } from './notices.js';
import { zipOf } from './zip-writer.js';

/** @import { Bytes } from './messages.js' */
/** @import { Opener } from './opening.js' */
/** @import { Files } from './storage.js' */

/** @type {(files: Files, opener: Opener) => void} */
export function offerBackup(files, opener) {
  const dialog = element('files', HTMLDialogElement);
  const input = element('import-input', HTMLInputElement);
  onClick('export', () => exportZip(files).catch((error) => report(`Cannot export the files: ${reasonOf(error)}.`)));
  onClick('import', () => input.click());
  input.addEventListener('change', async () => {
    const [file] = input.files ?? [];
    // So that the same file can be chosen again.
    input.value = '';
    const refusal = file && await opener.importBackup(file);
    if (refusal) report(`Nothing was imported: ${refusal}.`);
    else dialog.close();
  });
  dialog.addEventListener('close', () => element('files-report', HTMLParagraphElement).replaceChildren());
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

/** The dialog would cover a notice. @param {string} text */
function report(text) {
  if (element('files', HTMLDialogElement).open) element('files-report', HTMLParagraphElement).textContent = text;
  else notify(text);
}
