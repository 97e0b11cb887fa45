// What is kept, and what happens when it cannot be.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { FREQUENT_CLOSER } from './cpm-programs.js';
import {
  INSECURE_HOST, NOW, address, answer, data, downloaded, drop, fromFiles, idle, native, nativeScreen, newProfile,
  open, reload, restoreDatabase, rogueMap, runCpm, screen, shows, store, tryToReload, type,
} from './harness.js';
import './hooks.js';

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

test('a database of version 1 opens whole', async () => {
  const sample = Object.entries(JSON.parse(gunzipSync(data('stored/browser-database-1.json.gz'))));
  const files = Object.fromEntries(sample.map(([name, bytes]) => [name, Buffer.from(bytes, 'base64')]));
  const page = await open();
  await restoreDatabase(page, 1, Object.fromEntries(sample));
  await page.click('#show-files');
  await page.waitForSelector('#files[open]');
  assert.deepEqual(await page.locator('#file-list span').allTextContents(), Object.keys(files));
  await page.locator('#files').getByText('Close').click();
  for (const name of ['DOOMSAV0.DSG', 'cpm/CHAPTER10.TXT', 'cpm/NOTE.TXT']) assert.deepEqual((await fromFiles(page, name))[1], files[name]);
  for (const [keys, expected] of [
    ['<F2>', /Phosphor\W+amber/],
    ['<Esc>okk\n', /0 of 1/],
    ['1yes\ninventory\n', /You have with you:\s+Brass lamp/],
    ['2 ', /(?=[^]*checkpoint)(?=[^]*ROGUE.SAV)(?=[^]*mine)/],
    ['5p', /Health\W+321/],
  ]) {
    await type(page, keys);
    assert.match(await screen(page), expected);
    if (keys !== '<F2>') await page.click('#menu');
  }
  await page.click('#show-files');
  await answer(page, true, () => page.getByLabel('Open cpm/NOTE.COM').click());
  await page.waitForFunction(() => document.getElementById('screen-text').textContent.trim() === 'A');
});

test('a database of version 2 opens whole', async () => {
  const { files, patches } = JSON.parse(gunzipSync(data('stored/browser-database-2.json.gz')));
  const page = await open();
  await restoreDatabase(page, 2, files, patches);
  const expected = Buffer.concat([Buffer.alloc(128, 'b'), Buffer.alloc(40_000 - 128, 'a'), Buffer.alloc(64, 'c')]);
  assert.deepEqual((await fromFiles(page, 'cpm/DATA.DAT'))[1], expected);
});

test('a large file that is closed often is seldom read or stored whole, and ends as on a disk', async () => {
  const page = await open();
  await page.evaluate(() => {
    window.bytesMoved = 0;
    const { get, put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      window.bytesMoved += value.length ?? 0;
      return put.call(this, value, key);
    };
    IDBObjectStore.prototype.get = function (key) {
      const request = get.call(this, key);
      request.addEventListener('success', () => { window.bytesMoved += request.result?.length ?? 0; });
      return request;
    };
  });
  const files = { 'append.com': FREQUENT_CLOSER, 'NOTE.TXT': randomBytes(200 * 1024) };
  await runCpm(page, files);
  const inPage = (await fromFiles(page, 'cpm/NOTE.TXT'))[1];
  assert.ok(await page.evaluate(() => window.bytesMoved) < 20 * inPage.length);
  assert.notDeepEqual(inPage, files['NOTE.TXT']);
  assert.deepEqual(inPage, native(['cpm', 'append.com', '--headless'], files, 'NOTE.TXT'));
});

test('a saved game goes from the page to the command and back', async () => {
  const page = await open('program=rogue&seed=7');
  await type(page, ' lljj');
  const left = await rogueMap(page);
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
  assert.equal(await rogueMap(elsewhere), left);
});

test("two tabs keep their own games, and do not offer each other's", async () => {
  const profile = await newProfile();
  const [one, other] = [await open('program=rogue&seed=7', { profile }), await open('program=rogue&seed=8', { profile })];
  await type(one, ' ll');
  await type(other, ' jj');
  await shows(other, 'Level: 1  Gold');
  await type(one, 'j');
  const left = [await rogueMap(one), await rogueMap(other)];
  await Promise.all([one.close(), other.close()]);
  const resumed = [];
  for (const keys of [' 1', ' y']) {
    const page = await open('program=rogue', { profile });
    await type(page, keys);
    resumed.push(await rogueMap(page));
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
  const left = await rogueMap(old);
  const page = await open('program=rogue', { host: INSECURE_HOST, profile: old.context() });
  await shows(old, 'moved to another tab', '#warning');
  await type(page, ' y');
  assert.equal(await rogueMap(page), left);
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
  assert.equal(await answer(page, false, () => tryToReload(page)), 'Leave?');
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

test('settings with a mistake can be deleted', async () => {
  const page = await open();
  await store(page, { 'config.toml': 'version = 2' });
  await reload(page);
  page.on('dialog', (dialog) => dialog.accept());
  await page.click('#show-files');
  await page.getByLabel('Delete config.toml').click();
  await shows(page, 'none yet', '#file-list');
  await reload(page);
  assert.equal(await page.textContent('#notices'), '');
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
    ['edit.com', 'MZ\x90\x00', 'edit.com is a DOS program'],
    ['big.com', Buffer.alloc((16 << 20) + 1), 'big.com: it is larger than the limit of 16 MiB'],
  ]) {
    await drop(page, { [name]: bytes });
    await shows(page, reason, '#notices');
    await shows(page, 'Colossal Cave');
  }
});

/** A profile whose pages can drop their connections to the database, and refuse new ones. */
async function profileWithFragileDatabase() {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    const requests = [];
    IDBFactory.prototype.open = new Proxy(IDBFactory.prototype.open, {
      apply(...call) {
        if (window.isRefusing) throw new DOMException('Connection to the server lost.', 'UnknownError');
        requests.push(Reflect.apply(...call));
        return requests.at(-1);
      },
    });
    window.dropConnections = () => requests.splice(0).forEach((request) => request.result.close());
  });
  return profile;
}

