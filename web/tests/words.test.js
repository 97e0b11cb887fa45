// What the page says: what it is, and remedies that need no command line.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { SITE, address, idle, native, open, reload, screen, shows, siteFiles, store, type } from './harness.js';
import './hooks.js';

test('no text in the module or the page names a command or an option', () => {
  const completions = native(['completions', 'fish']);
  const namesAfter = (pattern) => [...new Set(Array.from(completions.matchAll(pattern), (match) => match[1]))];
  const [options, commands] = [namesAfter(/ -l ([\w-]+)/g), namesAfter(/needs_command"(?: -f)? -a "([\w-]+)"/g)];
  assert.ok(options.includes('emulate') && commands.includes('rogue'));
  // A module's texts follow each other with no gap. The first line of a save is `glasstty rogue-save`.
  const naming = new RegExp(`--(${options.join('|')})|glasstty (${commands.join('|')})(?!-)|GLASSTTY_|ulimit`, 'g');
  for (const name of siteFiles().filter((name) => /\.(wasm|js|html)$/.test(name))) {
    // The data that is compiled in has comments, which nothing shows.
    const text = fs.readFileSync(path.join(SITE, name), 'latin1').replace(/# [ -~]{0,120}\n/g, '\n');
    const found = Array.from(text.matchAll(naming), ({ index }) => text.slice(Math.max(0, index - 50), index + 40));
    assert.deepEqual(found, [], `in ${name}; wrap such words in remedy!`);
  }
});

test('a first visit says what this is, and a later one does not', async () => {
  const page = await open();
  assert.ok(await page.isVisible('#about'));
  await type(page, '2 l<Ctrl-c>');
  assert.ok(await page.isHidden('#about'));
  assert.match(await screen(page), /Start Rogue again/);
  await reload(page);
  assert.ok(await page.isHidden('#about'));
});

test('a mistake in the address gives the menu, and says why', async () => {
  const page = await open();
  for (const [query, reason] of [
    ['phosphor=blue', "`phosphor` takes one of 'green'"],
    ['program=rogue&emulate=vt101', 'there is no terminal named `vt101`'],
    ['face=nobody', '`face` takes `pc` or a terminal'],
    ['program=wf&now=noon', 'noon'],
    ['program=zork', 'there is no program `zork`'],
    ['seed=<b>x', '`<b>x` is no seed'],
  ]) {
    await page.goto(address(query));
    assert.match(await screen(page), /A number or Enter starts/, query);
    await shows(page, 'the address has a mistake', '#notices');
    await shows(page, reason, '#notices');
  }
  await type(page, '2');
  await shows(page, 'Hit any key');
});

test('stored settings that cannot be used are named and left as they are, and play goes on', async () => {
  const page = await open();
  await store(page, { 'config.toml': 'version = 2' });
  await page.goto(address('program=adventure'));
  await idle(page);
  await shows(page, 'config.toml, line 1: these settings are for a newer glasstty', '#notices');
  await shows(page, 'Welcome to Adventure');
  await type(page, '<F2>ls');
  await shows(page, 'Not saved');
});

test('D-Day starts at its menu, and says how to bring a save', async () => {
  assert.match(await screen(await open('program=dday')), /Main-Menu[^]*choose it with Open/);
});

test("the menu's options outlast the Menu button, and once saved a reload", async () => {
  const page = await open();
  await type(page, 'ojl');
  await page.click('#menu');
  await type(page, 'm?');
  await shows(page, '1296 goals');
  await page.click('#menu');
  await type(page, 'os');
  await page.goto(address('program=master'));
  await type(page, '?');
  await shows(page, '1296 goals');
});

test("Set-Up over WF's graphics is in the screen's text", async () => {
  const page = await open('program=wf');
  const before = await screen(page);
  await type(page, '<F2>');
  assert.match(await screen(page), /SET-UP/);
  await type(page, '<Esc>');
  assert.equal(await screen(page), before);
});
