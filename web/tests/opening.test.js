// Each kind of file, dropped on the page. The command and the menu are tested on the same table.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { NOTE_TAKER } from './cpm-programs.js';
import { answer, data, drop, open, screen, shows, store, type } from './harness.js';
import './hooks.js';

const REFERENCE_DATA = process.env.GLASSTTY_REFERENCE_DATA ?? path.resolve(import.meta.dirname, '../../../shared/data');
const MENU = 'A number or Enter starts';
const TABLE = JSON.parse(data('opening/table.json'));

function bytesOf({ file, reference, text, hex }) {
  if (reference) return fs.readFileSync(path.join(REFERENCE_DATA, reference));
  return file ? data(file) : Buffer.from(hex ?? text, hex ? 'hex' : 'utf8');
}

test('each kind of file opens', async () => {
  for (const row of TABLE.filter((row) => row.shows)) {
    const page = await open('graphics=text');
    await drop(page, { [row.name]: bytesOf(row) });
    await page.waitForFunction((menu) => !document.getElementById('screen-text').textContent.includes(menu), MENU);
    await type(page, row.keys ?? '');
    await shows(page, row.shows);
    await page.context().close();
  }
});

test('each other file is named for what it is', async () => {
  const page = await open();
  for (const row of TABLE.filter((row) => row.refused)) {
    await drop(page, { [row.name]: bytesOf(row) });
    await shows(page, row.refused, '#notices');
    assert.ok((await screen(page)).includes(MENU), row.name);
    await type(page, 'j');
  }
});

test("the menu's chooser reaches the device's files and the stored ones", async () => {
  const page = await open();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), type(page, '7\n')]);
  await chooser.setFiles({ name: 'mine.ans', mimeType: 'text/plain', buffer: Buffer.from('\x1b[31mFrom the device') });
  await shows(page, 'From the device');
  await store(page, { 'cpm/NOTE.COM': NOTE_TAKER });
  await page.click('#menu');
  await shows(page, MENU);
  await type(page, '6cpm\nnote\n');
  assert.match(await answer(page, false, () => page.click('#menu')), /^NOTE.COM is still running/);
});
