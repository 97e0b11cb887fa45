// Export and Import. Info-ZIP's `zip` and `unzip` stand for the user's own tools.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { WAYS, data, downloaded, drop, nativeScreen, open, reload, restoreDatabase, rogueMap, screen, shows, store, type } from './harness.js';
import './hooks.js';

function temporaryFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'glasstty-'));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

/** Makes these files, given as { path: bytes }, in the folder. Gives a ZIP of all that it holds. */
function zipped(folder, files = {}) {
  for (const [name, bytes] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), bytes);
  }
  execFileSync('zip', ['-qry', 'all.zip', '.'], { cwd: folder });
  return fs.readFileSync(path.join(folder, 'all.zip'));
}

function unzipped(t, zip) {
  const folder = temporaryFolder(t);
  fs.writeFileSync(path.join(folder, 'export.zip'), zip);
  execFileSync('unzip', ['-q', 'export.zip', '-d', 'home'], { cwd: folder, env: { ...process.env, LC_ALL: 'C.UTF-8' } });
  return path.join(folder, 'home');
}

function contentsOf(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name))]));
}

const asBuffers = (files) => Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes)]));
const closeFiles = (page) => page.locator('#files').getByText('Close').click();

async function exported(page) {
  await page.click('#show-files');
  const [name, zip] = await downloaded(page, () => page.click('#export'));
  assert.match(name, /^glasstty-\d{4}-\d\d-\d\d\.zip$/);
  await closeFiles(page);
  return zip;
}

async function chooseBackup(page, buffer) {
  await page.click('#show-files');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#import')]);
  await chooser.setFiles({ name: 'mine.zip', mimeType: 'application/zip', buffer });
}

/** Answers the question with these keys, and gives the report. */
async function imported(page, buffer, keys = '\n') {
  await chooseBackup(page, buffer);
  await shows(page, 'is a backup of');
  await type(page, keys);
  await shows(page, 'Imported', '#notices');
  return page.locator('#notices > *').last().textContent();
}

async function refusalOf(page, buffer) {
  await chooseBackup(page, buffer);
  const report = await page.locator('#files-report:not(:empty)').textContent();
  await closeFiles(page);
  return report;
}

for (const way of WAYS) {
  test(`${way}: an export opens natively and in a fresh profile`, async (t) => {
    const page = await open('seed=7', { way });
    const own = { 'cpm/BIG.DAT': randomBytes(100_000), 'cpm/EMPTY': '', 'Zoë’s notes.txt': 'hello' };
    await store(page, own);
    await type(page, '<F2>lls<Esc>1no\nin\ntake lamp\n<Ctrl-c>2 lljj');
    const [map, zip] = [await rogueMap(page), await exported(page)];

    const home = unzipped(t, zip);
    const files = contentsOf(home);
    for (const [name, bytes] of Object.entries(asBuffers(own))) assert.deepEqual(files[name], bytes);
    const nativeHome = path.join(temporaryFolder(t), 'home');
    nativeScreen(['export.zip', '--home', nativeHome], 1, '\n', { 'export.zip': zip });
    assert.ok(nativeScreen(['rogue', '--home', nativeHome], 1, ' y').startsWith(map));
    assert.match(nativeScreen(['adventure', '--home', home], 1, 'yes\ninventory\n'), /Brass lamp/);

    const fresh = await open('', { way });
    assert.match(await imported(fresh, zip), new RegExp(`^Imported ${Object.keys(files).length} files`));
    assert.deepEqual(contentsOf(unzipped(t, await exported(fresh))), files);
    await reload(fresh);
    await type(fresh, '2 y');
    assert.equal(await rogueMap(fresh), map);
    await type(fresh, '<F2>');
    assert.match(await screen(fresh), /Phosphor\W+amber/);
  });
}

test('every file of a database of version 1 is in its export', async (t) => {
  const sample = JSON.parse(gunzipSync(data('stored/browser-database-1.json.gz')));
  const page = await open();
  await restoreDatabase(page, 1, sample);
  const expected = Object.entries(sample).map(([name, bytes]) => [name, Buffer.from(bytes, 'base64')]);
  assert.deepEqual(contentsOf(unzipped(t, await exported(page))), Object.fromEntries(expected));
});

test('a ZIP that a user made of the native folder is imported, also when it is dropped', async (t) => {
  const folder = temporaryFolder(t);
  nativeScreen(['adventure', '--home', path.join(folder, 'share/glasstty')], 7, 'no\nin\ntake lamp\n');
  fs.symlinkSync('elsewhere', path.join(folder, 'share/glasstty/link'));
  const page = await open();
  await drop(page, { 'glasstty.zip': zipped(folder, { 'config/glasstty/config.toml': 'crt = false', 'letter.txt': 'Dear' }) });
  await shows(page, 'is a backup of');
  await type(page, '\n');
  await shows(page, 'Imported 2 files.', '#notices');
  assert.match(await page.textContent('#notices'), /Left out.*share\/glasstty\/link, letter\.txt/);
  await type(page, '1yes\ninventory\n');
  await shows(page, 'Brass lamp');
});

test('where files differ both are kept, whichever the user chooses', async (t) => {
  const own = { 'cpm/CHAPTER1.TXT': 'own', 'cpm/SAME': 'same', 'cpm/.glasstty-undo/1/old.A': 'own', wf: 'a file' };
  const theirs = { 'cpm/chapter1.txt': 'theirs', 'cpm/SAME': 'same', 'cpm/.glasstty-undo/1/old.B': 'theirs', 'wf/NOTE': 'note' };
  const zip = zipped(temporaryFolder(t), theirs);
  for (const [keys, changed] of [
    ['<Down>\n', { 'cpm/CHAPTER1.TXT': 'theirs', 'cpm/CHAPTE-2.TXT': 'own' }],
    ['\n', { 'cpm/chapte-2.txt': 'theirs' }],
  ]) {
    const page = await open();
    await store(page, own);
    assert.match(await imported(page, zip, keys), /^Imported 2 files\. You had 1 already\.\nBoth copies are kept[^]*CP\/M runs of your own/);
    const expected = asBuffers({ ...own, ...changed, 'wf-2/NOTE': 'note' });
    assert.deepEqual(contentsOf(unzipped(t, await exported(page))), expected);
    assert.match(await imported(page, zip), /^Imported 0 files/);
  }
});

test('an import keeps the game in play beside the imported one', async () => {
  const other = await open('program=adventure');
  await type(other, 'no\nin\ntake keys\n<Ctrl-c>');
  const page = await open('program=adventure');
  await type(page, 'no\nin\ntake lamp\n');
  assert.match(await imported(page, await exported(other)), /the imported adventure\/game-1\.save is adventure\/game-2\.save/);
  await type(page, '1');
  await shows(page, 'Some adventures of yours are waiting');
});

test('a ZIP that is unsafe or damaged changes nothing, and ends nothing', async (t) => {
  const whole = zipped(temporaryFolder(t), { 'wf/A': 'a', 'xx/B': 'b' });
  const climbing = Buffer.from(whole.toString('latin1').replaceAll('xx/', '../'), 'latin1');
  const page = await open('program=adventure');
  assert.match(await refusalOf(page, climbing), /^Nothing was imported: mine\.zip has the unsafe path \.\.\//);
  assert.match(await refusalOf(page, whole.subarray(0, 60)), /^Nothing was imported: mine\.zip is damaged/);
  assert.match(await screen(page), /Welcome to Adventure/);
  await page.click('#show-files');
  await shows(page, 'none yet', '#file-list');
});
