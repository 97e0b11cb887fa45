// Connects the module to the parts of the page.

import { Display } from './display.js';
import { element, onClick } from './elements.js';
import { runEngine } from './engine.js';
import { download, offerFileList } from './file-list.js';
import { InputQueue } from './input-queue.js';
import { KeyRow } from './key-row.js';
import { IS_TOUCH_SCREEN, Keyboard } from './keyboard.js';
import { openLocks } from './locks.js';
import { Mirror } from './mirror.js';
import { clearReadNotices, notify, reasonOf, warn } from './notices.js';
import { Opener, isDoomSave } from './opening.js';
import { followPointer } from './pointer.js';
import { Loudspeaker } from './sound.js';
import { isFull, openFiles, warnOfFailedWrite } from './storage.js';

/** @import { Answer, Bytes, Input, Job, Question, Update } from './messages.js' */

/** The settings of config.toml that the address may give. Links gather other names, which are ignored. */
const SETTINGS = ['emulate', 'adapter', 'face', 'phosphor', 'crt', 'scale', 'graphics', 'baud', 'sound', 'click', 'classic'];

let isRunning = true;
let wasEvicted = false;
const inputs = new InputQueue();
const mirror = new Mirror();
const loudspeaker = new Loudspeaker();
const display = new Display((view) => inputs.push({ type: 'view', view }));
const keyboard = new Keyboard(send, () => display.toggleFullScreen());
const keyRow = new KeyRow(send);
const files = await openFiles();
const opener = new Opener(files, () => keyboard.mode.guest, start);
const locks = await openLocks(files, () => {
  wasEvicted = true;
  inputs.push({ type: 'hangUp' });
});

/** @param {Input} input */
function send(input) {
  if (!isRunning) return;
  // Not at a press, since the screen would move under the mouse.
  if (input.type === 'key' || input.type === 'release') clearReadNotices();
  mirror.setBusy(true);
  inputs.push(input.type === 'key' ? { type: 'key', key: keyRow.withHeldKeys(input.key) } : input);
}

/** @param {Job} job */
function start(job) {
  send({ type: 'open', job });
}

/** @type {(update: Update, bytes: Bytes) => void} */
function tell(update, bytes) {
  switch (update.type) {
    case 'picture': return display.draw(update, bytes);
    case 'text': return mirror.show(update.text);
    case 'appearance': return display.setAppearance(update);
    case 'sound': return loudspeaker.play(update.rate, bytes);
    case 'notice': return notify(update.text);
    case 'selection':
      keyboard.selection = update.text;
      return;
    case 'title':
      document.title = update.text ? `${update.text} - glasstty` : 'glasstty';
      return;
    case 'inputMode':
      keyboard.mode = update;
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
    mirror.setBusy(!(question.isIdle && inputs.isEmpty));
    return { value: await inputs.next(question.milliseconds) };
  }
  try {
    const answer = await askAboutFiles(question, bytes);
    return { ...answer, value: { done: answer.value ?? null } };
  } catch (error) {
    // A game passes over a checkpoint that fails, so the page must say it.
    if (question.type === 'write') warnOfFailedWrite(error);
    return { value: isFull(error) ? 'full' : { failed: reasonOf(error) } };
  }
}

/** @type {(question: Exclude<Question, { type: 'start' | 'input' }>, bytes: Bytes) => Promise<Partial<Answer>>} */
async function askAboutFiles(question, bytes) {
  switch (question.type) {
    case 'art': return { bytes: await opener.readArt(question.index) };
    case 'names': return { value: await files.names() };
    case 'lock': return { value: await locks.lock(question.name, question.wait) };
    case 'unlock': return locks.unlock(question.name).then(() => ({}));
    case 'remove': return files.remove(question.name).then(() => ({}));
    case 'read': return files.read(question.name).then((bytes) => ({ value: bytes !== undefined, bytes }));
    case 'write':
      await files.write(question.name, bytes);
      if (isDoomSave(question.name)) {
        download(question.name, bytes);
        notify(`${question.name} is in your downloads. Put it in DOOM's folder, in place of the old one.`);
      }
      return {};
  }
}

function readAddress() {
  const query = new URLSearchParams(location.search);
  return {
    program: query.get('program'),
    seed: query.get('seed'),
    now: query.get('now'),
    settings: [...query].filter(([name]) => SETTINGS.includes(name)).map(([name, value]) => [name, value || 'on']),
  };
}

function connectControls() {
  followPointer(display.canvas, send);
  offerFileList(files, start);
  display.canvas.addEventListener('click', () => keyboard.focus());
  onClick('menu', () => start({ kind: 'menu' }));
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
  // Ctrl-W closes a tab, and is also a command of most CP/M editors, whose text is not yet saved.
  addEventListener('beforeunload', (event) => {
    if (isRunning && keyboard.mode.guest) event.preventDefault();
  });
}

connectControls();
try {
  await runEngine({ tell, ask });
  if (wasEvicted) warn('glasstty has moved to another tab, and Rogue or Adventure can be resumed there. Reload to play here.');
} catch (error) {
  warn(`glasstty has stopped: ${reasonOf(error)}. Reload the page; Rogue and Adventure will offer to resume.`);
} finally {
  isRunning = false;
  locks.close();
  mirror.setBusy(false);
}
