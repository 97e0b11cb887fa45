// Serves the built site on loopback, and drives it in Chromium beside the native build.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';

const ROOT = path.resolve(import.meta.dirname, '../..');
export const SITE = path.join(ROOT, 'target/web');
export const NATIVE = process.env.GLASSTTY ?? path.join(ROOT, 'target/debug/glasstty');
export const NOW = '2026-12-25T10:33:00';
export const WAYS = ['jspi', 'asyncify'];
/** Loopback under a name that the browser does not trust, as on a plain HTTP host. */
export const INSECURE_HOST = 'glasstty.test';
const FOLDER = '/any/folder/';
/** The types that every static host knows. */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const KEY_NAMES = { '\n': 'Enter', Esc: 'Escape', Up: 'ArrowUp', Down: 'ArrowDown', Left: 'ArrowLeft', Right: 'ArrowRight' };

let browser;
let server;
let faults = [];
let site = SITE;
let port = 0;
/** The name of each file that the server has sent. */
export const served = [];

/** The paths of a built site's files. */
export function siteFiles(folder = SITE) {
  return fs.readdirSync(folder, { recursive: true }).filter((name) => path.extname(name));
}

/** Serves this folder from now on, at the same address as before. */
export async function serve(folder) {
  site = folder;
  if (!server.listening) await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));
  port = server.address().port;
}

export function stopServer() {
  return new Promise((resolve) => server.close(resolve).closeAllConnections());
}

export async function startBrowser() {
  server = http.createServer((request, response) => {
    const name = new URL(request.url, 'http://host').pathname.replace(FOLDER, '') || 'index.html';
    if (!siteFiles(site).includes(name)) return response.writeHead(404).end();
    served.push(name);
    response.writeHead(200, { 'content-type': TYPES[path.extname(name)] ?? 'application/octet-stream' });
    response.end(fs.readFileSync(path.join(site, name)));
  });
  await serve(SITE);
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync),
    args: ['--disable-gpu', '--disable-quic', '--no-proxy-server', `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`],
  });
  return browser;
}

export async function closeTabs() {
  await Promise.all(browser.contexts().map((context) => context.close()));
  const found = faults;
  faults = [];
  assert.deepEqual(found, [], 'no script error, failed request or request to another site');
}

export async function stopBrowser() {
  await browser.close();
  server.close();
}

/** A browser profile with nothing stored. It keeps no copy of the site unless a test allows service workers. */
export async function newProfile({ way = 'jspi', ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1000, height: 640 }, serviceWorkers: 'block', ...options });
  // Only there to end a failing test.
  context.setDefaultTimeout(60_000);
  if (way === 'asyncify') await context.addInitScript(() => delete WebAssembly.Suspending);
  context.on('weberror', (error) => faults.push(String(error.error())));
  context.on('response', (response) => response.ok() || faults.push(response.url()));
  context.on('request', (request) => {
    const url = new URL(request.url());
    const module = way === 'jspi' ? 'glasstty.wasm' : 'glasstty-asyncify.wasm';
    const isOurs = url.port === String(port) && url.pathname.startsWith(FOLDER);
    const isOtherModule = url.pathname.endsWith('.wasm') && !url.pathname.endsWith(`/${module}`);
    if (url.protocol !== 'blob:' && (!isOurs || isOtherModule)) faults.push(url.href);
  });
  return context;
}

export function address(query = '', host = '127.0.0.1') {
  return `http://${host}:${port}${FOLDER}?${query}`;
}

/** Opens a tab, and waits until its program wants a key. */
export async function open(query = '', { profile, host, ...options } = {}) {
  const page = await (profile ?? await newProfile(options)).newPage();
  await page.goto(address(query, host));
  await idle(page);
  return page;
}

export async function idle(page) {
  await page.waitForFunction(() => document.getElementById('screen-text').ariaBusy === 'false');
}

export async function reload(page) {
  await page.reload();
  await idle(page);
}

/** Does not wait for the reload, which the user may be about to refuse. */
export function tryToReload(page) {
  return page.evaluate(() => void setTimeout(() => location.reload()));
}

export async function screen(page) {
  await idle(page);
  return page.textContent('#screen-text');
}

export async function shows(page, text, selector = '#screen-text') {
  const has = ([selector, text]) => document.querySelector(selector).textContent.includes(text);
  await page.waitForFunction(has, [selector, text]).catch(async () => {
    assert.fail(`no ${text} in ${selector}:\n${await page.textContent(selector)}`);
  });
}

