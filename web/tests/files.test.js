// Dropped files, and the Files dialog.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ERASER, NOTE_READER, NOTE_TAKER, SLOW_SAVER } from './cpm-programs.js';
import {
  answer, data, downloaded, drop, fromFiles, idle, native, nativeScreen, open, reload, rogueMap, runCpm, screen, shows, store, type,
} from './harness.js';
import './hooks.js';

const FIRST_DOOM_GAME = data('doom/dos-1.5-start.dsg');
const SECOND_DOOM_GAME = data('doom/choco-109-map14.dsg');

async function listedFiles(page) {
  await page.click('#show-files');
  await page.waitForSelector('#files[open]');
  const names = await page.locator('#file-list span').allTextContents();
  await page.locator('#files').getByText('Close').click();
  return names;
}

test('a dropped backup of the Rogue in play is what gets offered, and the present game is kept', async () => {
  const page = await open('program=rogue&seed=7');
  await type(page, ' ll');
  const earlier = await rogueMap(page);
  await page.click('#menu');
  await shows(page, 'saved game');
  const backup = Object.fromEntries([await fromFiles(page, 'rogue/ROGUE.SAV')]);
  let present;
  // The second time, the game in play was itself resumed from the backup.
  for (const keys of ['2 yjj', 'hj']) {
    await type(page, keys);
    present = await rogueMap(page);
    assert.notEqual(present, earlier);
    await drop(page, backup);
    await shows(page, 'Hit any key');
    await type(page, ' y');
    assert.equal(await rogueMap(page), earlier);
  }
  await page.click('#menu');
  await type(page, '2 ');
  assert.equal((await screen(page)).match(/Level: 1/g).length, 3);
});

test('a dropped backup of the Adventure in play is what gets offered', async () => {
  const page = await open('program=adventure');
  await type(page, 'no\nin\n');
  await page.click('#menu');
  await shows(page, 'saved game');
  const backup = Object.fromEntries([await fromFiles(page, 'adventure/game-1.save')]);
  await type(page, '1yes\ntake lamp\n');
  await drop(page, backup);
  await page.waitForFunction(() => !document.getElementById('screen-text').textContent.includes('take lamp'));
  await type(page, 'yes\ninventory\n');
  assert.match(await screen(page), /Your hands are empty/);
});

for (const [program, keys, resume] of [
  ['rogue', ' lljj', ' y'], ['adventure', 'no\nin\ntake lamp\n', 'yes\n'], ['master', 'bbgg\n', 'y'], ['wf', '11\nAda\nstsr', 'y'],
]) {
  test(`a downloaded checkpoint of ${program} opens in another browser`, async () => {
    const page = await open(`program=${program}&seed=7&graphics=text`);
    await type(page, keys);
    const checkpoint = Object.fromEntries([await fromFiles(page, `${program}/checkpoint-1`)]);
    await reload(page);
    await type(page, resume);

    const elsewhere = await open('seed=7&graphics=text');
    await drop(elsewhere, checkpoint);
    await elsewhere.waitForFunction(() => document.title !== 'glasstty');
    await type(elsewhere, resume);
    const [last, expected] = [await screen(elsewhere), await screen(page)].map((text) => text.trimEnd().split('\n').slice(program === 'adventure' ? -4 : 0));
    assert.deepEqual(last, expected);
  });
}

test('a downloaded checkpoint opens in the command', async () => {
  const page = await open('program=rogue&seed=7');
  await type(page, ' lljj');
  const [name, bytes] = await fromFiles(page, 'rogue/checkpoint-1');
  assert.ok(nativeScreen(['rogue', name], 7, ' ', { [name]: bytes }).startsWith(await rogueMap(page)));
});

test('a refused drop replaces nothing, and ends nothing', async () => {
  const page = await open();
  await store(page, { 'cpm/NOTE.COM': NOTE_TAKER, 'cpm/NOTE.TXT': 'mine' });
  await drop(page, { 'DOOMSAV0.DSG': FIRST_DOOM_GAME });
  await shows(page, '<E>dit');
  const [, patched] = await downloaded(page, () => type(page, 'e321\n<Esc>y'));
  page.on('dialog', (dialog) => dialog.accept());
  await drop(page, { 'DOOMSAV0.DSG': 'not a save' });
  await shows(page, 'DOOMSAV0.DSG is not a DOOM save', '#notices');
  await drop(page, { 'note.com': 'MZ\x90\x00' });
  await shows(page, 'note.com is a DOS program', '#notices');
  for (const [name, bytes] of [['DOOMSAV0.DSG', patched], ['cpm/NOTE.COM', NOTE_TAKER], ['cpm/NOTE.TXT', Buffer.from('mine')]]) {
    assert.deepEqual((await fromFiles(page, name))[1], bytes, name);
  }
  assert.match(await screen(page), /<E>dit/);
});

test('a patch of an earlier DOOM game is downloaded under the name of its slot', async () => {
  const page = await open();
  await drop(page, { 'doomsav3.dsg': FIRST_DOOM_GAME });
  await shows(page, '<E>dit');
  await page.click('#menu');
  const patched = await downloaded(page, () => type(page, '5pe321\n<Esc>y'));
  const name = 'doomsav3.dsg';
  assert.deepEqual(patched, [name, native(['dday', 'patch', name, '--health', '321'], { [name]: FIRST_DOOM_GAME }, name)]);
});

