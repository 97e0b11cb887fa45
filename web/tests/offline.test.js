// The page as a web app: installing, playing with no server, and taking a new version.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, test } from 'node:test';
import { SITE, WAYS, address, idle, newProfile, open, reload, rogueMap, serve, served, shows, siteFiles, stopServer, type } from './harness.js';
import './hooks.js';

afterEach(() => serve(SITE));

/** A first visit, which ends once the site is kept. */
async function visit(query = '', options = {}) {
  const page = await open(query, { profile: await newProfile({ serviceWorkers: 'allow', ...options }) });
  await page.waitForFunction(() => navigator.serviceWorker.ready);
  return page;
}

/** Builds the site again from sources in which two scripts say that they are of this edition. */
function laterSite(t, edition) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'glasstty-'));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  for (const name of ['site', 'assemble']) fs.cpSync(path.join(import.meta.dirname, '..', name), path.join(folder, name), { recursive: true });
  for (const name of ['elements.js', 'main.js']) {
    const script = path.join(folder, 'site', name);
    fs.writeFileSync(script, `(window.editions ??= []).push(${edition});\n${fs.readFileSync(script)}`);
  }
  const modules = siteFiles().filter((name) => name.endsWith('.wasm')).map((name) => path.join(SITE, name));
  execFileSync(path.join(folder, 'assemble'), [path.join(folder, 'built'), ...modules]);
  return path.join(folder, 'built');
}

const editions = (page) => page.evaluate(() => window.editions ?? []);

/** Looks for a new version, as each visit does, and gives the state that its worker ends in. */
function update(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!['activated', 'redundant'].includes(worker.state)) await new Promise((resolve) => worker.onstatechange = resolve);
    return worker.state;
  });
}

for (const way of WAYS) {
  test(`${way}: a second visit plays with the server stopped`, async () => {
    served.length = 0;
    const first = await visit('program=rogue&seed=7', { way });
    await type(first, ' lljj');
    const [map, profile] = [await rogueMap(first), first.context()];
    await first.close();
    const modules = served.filter((name) => name.endsWith('.wasm')).map((name) => path.basename(name));
    assert.deepEqual(modules, [way === 'jspi' ? 'glasstty.wasm' : 'glasstty-asyncify.wasm'], 'one module, once');

    const home = address();
    await stopServer();
    const second = await profile.newPage();
    await second.goto(home);
    await type(second, '2 y');
    assert.equal(await rogueMap(second), map);
    await second.goto(`${home.replace('?', 'index.html?')}program=adventure`);
    await type(second, 'no\nin\n');
    await shows(second, 'well house');
  });
}

test('Chromium finds the page fit to install, with icons of the sizes that it states', async () => {
  const page = await visit();
  const session = await page.context().newCDPSession(page);
  const { errors, data } = await session.send('Page.getAppManifest');
  assert.deepEqual(errors, []);
  const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
  // The tests' profiles are private ones.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'), []);
  for (const { src, sizes } of JSON.parse(data).icons) {
    const png = fs.readFileSync(path.join(SITE, src));
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
});

test('a new version waits for the next visit, and the game in play goes on', async (t) => {
  const page = await visit();
  await reload(page);
  await type(page, '1no\nin\ntake lamp\n');
  await serve(laterSite(t, 2));
  assert.equal(await update(page), 'activated');
  await shows(page, 'A new version of glasstty is ready', '#notices');
  await type(page, 'out\ninventory\n');
  await shows(page, 'Brass lamp');
  assert.deepEqual(await editions(page), []);

  await stopServer();
  await reload(page);
  assert.deepEqual(await editions(page), [2, 2]);
  await type(page, '1yes\ninventory\n');
  await shows(page, 'Brass lamp');

  // A visit finds a version by itself, and only the last two are kept.
  await serve(laterSite(t, 3));
  await reload(page);
  await shows(page, 'A new version of glasstty is ready', '#notices');
  assert.equal(await page.evaluate(async () => (await caches.keys()).length), 2);
  await reload(page);
  assert.deepEqual(await editions(page), [3, 3]);
});

test('a version that is only partly uploaded is not taken', async (t) => {
  const page = await visit();
  const later = laterSite(t, 2);
  const script = path.join(later, siteFiles(later).find((name) => name.endsWith('/main.js')));
  const whole = fs.readFileSync(script);
  fs.writeFileSync(script, whole.subarray(0, 100));
  await serve(later);
  assert.equal(await update(page), 'redundant');
  await page.goto(address());
  await idle(page);
  assert.deepEqual(await editions(page), []);
  await shows(page, 'Colossal Cave');

  fs.writeFileSync(script, whole);
  while (await update(page) !== 'activated');
  await reload(page);
  assert.deepEqual(await editions(page), [2, 2]);
});
