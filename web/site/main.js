// Connects the module to the parts of the page.

import { offerBackup } from './backup.js';
import { Controls } from './controls.js';
import { Display } from './display.js';
import { element, onClick } from './elements.js';
import { loadModule, runEngine } from './engine.js';
import { download, offerFileList } from './file-list.js';
import { InputQueue } from './input-queue.js';
import { Jobs } from './jobs.js';
import { IS_TOUCH_SCREEN, Keyboard } from './keyboard.js';
import { openLocks } from './locks.js';
import { Mirror } from './mirror.js';
import { clearReadNotices, introduce, isFull, notify, reasonOf, warn } from './notices.js';
import { keepForOffline } from './offline.js';
import { Opener } from './opening.js';
import { followPointer } from './pointer.js';
import { Loudspeaker } from './sound.js';
import { openFiles } from './storage.js';
import { Viewport } from './viewport.js';

/** @import { Answer, Bytes, Input, Question, Update } from './messages.js' */

const LULL_MILLISECONDS = 250;

let isRunning = true;
let wasEvicted = false;
const inputs = new InputQueue();
const mirror = new Mirror();
const loudspeaker = new Loudspeaker();
const display = new Display((view) => inputs.push({ type: 'view', view }));
const keyboard = new Keyboard(send, () => display.toggleFullScreen());
const controls = new Controls(send, keyboard);
const viewport = new Viewport();
const files = await openFiles();
const jobs = new Jobs(files, send);
const opener = new Opener(files, jobs, send);
const locks = await openLocks(files, () => {
  if (jobs.holdsWork) notify('Another tab of glasstty is waiting. It takes over once you have finished your work here.');
  jobs.whenSafeToEnd(() => {
    wasEvicted = true;
    inputs.push({ type: 'hangUp' });
  });
});

/** @param {Input} input */
function send(input) {
  if (!isRunning) return;
  // Not at a press, since the screen would move under the mouse.
  if (['key', 'button', 'release'].includes(input.type)) clearReadNotices();
  if (input.type === 'key') {
    const key = controls.keyRow.withHeldKeys(input.key);
    // Ctrl-C leaves the program, but in a browser it may well be meant to copy.
    if (keyboard.mode.hasUnsavedWork && key.ctrl && key.name.toLowerCase() === 'c' && !jobs.mayEnd()) return;
    input = { type: 'key', key };
  }
  mirror.setBusy(true);
  inputs.push(input);
}

/** @type {(name: string, bytes: Bytes) => void} */
function downloadDoomSave(name, bytes) {
  download(name, bytes);
  notify(`${name} is in your downloads. Put it in DOOM's folder, in place of the old one.`);
}

/** @type {(update: Update, bytes: Bytes) => void} */
function tell(update, bytes) {
  switch (update.type) {
    case 'picture': return display.draw(update, bytes);
    case 'text': return mirror.show(update.text);
    case 'buttons': return controls.show(update.buttons);
    case 'cursor': return viewport.moveCursor(update.place);
    case 'appearance': return display.setAppearance(update);
    case 'sound': return loudspeaker.play(update.rate, bytes);
    case 'notice': return notify(update.text);
    case 'verdict': return opener.takeVerdict(update);
    case 'download': return downloadDoomSave(update.name, bytes);
    case 'askForFiles': return opener.askForFiles();
    case 'selection':
      keyboard.selection = update.text;
      return;
    case 'title':
      jobs.title = update.text;
      document.title = update.text ? `${update.text.replace(/.*\//, '') || 'CP/M'} - glasstty` : 'glasstty';
      return;
    case 'inputMode':
      keyboard.mode = update;
      controls.followProgram();
      display.canvas.classList.toggle('clickable', update.clicks);
  }
}

/** @type {(question: Question, bytes: Bytes) => Promise<Answer>} */
async function ask(question, bytes) {
  if (question.type === 'start') {
    clearReadNotices();
    return { value: { ...readAddress(), view: display.view() } };
  }
  if (question.type === 'input') {
    jobs.noteWait(keyboard.mode);
    mirror.setBusy(!(question.isIdle && inputs.isEmpty));
    return withBytesApart(await inputs.next(question.milliseconds));
  }
  if (question.type === 'nextJob') return { value: await jobs.next() };
  try {
    const answer = await askAboutFiles(question, bytes);
    return { ...answer, value: { done: answer.value ?? null } };
  } catch (error) {
    return { value: isFull(error) ? 'full' : { failed: reasonOf(error) } };
  }
}

