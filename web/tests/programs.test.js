// The page plays as the native build does, by both ways of waiting.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NOTE_TAKER } from './cpm-programs.js';
import {
  NOW, WAYS, data, downloaded, drop, headless, native, nativeScreen, open, paste, reload, runCpm, screen, shows, type,
} from './harness.js';
import './hooks.js';

/** For each program, keys and something that the screen must then show. */
const GAMES = {
  adventure: ['no\nin\ntake lamp\nxyzzy\nlamp on\nw\nw\nw\nd\nw\ninventory\n', 'Brass lamp'],
  rogue: [' lljj<Left><Left>kkhhhhss<Down>?<Esc> lli', 'orange potion'],
  master: ['bbgg\nrryy\nlb<Backspace>gry\n?', 'goal'],
  wf: ['11\nAda\nstsr', 'There is one R, for 200!'],
  dday: ['i4old\n<Esc>ysp', 'Slot 11'],
};

for (const way of WAYS) {
  for (const [program, [keys, expected]] of Object.entries(GAMES)) {
    test(`${way}: ${program} shows the native build's screen`, async () => {
      const page = await open(`program=${program}&seed=7&now=${NOW}`, { way });
      await type(page, keys);
      const shown = await screen(page);
      // Only the command's D-Day starts by asking for its folders.
      const opening = program === 'dday' ? '<Esc>y' : '';
      assert.equal(shown, nativeScreen([program, '--graphics', 'text'], 7, opening + keys));
      assert.match(shown, new RegExp(expected, 'i'));
    });
  }

  test(`${way}: WF's canvas has the pixels of the native build's screenshot`, async () => {
    const page = await open(`program=wf&seed=7&now=${NOW}&scale=1`, { way });
    const [keys] = GAMES.wf;
    await type(page, keys);
    const png = native(['wf', ...headless(7), '--screenshot', 'wf.png'], { keys }, 'wf.png');
    const counts = await page.evaluate(async (png) => {
      const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
      const [expected, shown] = [image, document.getElementById('screen')].map((source) => {
        const context = new OffscreenCanvas(source.width, source.height).getContext('2d');
        context.drawImage(source, 0, 0);
        return new Uint32Array(context.getImageData(0, 0, source.width, source.height).data.buffer);
      });
      return [shown.length, shown.filter((pixel, index) => pixel === expected[index]).length];
    }, png.toString('base64'));
    assert.deepEqual(counts, [640 * 480, 640 * 480]);
  });

  test(`${way}: a pasted game of Adventure is won`, async () => {
    const lines = data('adventure/win-with-seed-1.txt').toString().split('\n');
    const keys = `${lines.filter((line) => line && !line.startsWith('#')).join('\n')}\n`;
    const page = await open(`program=adventure&seed=1&now=${NOW}`, { way });
    await paste(page, keys);
    await shows(page, 'You finish with 350 of the 350 points');
    assert.equal(await screen(page), nativeScreen(['adventure'], 1, keys));
  });

  test(`${way}: Rogue goes on after a reload as if there had been none`, async () => {
    const page = await open(`program=rogue&seed=7&now=${NOW}`, { way });
    await type(page, ' lljj');
    await reload(page);
    await type(page, ' yhhk');
    assert.equal(await screen(page), nativeScreen(['rogue'], 7, ' lljjhhk'));
  });

  test(`${way}: Adventure is resumed from the menu after its tab was closed`, async () => {
    const first = await open('', { way });
    await type(first, '1no\nin\ntake lamp\n');
    await first.close();
    const page = await open('', { profile: first.context() });
    await shows(page, 'saved game');
    await type(page, '1yes\ninventory\n');
    assert.match(await screen(page), /You have with you:\s+Brass lamp/);
  });

  test(`${way}: a dropped or chosen DOOM save comes back patched`, async () => {
    const page = await open('', { way });
    const choose = (files) => page.setInputFiles('#file-input',
      Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: 'application/octet-stream' })));
    for (const [sample, name, give, health] of [
      ['dos-1.5-start.dsg', 'DOOMSAV3.DSG', (files) => drop(page, files), '321'],
      ['choco-109-map14.dsg', 'doomsav0.dsg', choose, '77'],
    ]) {
      const files = { [name]: data(`doom/${sample}`) };
      const before = await screen(page);
      await give(files);
      await page.waitForFunction((before) => document.getElementById('screen-text').textContent !== before, before);
      await shows(page, '<E>dit');
      const patched = await downloaded(page, () => type(page, `e${health}\n<Esc>y`));
      assert.deepEqual(patched, [name, native(['dday', 'patch', name, '--health', health], files, name)]);
      assert.notDeepEqual(patched[1], files[name]);
    }
  });

  test(`${way}: dropped art opens in the viewer, and the game that it cut short is saved`, async () => {
    const page = await open('program=rogue&seed=7', { way });
    await type(page, ' l');
    await drop(page, { 'b.png': '\x89PNG', 'a.ans': '\x1b[1;31m<b onclick=x>bold</b> &amp;\r\n' });
    await shows(page, '<b onclick=x>bold</b> &amp;');
    assert.equal(await page.locator('#screen-text *, #new-lines *').count(), 0);
    await shows(page, 'ROGUE.SAV', '#notices');
    await type(page, 'nq');
    await shows(page, 'saved game');
  });

  test(`${way}: a dropped .COM runs, and what it writes can be downloaded`, async () => {
    const page = await open('', { way });
    await runCpm(page, { 'note.com': NOTE_TAKER });
    await type(page, 'hi<Ctrl-v>.');
    await shows(page, 'NOTE.COM has ended', '#notices');
    await page.click('#show-files');
    const [, note] = await downloaded(page, () => page.getByLabel(/Download cpm\/NOTE.TXT/i).click());
    assert.equal(note.toString('latin1', 0, 4), 'hi\x16.');
  });
}

test('Rogue is in colour when the address names an adapter, and when C is pressed in the menu', async () => {
  const keys = ' lljj<Left><Left>kkhhhhi';
  const expected = nativeScreen(['rogue', '--adapter', 'ega'], 7, keys);
  assert.match(expected, /Your pack/);
  for (const [query, opening] of [['program=rogue&adapter=ega&', ''], ['', 'c2']]) {
    const page = await open(`${query}seed=7&now=${NOW}`);
    await type(page, opening + keys);
    assert.equal(await screen(page), expected);
    const hasYellow = await page.evaluate(() => {
      const source = document.getElementById('screen');
      const context = new OffscreenCanvas(source.width, source.height).getContext('2d');
      context.drawImage(source, 0, 0);
      const { data } = context.getImageData(0, 0, source.width, source.height);
      return data.some((red, at) => at % 4 === 0 && red > 200 && data[at + 1] > 200 && data[at + 2] < 120);
    });
    assert.ok(hasYellow);
  }
});
