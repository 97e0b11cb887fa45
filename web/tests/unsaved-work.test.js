// Nothing in the page ends unsaved work without a question.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NOTE_TAKER, SLOW_SAVER } from './cpm-programs.js';
import {
  INSECURE_HOST, address, answer, data, downloaded, drop, fromFiles, idle, native, open, reload, runCpm, screen, shows,
  store, tryToReload, type,
} from './harness.js';
import './hooks.js';

const DOOM_SAVE = { 'DOOMSAV0.DSG': data('doom/dos-1.5-start.dsg') };

/** Every way to end the running program from outside it. */
const ENDINGS = {
  'the Menu button': (page) => page.click('#menu'),
  'dropped art': (page) => drop(page, { 'a.ans': 'art' }),
  'a dropped program': (page) => drop(page, { 'other.com': SLOW_SAVER }),
  'a dropped DOOM save': (page) => drop(page, { 'DOOMSAV0.DSG': data('doom/choco-109-map14.dsg') }),
  'a dropped game': (page) => drop(page, { 'old.sav': data('stored/rogue-save-2.sav') }),
  'Open in Files': async (page) => {
    await page.click('#show-files');
    await page.getByLabel('Open DOOMSAV0.DSG').click();
    await page.locator('#files').getByText('Close').click();
  },
  'a reload': tryToReload,
};

test('a CP/M program keeps its text when the user declines each way of ending it', async () => {
  const page = await open();
  await store(page, DOOM_SAVE);
  await runCpm(page, { 'note.com': NOTE_TAKER });
  await type(page, 'draft');
  for (const [name, end] of Object.entries(ENDINGS)) {
    assert.match(await answer(page, false, () => end(page)), /^NOTE.COM is still running|^Leave/, name);
  }
  await type(page, '.');
  await shows(page, 'NOTE.COM has ended', '#notices');
  assert.equal((await fromFiles(page, 'cpm/NOTE.TXT'))[1].toString('latin1', 0, 6), 'draft.');
  assert.deepEqual((await fromFiles(page, 'DOOMSAV0.DSG'))[1], DOOM_SAVE['DOOMSAV0.DSG']);
});

test("D-Day's editor keeps its edits when the user declines each way of ending it", async () => {
  const page = await open();
  await drop(page, DOOM_SAVE);
  await shows(page, '<E>dit');
  await type(page, 'e32');
  assert.equal(await answer(page, false, () => tryToReload(page)), 'Leave?');
  await type(page, '1\n');
  for (const [name, end] of Object.entries({ ...ENDINGS, 'Ctrl-C': () => page.keyboard.press('Control+c') })) {
    assert.match(await answer(page, false, () => end(page)), /edits that are not saved|^Leave/, name);
  }
  const [name, bytes] = await downloaded(page, () => type(page, '<Esc>y'));
  assert.deepEqual(bytes, native(['dday', 'patch', name, '--health', '321'], DOOM_SAVE, name));
});

test('a yes ends the program, and nothing is asked when no work is at stake', async () => {
  const page = await open();
  await runCpm(page, { 'note.com': NOTE_TAKER });
  await answer(page, true, () => page.click('#menu'));
  await shows(page, 'Colossal Cave');

  const questions = [];
  page.on('dialog', (dialog) => questions.push(dialog.type()) && dialog.accept());
  await runCpm(page, { 'note.com': NOTE_TAKER });
  await type(page, '.');
  await shows(page, 'NOTE.COM has ended', '#notices');
  await reload(page);
  await drop(page, DOOM_SAVE);
  await shows(page, '<E>dit');
  await type(page, 'e5\n<Esc>y');
  await page.click('#menu');
  await type(page, '2 l');
  await reload(page);
  assert.deepEqual(questions, []);
});

test('on plain HTTP a new tab waits until the old one has finished its work', async () => {
  const old = await open('', { host: INSECURE_HOST });
  await runCpm(old, { 'note.com': NOTE_TAKER });
  await type(old, 'draft');
  const page = await old.context().newPage();
  await page.goto(address('', INSECURE_HOST));
  await shows(old, 'Another tab of glasstty is waiting', '#notices');
  await type(old, '.');
  await shows(old, 'moved to another tab', '#warning');
  await idle(page);
  assert.match(await screen(page), /Colossal Cave/);
  assert.equal((await fromFiles(page, 'cpm/NOTE.TXT'))[1].toString('latin1', 0, 6), 'draft.');
});
