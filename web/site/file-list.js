// The Files dialog, and downloads.

import { DRIVE_A, drivesWithHistory, earlierVersions, isDisplaced } from './drive-a.js';
import { element, onClick } from './elements.js';
import { notify, reasonOf } from './notices.js';
import { isHidden } from './storage.js';

/** @import { Jobs } from './jobs.js' */
/** @import { Bytes, Job } from './messages.js' */
/** @import { Opener } from './opening.js' */
/** @import { Files } from './storage.js' */

/** A browser may ask where to save a download before it reads it. */
const DOWNLOAD_MILLISECONDS = 10 * 60 * 1000;

/** @type {(name: string, bytes: Bytes | Blob) => void} */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name.split('/').at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/** @type {(files: Files, jobs: Jobs, opener: Opener) => void} */
export function offerFileList(files, jobs, opener) {
  const dialog = element('files', HTMLDialogElement);
  /** The names that the list was made from. @type {string | null} */
  let listed = null;
  let [isFilling, isStale] = [false, false];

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
    if (!isDisplaced(name)) {
      addButton('Open', async () => {
        if (await opener.openStored(name)) dialog.close();
      });
    }
    addButton('Download', async () => {
      const bytes = await files.read(name);
      if (bytes) download(name, bytes);
    });
    addButton('Delete', async () => {
      if (confirm(`Delete ${name} for good?`)) await files.remove(name);
    });
    return row;
  }

  /** @type {(folder: string) => HTMLButtonElement} */
  function undoButtonFor(folder) {
    const archive = folder.slice(DRIVE_A.length).replace(/-\w+$/, '');
    return Object.assign(document.createElement('button'), {
      textContent: archive ? `Undo the last run of ${archive}` : 'Undo the last CP/M run',
      onclick: () => startAndClose({ kind: 'undoCpm', folder }),
    });
  }

  /** @param {Job} job */
  function startAndClose(job) {
    if (jobs.start(async () => job)) dialog.close();
  }

  async function fill() {
    const stored = await files.names();
    const undoable = drivesWithHistory(stored);
    const names = stored.filter((name) => !isHidden(name) || isDisplaced(name));
    // New rows would take the focus from a button.
    const state = [...names, ...undoable].join('\n');
    if (state === listed) return;
    listed = state;
    element('history', HTMLParagraphElement).hidden = undoable.length === 0;
    element('undo-runs', HTMLSpanElement).replaceChildren(...undoable.flatMap((folder) => [undoButtonFor(folder), ' ']));
    const rows = names.map(rowFor);
    const none = Object.assign(document.createElement('li'), { textContent: 'There are none yet.' });
    element('file-list', HTMLUListElement).replaceChildren(...(rows.length > 0 ? rows : [none]));
  }

  /** Changes that come while the list is being filled are taken together. */
  async function follow() {
    isStale = dialog.open;
    if (isFilling) return;
    isFilling = true;
    while (isStale) {
      isStale = false;
      await reporting(fill)();
    }
    isFilling = false;
  }

  for (const type of ['change', 'change-elsewhere']) files.addEventListener(type, follow);
  onClick('cpm-prompt', () => startAndClose({ kind: 'cpm', name: DRIVE_A, arguments: [] }));
  onClick('delete-history', reporting(async () => {
    if (!confirm("Delete the earlier versions of CP/M's files for good? Those runs can then not be undone.")) return;
    for (const name of earlierVersions(await files.names())) await files.remove(name);
  }));
  onClick('show-files', reporting(async () => {
    await fill();
    dialog.showModal();
  }));
}