/** Types a key script, each key when the program waits for one, as the native build does. */
export async function type(page, script) {
  for (const [whole, name] of script.matchAll(/<([^>]+)>|[^]/g)) {
    await idle(page);
    const parts = name ? name.replace('Ctrl', 'Control').split('-') : [whole];
    await page.keyboard.press(parts.map((part) => KEY_NAMES[part] ?? part).join('+'));
  }
  await idle(page);
}

/** Drops files, given as { name: bytes }. */
export async function drop(page, files) {
  const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]);
  await page.evaluate((encoded) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of encoded) dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
    document.getElementById('screen').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, encoded);
}

/** Drops files, of which one is a CP/M program that starts by printing `A`. */
export async function runCpm(page, files) {
  await drop(page, files);
  await page.waitForFunction(() => document.getElementById('screen-text').textContent.trim() === 'A');
}

/** Gives this answer to the question that `action` must bring up, and returns the question. */
export async function answer(page, accepts, action) {
  const question = page.waitForEvent('dialog').then(async (dialog) => {
    await (accepts ? dialog.accept() : dialog.dismiss());
    return dialog.type() === 'beforeunload' ? 'Leave?' : dialog.message();
  });
  return (await Promise.all([question, action()]))[0];
}

/** Downloads a file from Files, and gives its name and its bytes. */
export async function fromFiles(page, name) {
  await page.click('#show-files');
  const file = await downloaded(page, () => page.getByLabel(`Download ${name}`).click());
  await page.locator('#files').getByText('Close').click();
  return file;
}

/** The first 21 rows of Rogue's screen. */
export async function rogueMap(page) {
  return (await screen(page)).split('\n').slice(0, 21).join('\n');
}

/** Writes files straight into the page's database. False if there is no room. */
export function store(page, files) {
  return page.evaluate((files) => new Promise((resolve) => {
    indexedDB.open('glasstty').onsuccess = ({ target }) => {
      const transaction = target.result.transaction('files', 'readwrite');
      for (const [name, bytes] of files) transaction.objectStore('files').put(new Uint8Array(bytes), name);
      target.result.close();
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    };
  }), Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]));
}

/** Replaces the database with one of this version, as a release left it, and reloads. */
export async function restoreDatabase(page, version, files, patches = []) {
  const home = page.url();
  await page.goto(new URL('icon.svg', home).href);
  await page.evaluate(([version, files, patches]) => new Promise((resolve) => {
    const revive = (value) => JSON.parse(JSON.stringify(value), (key, part) => (key === 'bytes' ? Uint8Array.fromBase64(part) : part));
    indexedDB.deleteDatabase('glasstty');
    const request = indexedDB.open('glasstty', version);
    request.onupgradeneeded = () => {
      const stored = request.result.createObjectStore('files');
      for (const [name, bytes] of files) stored.put(Uint8Array.fromBase64(bytes), name);
      const apart = version > 1 && request.result.createObjectStore('patches');
      for (const [key, value] of patches) apart.put(revive(value), key);
    };
    request.onsuccess = () => resolve(request.result.close());
  }), [version, Object.entries(files), patches]);
  await page.goto(home);
  await idle(page);
}

export async function paste(page, text) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press('Control+v');
}

/** The name and the bytes of the download that `action` starts. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return [download.suggestedFilename(), fs.readFileSync(await download.path())];
}

/** Where a label of an 80x25 DOS screen is on the page. */
export async function placeOf(page, label) {
  const lines = (await screen(page)).split('\n');
  const row = lines.findIndex((line) => line.includes(label));
  assert.ok(row >= 0, `no ${label} in\n${lines.join('\n')}`);
  const box = await page.locator('#screen').boundingBox();
  const width = Math.min(box.width, box.height * 4 / 3);
  const height = width * 3 / 4;
  return [
    box.x + (box.width - width) / 2 + (lines[row].indexOf(label) + 0.5) * width / 80,
    box.y + (box.height - height) / 2 + (row + 0.5) * height / 25,
  ];
}

export function data(name) {
  return fs.readFileSync(path.join(ROOT, 'tests/data', name));
}

/** Runs the native build in an empty folder with these files. Gives its output, or the file named. */
export function native(args, files = {}, result = undefined) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'glasstty-'));
  try {
    for (const [name, bytes] of Object.entries(files)) fs.writeFileSync(path.join(cwd, name), bytes);
    const env = { ...process.env, GLASSTTY_HOME: 'home' };
    const output = execFileSync(NATIVE, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
    return result ? fs.readFileSync(path.join(cwd, result)) : output;
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

/** The options for a headless run of the script in the file `keys`. */
export function headless(seed) {
  return ['--headless', '--seed', String(seed), '--now', NOW, '--keys', 'keys'];
}

export function nativeScreen(args, seed, keys, files = {}) {
  return native([...args, ...headless(seed), '--dump-text', '-'], { keys, ...files });
}