test('a connection that the browser drops is opened again', async () => {
  const page = await open('program=rogue&seed=7', { profile: await profileWithFragileDatabase() });
  await type(page, ' ll');
  await page.evaluate(() => window.dropConnections());
  await type(page, 'jj');
  const left = await rogueMap(page);
  assert.equal(await page.textContent('#warning'), '');
  await reload(page);
  await type(page, ' y');
  assert.equal(await rogueMap(page), left);
});

test('a database that cannot be opened again is said, and guards the game until it is back', async () => {
  const page = await open('program=rogue&seed=7', { profile: await profileWithFragileDatabase() });
  await type(page, ' ll');
  await page.evaluate(() => (window.isRefusing = true, window.dropConnections()));
  await type(page, 'j');
  assert.match(await page.textContent('#warning'), /cannot be kept at present: Connection to the server lost/);
  assert.match(await answer(page, false, () => page.click('#menu')), /a game in play may be lost/);
  await page.evaluate(() => window.isRefusing = false);
  await type(page, 'j');
  assert.equal(await page.textContent('#warning'), '');
  const left = await rogueMap(page);
  await reload(page);
  await type(page, ' y');
  assert.equal(await rogueMap(page), left);
});

test("when the site's data is cleared in play, that is said and the game is stored afresh", async () => {
  const page = await open('program=rogue&seed=7');
  await type(page, ' ll');
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.clearDataForOrigin', { origin: new URL(address()).origin, storageTypes: 'indexeddb' });
  await type(page, 'jj');
  assert.match(await page.textContent('#notices'), /browser has cleared the files/);
  const left = await rogueMap(page);
  await reload(page);
  await type(page, ' y');
  assert.equal(await rogueMap(page), left);
});

test('the browser is asked to keep the files for good, once there is one', async () => {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    window.requests = 0;
    if (navigator.storage) navigator.storage.persist = async () => Boolean(window.requests += 1);
  });
  const page = await open('', { profile });
  assert.equal(await page.evaluate(() => window.requests), 0);
  await type(page, '2 ll');
  assert.equal(await page.evaluate(() => window.requests), 1);
});

for (const [program, keys, resume, offer] of [
  ['adventure', 'no\nin\n', 'yes\n', /after \d+ turn/],
  ['rogue', ' ll', ' y', /is waiting/],
  ['master', 'bbgg\n', 'y', /Resume/],
  ['wf', '11\nAda\nstsr', 'y', /Resume/],
]) {
  test(`a game of ${program} that one tab has resumed is closed to another`, async () => {
    const page = await open(`program=${program}&seed=7`);
    const offerIn = async (tab) => {
      if (program === 'rogue') await type(tab, ' ');
      return screen(tab);
    };
    await type(page, keys);
    await page.click('#menu');
    await shows(page, 'Colossal Cave for');
    await reload(page);
    assert.match(await offerIn(page), offer);
    await type(page, resume.trimStart());
    assert.doesNotMatch(await offerIn(await open(`program=${program}`, { profile: page.context() })), offer);
  });
}

for (const [program, number, before, after] of [['master', '3', 'bbgg\nrryy\n', 'lbgr\n'], ['wf', '4', '11\nAda\nstsr', 'be']]) {
  for (const way of ['a reload', 'the Menu button']) {
    test(`${program} goes on after ${way} as if there had been none`, async () => {
      const page = await open(`seed=7&graphics=text&now=${NOW}`);
      await type(page, number + before);
      await (way === 'a reload' ? reload(page) : page.click('#menu'));
      await shows(page, 'saved game');
      await type(page, `${number}y${after}`);
      // The angle at which WF's wheel last came to rest is no part of the game.
      const withoutWheel = (text) => text.replace(/▼.*\n.*/, '');
      assert.equal(withoutWheel(await screen(page)), withoutWheel(nativeScreen([program, '--graphics', 'text'], 7, before + after)));
    });
  }
}
