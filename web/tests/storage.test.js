// What is kept, and what happens when it cannot be.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { test } from 'node:test';
import {
  INSECURE_HOST, address, data, downloaded, drop, idle, native, newProfile, open, reload, screen, shows, type,
} from './harness.js';
import './hooks.js';

/** The first 21 rows of Rogue's screen. */
async function map(page) {
  return (await screen(page)).split('\n').slice(0, 21).join('\n');
}

/** Writes records as the first release of the page lays them out. False if there is no room. */
function store(page, files) {
  return page.evaluate((files) => new Promise((resolve) => {
    indexedDB.open('glasstty', 1).onsuccess = ({ target }) => {
      const transaction = target.result.transaction('files', 'readwrite');
      for (const [name, bytes] of files) transaction.objectStore('files').put(new Uint8Array(bytes), name);
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    };
  }), Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]));
}

test('what Set-Up saves lasts, and the address wins over it', async () => {
  const page = await open();
  await type(page, '<F2>lljjls');
  await shows(page, 'Saved in config.toml');
  await reload(page);
  await type(page, '<F2>');
  assert.match(await screen(page), /Phosphor\W+amber[^]*CRT look\W+on/);
  await page.goto(address('crt=off&utm_source=x'));
  await type(page, '<F2>');
  assert.match(await screen(page), /Phosphor\W+amber[^]*CRT look\W+off/);
});

test('files of the first layout open', async () => {
  const page = await open();
  await store(page, { 'rogue/old.sav': data('stored/rogue-save-1.sav'), 'adventure/game-1.save': data('stored/adventure-1.save') });
  await reload(page);
  assert.equal((await screen(page)).match(/saved game/g).length, 2);
  await type(page, '2 y');
  await shows(page, 'Level: ');
});

test('a saved game goes from the page to the command and back', async () => {
  const page = await open('program=rogue&seed=7');
  await type(page, ' lljj');
  const left = await map(page);
  await page.click('#menu');
  await shows(page, 'saved game');
  await page.click('#show-files');
  const [name, bytes] = await downloaded(page, () => page.getByLabel('Download rogue/ROGUE.SAV').click());
  const resumed = native(['rogue', name, '--headless', '--keys', 'keys', '--dump-text', '-'], { keys: ' ', [name]: bytes });
  assert.ok(resumed.startsWith(left), resumed);

  const elsewhere = await open();
  await drop(elsewhere, { [name]: bytes });
  await shows(elsewhere, 'Hit any key');
  await type(elsewhere, ' y');
  assert.equal(await map(elsewhere), left);
});

test("two tabs keep their own games, and do not offer each other's", async () => {
  const profile = await newProfile();
  const [one, other] = [await open('program=rogue&seed=7', { profile }), await open('program=rogue&seed=8', { profile })];
  await type(one, ' ll');
  await type(other, ' jj');
  await shows(other, 'Level: 1  Gold');
  await type(one, 'j');
  const left = [await map(one), await map(other)];
  await Promise.all([one.close(), other.close()]);
  const resumed = [];
  for (const keys of [' 1', ' y']) {
    const page = await open('program=rogue', { profile });
    await type(page, keys);
    resumed.push(await map(page));
  }
  assert.deepEqual(resumed.sort(), left.sort());
});

test('scores from tabs that finish at once are all counted', async () => {
  const profile = await newProfile();
  const pages = await Promise.all([1, 2, 3].map(() => open('program=master&seed=7', { profile })));
  await Promise.all(pages.map((page) => type(page, `${'bbbb\n'.repeat(9)}bbbb`)));
  await Promise.all(pages.map((page) => type(page, '\n')));
  const page = await open('', { profile });
  await type(page, 'okk\n');
  assert.match(await screen(page), /0 of 3/);
});

test('on plain HTTP a new tab takes the game over from the old one', async () => {
  const old = await open('program=rogue&seed=7', { host: INSECURE_HOST });
  assert.equal(await old.evaluate(() => 'locks' in navigator), false);
  await type(old, ' lljj');
  const left = await map(old);
  const page = await open('program=rogue', { host: INSECURE_HOST, profile: old.context() });
  await shows(old, 'moved to another tab', '#warning');
  await type(page, ' y');
  assert.equal(await map(page), left);
});

test('forbidden storage is said before play, and a game is still kept for the tab', async () => {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    IDBFactory.prototype.open = () => { throw new DOMException('Access is denied.', 'SecurityError'); };
  });
  const page = await open('', { profile });
  assert.match(await page.textContent('#warning'), /does not let the page keep files \(Access is denied\)/);
  await type(page, '2 l<Ctrl-c>');
  await shows(page, 'saved game');
});

test('full storage is said before play, and what is there stays', async () => {
  const profile = await newProfile();
  const page = await profile.newPage();
  const session = await profile.newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(address()).origin, quotaSize: 400_000 });
  await page.goto(address('program=rogue'));
  await idle(page);
  assert.equal(await page.textContent('#warning'), '');
  assert.ok(await store(page, { 'rogue/old.sav': data('stored/rogue-save-1.sav') }));
  for (let number = 0; await store(page, { [`filler-${number}`]: randomBytes(50_000) }); number += 1) {
    assert.ok(number < 20, 'the quota holds');
  }
  await reload(page);
  assert.match(await page.textContent('#warning'), /storage is full/);
  await shows(page, 'No score or save can be kept');
  await type(page, ' y');
  await shows(page, 'Level: ');
});

test('a mistake in the address or the settings is named, and the file can be deleted', async () => {
  const page = await open('program=zork');
  await shows(page, 'there is no program `zork`', '#notices');
  await shows(page, 'Colossal Cave');
  await page.goto(address('seed=<b>x'));
  await shows(page, '`<b>x` is no seed', '#notices');
  await store(page, { 'config.toml': 'version = 2' });
  await page.goto(address());
  await shows(page, 'config.toml, line 1: these settings are for a newer glasstty', '#notices');
  page.on('dialog', (dialog) => dialog.accept());
  await page.click('#show-files');
  await page.getByLabel('Delete config.toml').click();
  await shows(page, 'none yet', '#file-list');
  await reload(page);
  await shows(page, 'Colossal Cave');
});

test('a key pressed while the page is still opening its storage is kept', async () => {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    IDBFactory.prototype.open = new Proxy(IDBFactory.prototype.open, {
      apply: (...call) => (dispatchEvent(new KeyboardEvent('keydown', { key: '2' })), Reflect.apply(...call)),
    });
  });
  await shows(await open('', { profile }), 'Hit any key');
});

test('a file that cannot be used is refused by name', async () => {
  const page = await open();
  for (const [name, bytes, reason] of [
    ['doomsav0.dsg', 'not a save', 'doomsav0.dsg is not a DOOM save'],
    ['edit.com', 'MZ\x90\x00', 'EDIT.COM is a DOS program'],
    ['big.com', Buffer.alloc((16 << 20) + 1), 'big.com: it is larger than the limit of 16 MiB'],
  ]) {
    await drop(page, { [name]: bytes });
    await shows(page, reason, '#notices');
    await shows(page, 'Colossal Cave');
  }
});