test('of several dropped files, each is listed or named', async () => {
  const page = await open();
  await drop(page, { 'doomsav0.dsg': FIRST_DOOM_GAME, 'doomsav1.dsg': SECOND_DOOM_GAME, 'a.sav': data('stored/rogue-save-2.sav'), 'b.ans': '' });
  await shows(page, 'b.ans is empty', '#notices');
  await shows(page, 'saved Rogue');
  await type(page, 'sav1\n');
  await shows(page, '<E>dit');
  await type(page, '<Ctrl-c>a.sav\n');
  await shows(page, 'Hit any key');
});

test('a Rogue saved under a typed name is offered again', async () => {
  const page = await open('program=rogue&seed=7');
  await type(page, ' lljj');
  const left = await rogueMap(page);
  await type(page, 'Snmine\n');
  await reload(page);
  await type(page, ' ');
  assert.match(await screen(page), /1 {2}mine /);
  await type(page, 'y');
  assert.equal(await rogueMap(page), left);
});

test('a long name gets a short one on drive A, and the user is told', async () => {
  const page = await open();
  await runCpm(page, { 'note.com': NOTE_TAKER, 'chapter10.txt': 'ten', 'chapter11.txt': 'eleven', 'my notes.text': 'notes', 'Makefile': '' });
  await shows(page, 'chapter10.txt is CHAPTE-1.TXT, and chapter11.txt is CHAPTE-2.TXT, and my notes.text is MYNOTE-1.TEX.', '#notices');
  await drop(page, { 'chapter11.txt': 'eleven' });
  await shows(page, 'Drive A has CHAPTE-2.TXT.', '#notices');
  assert.deepEqual(await listedFiles(page), ['CHAPTE-1.TXT', 'CHAPTE-2.TXT', 'MAKEFILE', 'MYNOTE-1.TEX', 'NOTE.COM'].map((name) => `cpm/${name}`));
});

test('a drop joins drive A while a CP/M program runs, and not after it has ended', async () => {
  const page = await open();
  await runCpm(page, { 'read.com': NOTE_READER });
  await drop(page, { 'note.txt': 'dropped$' });
  await shows(page, 'Drive A has NOTE.TXT', '#notices');
  await type(page, ' ');
  await shows(page, 'dropped');
  await shows(page, 'READ.COM has ended', '#notices');
  await drop(page, { 'story.txt': 'Once upon a time' });
  await shows(page, 'Once upon a time');
});

test('the list and the menu follow the files', async () => {
  const page = await open();
  await page.click('#show-files');
  await shows(page, 'none yet', '#file-list');
  const other = await open('program=rogue', { profile: page.context() });
  await type(other, ' l<Ctrl-c>');
  await shows(page, 'rogue/ROGUE.SAV', '#file-list');
  await page.bringToFront();
  await shows(page, 'saved game');
  await answer(page, true, () => page.getByLabel('Delete rogue/ROGUE.SAV').click());
  await page.waitForFunction(() => !document.getElementById('screen-text').textContent.includes('saved game'));
});

test('a reload in the middle of a CP/M save leaves the old file', async () => {
  const page = await open();
  await runCpm(page, { 'save.com': SLOW_SAVER, 'note.txt': 'the old text' });
  await reload(page);
  assert.equal((await fromFiles(page, 'cpm/NOTE.TXT'))[1].toString(), 'the old text');
});

test("Files undoes a CP/M program's last run, and does not list the kept versions", async () => {
  const page = await open();
  await drop(page, { 'erase.com': ERASER, 'note.txt': 'the old text' });
  await shows(page, 'ERASE.COM has ended', '#notices');
  assert.deepEqual(await listedFiles(page), ['cpm/ERASE.COM']);
  await page.click('#show-files');
  await page.getByText('Undo the last CP/M run').click();
  await shows(page, 'Colossal Cave');
  assert.deepEqual(await listedFiles(page), ['cpm/ERASE.COM', 'cpm/NOTE.TXT']);
  assert.equal((await fromFiles(page, 'cpm/NOTE.TXT'))[1].toString(), 'the old text');

  await drop(page, { 'erase.com': ERASER });
  await page.waitForFunction(() => document.getElementById('screen-text').textContent.trim() === '');
  await idle(page);
  await page.click('#show-files');
  await answer(page, true, () => page.getByText('Delete earlier versions').click());
  await page.waitForSelector('#history', { state: 'hidden' });
});

test('an archive or a packed file is unpacked and runs, and a disk image is refused', async () => {
  const page = await open();
  await drop(page, { 'archive.lbr': data('cpm/archive.lbr') });
  await shows(page, 'plum from a library');
  await shows(page, 'is unpacked in cpm/ARCHIVE.LBR-', '#notices');
  await drop(page, { 'fig.cqm': data('cpm/squeezed.cqm') });
  await shows(page, 'fig was squeezed');
  await drop(page, { 'games.dsk': 'sectors' });
  await shows(page, 'games.dsk is a disk image', '#notices');
});

test('an archive with no program gives the prompt, where an erasure can be undone', async () => {
  const page = await open();
  await drop(page, { 'squares.ark': data('cpm/SQUARES.ARK') });
  await shows(page, 'A: SQUARES  TXT');
  await drop(page, { 'note.txt': 'dropped here' });
  await shows(page, 'Drive B has NOTE.TXT', '#notices');
  await type(page, 'type b:note.txt\n');
  await shows(page, 'dropped here');
  await type(page, 'era squares.txt\nexit\n');
  await shows(page, 'Colossal Cave');
  await page.click('#show-files');
  await page.getByText('Undo the last run of SQUARES.ARK').click();
  await shows(page, 'Put back', '#notices');
  await page.click('#show-files');
  await page.getByText('Go to the CP/M prompt').click();
  await shows(page, 'A>');
  await type(page, 'dir\n');
  await shows(page, 'A: NOTE     TXT : SQUARES  ARK');
});
