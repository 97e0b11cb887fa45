// The Files dialog, and downloads.

import { element, onClick } from './elements.js';
import { notify, reasonOf } from './notices.js';
import { jobFor } from './opening.js';
import { checkRoom } from './storage.js';

/** @import { Bytes, Job } from './messages.js' */
/** @import { Files } from './storage.js' */

/** A browser may ask where to save a download before it reads it. */
const DOWNLOAD_MILLISECONDS = 10 * 60 * 1000;

/** @type {(name: string, bytes: Bytes) => void} */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name.split('/').at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/** @type {(files: Files, start: (job: Job) => void) => void} */
export function offerFileList(files, start) {
  const dialog = element('files', HTMLDialogElement);

  /** @type {(work: () => Promise<void>) => () => Promise<void>} */
  const reporting = (work) => () => work().catch((error) => notify(`Cannot reach the files: ${reasonOf(error)}.`));

  /** @type {(name: string) => HTMLLIElement} */
  function rowFor(name) {
    const row = document.createElement('li');
    row.append(Object.assign(document.createElement('span'), { textContent: name }));
    /** @type {(label: string, action: () => Promise<void>) => void} */
    const addButton = (label, action) => row.append(Object.assign(document.createElement('button'), {
      textContent: label, ariaLabel: `${label} ${name}`, onclick: reporting(action),
    }));
    const job = jobFor(name);
    if (job) {
      addButton(job.kind === 'cpm' ? 'Run' : 'Open', async () => {
        if (job.kind === 'cpm') {
          const typed = prompt(`Arguments for ${name}, if it needs any:`);
          if (typed === null) return;
          job.arguments = typed.match(/\S+/g) ?? [];
        }
        dialog.close();
        start(job);
      });
    }
    addButton('Download', async () => {
      const bytes = await files.read(name);
      if (bytes) download(name, bytes);
      else await fill();
    });
    addButton('Delete', async () => {
      if (!confirm(`Delete ${name} for good?`)) return;
      await files.remove(name);
      await Promise.all([fill(), checkRoom(files)]);
    });
    return row;
  }

  async function fill() {
    const rows = (await files.names()).filter((name) => !name.endsWith('.trial')).map(rowFor);
    const none = Object.assign(document.createElement('li'), { textContent: 'There are none yet.' });
    element('file-list', HTMLUListElement).replaceChildren(...(rows.length > 0 ? rows : [none]));
  }

  onClick('show-files', reporting(async () => {
    await fill();
    dialog.showModal();
  }));
}