/** @type {(message: object & { bytes?: Bytes }) => Answer} */
function withBytesApart({ bytes, ...value }) {
  return { value, bytes };
}

/** @type {(question: Exclude<Question, { type: 'start' | 'input' | 'nextJob' }>, bytes: Bytes) => Promise<Partial<Answer>>} */
async function askAboutFiles(question, bytes) {
  switch (question.type) {
    case 'opened': return { bytes: await opener.readOpened(question.index) };
    case 'names': return { value: await files.names() };
    case 'namesAround': return { value: await files.namesAround(question.name) };
    case 'lock': return { value: await locks.lock(question.name, question.wait) };
    case 'unlock': return locks.unlock(question.name).then(() => ({}));
    case 'remove': return files.remove(question.name).then(() => ({}));
    case 'read': return files.read(question.name).then((bytes) => ({ value: bytes !== undefined, bytes }));
    case 'version': return { value: await files.version(question.name) };
    case 'patch': {
      let start = 0;
      const pieces = question.places.map(([offset, length]) => ({ offset, bytes: bytes.slice(start, start += length) }));
      return files.patch(question.name, { pieces, length: question.length }).then(() => ({}));
    }
    case 'write': return files.write(question.name, bytes).then(() => ({}));
  }
}

function readAddress() {
  const query = new URLSearchParams(location.search);
  return {
    program: query.get('program'),
    seed: query.get('seed'),
    now: query.get('now'),
    settings: [...query].map(([name, value]) => [name, value || 'on']),
  };
}

/** Lets the menu follow files that are changed behind its back. */
function followFiles() {
  let timer = 0;
  // It waits for a lull, because the menu locks each saved game for a moment, which hides it from other tabs.
  const report = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => inputs.push({ type: 'filesChanged' }), LULL_MILLISECONDS);
  };
  files.addEventListener('change-elsewhere', report);
  files.addEventListener('change', () => element('files', HTMLDialogElement).open && report());
  // A tab that closes frees its game without changing a file.
  addEventListener('focus', report);
}

function connectControls() {
  followPointer(display.canvas, send);
  offerFileList(files, jobs, opener);
  offerBackup(files, opener);
  onClick('menu', () => jobs.start(async () => ({ kind: 'menu' })));
  onClick('set-up', () => {
    // A CP/M program has F2 for itself.
    const keys = keyboard.mode.guest ? [{ name: ']', ctrl: true }, { name: 's' }] : [{ name: 'F2' }];
    for (const key of keys) send({ type: 'key', key });
  });
  onClick('full-screen', () => display.toggleFullScreen());
  element('full-screen', HTMLButtonElement).hidden = !document.fullscreenEnabled;
  onClick('show-help', () => element('help', HTMLDialogElement).showModal());
  if (!IS_TOUCH_SCREEN) {
    // Or else the next Enter or Space would press the button again.
    document.querySelector('nav')?.addEventListener('click', () => keyboard.focus());
    for (const dialog of document.querySelectorAll('dialog')) dialog.addEventListener('close', () => keyboard.focus());
    keyboard.focus();
  }
}

connectControls();
followFiles();
try {
  const [names] = await Promise.all([files.names().catch(() => []), loadModule()]);
  if (names.length === 0) introduce();
  // Only now, so that the worker finds the module in the browser's cache.
  keepForOffline();
  await runEngine({ tell, ask });
  if (wasEvicted) warn('glasstty has moved to another tab, and your game can be resumed there. Reload to play here.');
} catch (error) {
  warn(`glasstty has stopped: ${reasonOf(error)}. Reload the page; your game will offer to resume.`);
} finally {
  isRunning = false;
  jobs.noteWait({ guest: false, hasUnsavedWork: false });
  locks.close();
  mirror.setBusy(false);
}
