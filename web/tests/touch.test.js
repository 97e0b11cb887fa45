// A phone: everything by taps on real buttons, and a layout that keeps still.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NOTE_TAKER } from './cpm-programs.js';
import { data, downloaded, drop, idle, open, placeOf, runCpm, screen, shows } from './harness.js';
import './hooks.js';

const UPRIGHT = { width: 390, height: 720 };
const SIDEWAYS = { width: 720, height: 390 };
/** A little over the time in which a second tap in one place is part of a double tap. */
const DOUBLE_TAP_MILLISECONDS = 550;
/** In this dungeon, the first room has a potion and the stairs. */
const ROGUE = 'program=rogue&seed=23';

function openOnPhone(query, viewport = UPRIGHT) {
  return open(query, { viewport, isMobile: true, hasTouch: true, reducedMotion: 'reduce' });
}

function button(page, name) {
  return page.locator('#side').getByRole('button', { name, exact: true });
}

function enabledLabels(page) {
  return page.locator('#buttons button:enabled').allTextContents();
}

function focused(page) {
  return page.evaluate(() => document.activeElement.id);
}

const lastTaps = new WeakMap();

/** Taps each of these buttons, which must be large enough, as a person who never double-taps. */
async function tap(page, ...names) {
  for (const name of names) {
    await idle(page);
    await button(page, name).scrollIntoViewIfNeeded();
    const { x, y, width, height } = await button(page, name).boundingBox();
    assert.ok(width >= 44 && height >= 44, `${name} is ${width}x${height}`);
    const [place, last] = [[x + width / 2, y + height / 2], lastTaps.get(page)];
    if (last?.every((at, axis) => Math.abs(at - place[axis]) < 30)) await page.waitForTimeout(DOUBLE_TAP_MILLISECONDS);
    lastTaps.set(page, place);
    await page.touchscreen.tap(...place);
  }
  await idle(page);
}

/** Walks Rogue's player across a room to a symbol. */
async function walkTo(page, symbol) {
  const find = (rows, wanted) => rows.flatMap((text, row) => (text.includes(wanted) ? [text.indexOf(wanted), row] : []));
  const map = async () => (await screen(page)).split('\n').slice(0, 22);
  const [goalColumn, goalRow] = find(await map(), symbol);
  for (let steps = 0; steps < 20; steps += 1) {
    const [column, row] = find(await map(), '@');
    const way = [['up', '', 'down'][1 + Math.sign(goalRow - row)], ['left', '', 'right'][1 + Math.sign(goalColumn - column)]];
    if (!way.some(Boolean)) return;
    await tap(page, way.join(' ').trim().replace(/./, (first) => first.toUpperCase()));
  }
  assert.fail(`never reached ${symbol}`);
}

test('MASTER is won by taps', async () => {
  const page = await openOnPhone('program=master&seed=3');
  const colours = { B: 'Black', L: 'Blue', G: 'Green', R: 'Red', Y: 'Yellow' };
  while (!(await screen(page)).includes('Another game?')) {
    await tap(page, 'Hint');
    await tap(page, ...[.../Try (\w{4})/.exec(await screen(page))[1]].map((letter) => colours[letter]), 'Guess');
  }
  assert.match(await screen(page), /You win/);
  assert.deepEqual(await enabledLabels(page), ['Yes', 'No']);
  assert.equal(await focused(page), '');
});

test('a round of WF is played by taps', async () => {
  // This seed's first puzzle has six different letters, and its first three spins give points.
  const page = await openOnPhone('program=wf&seed=72');
  await tap(page, '1', '0', 'Enter', 'Spin', 'H', 'Spin');
  assert.ok(await button(page, 'H').isDisabled());
  await tap(page, 'L', 'Spin', 'P', ...[...'AOU'].flatMap((vowel) => ['Buy a vowel', vowel]));
  assert.match(await screen(page), /solves it/);
  await tap(page, 'Continue');
  assert.match(await screen(page), /Round 2 of/);
});

test('Rogue quaffs a potion and goes down a level by taps, and is resumed by a tap', async () => {
  const page = await openOnPhone(ROGUE);
  await page.locator('#screen').tap();
  await walkTo(page, '!');
  await tap(page, 'Quaff');
  const [potion, ...others] = await enabledLabels(page);
  assert.match(potion, /^a\) .*potion/);
  assert.deepEqual(others, ['Cancel']);
  await tap(page, potion);
  await tap(page, 'Continue');
  assert.match(await screen(page), /call it:/);
  await tap(page, 'Cancel', 'Quaff');
  assert.match(await screen(page), /There is no potion/);
  await walkTo(page, '%');
  await tap(page, 'Stairs down');
  assert.match(await screen(page), /Level: 2/);
  await page.reload();
  await tap(page, 'Continue', 'Resume');
  assert.match(await screen(page), /Level: 2/);
  assert.equal(await focused(page), '');
});

test("Adventure's lamp is brought out of the building by taps", async () => {
  const page = await openOnPhone('program=adventure&seed=7');
  await tap(page, 'No', 'In', 'Take…', 'Take lamp', 'Out', 'Inventory');
  assert.match((await screen(page)).split('> out').at(-1), /road[^]*> inventory[^]*(lamp|lantern)/i);
  await tap(page, 'North', 'Look', 'Look', 'Look', 'Scroll back');
  assert.match(await screen(page), /rows? back/);
  await tap(page, 'Return', 'Drop…');
  assert.deepEqual(await enabledLabels(page), ['Drop lamp', 'Cancel']);
  assert.equal(await focused(page), '');
});

test('a DOOM save is patched by taps, and the keyboard is up only while text is wanted', async () => {
  const page = await openOnPhone('');
  await drop(page, { 'doomsav0.dsg': data('doom/dos-1.5-start.dsg') });
  await tap(page, 'Edit', 'Type…');
  assert.equal(await focused(page), 'keyboard');
  await page.keyboard.insertText('777');
  await tap(page, 'Enter', 'Finish');
  assert.equal(await focused(page), '');
  const [, patched] = await downloaded(page, () => tap(page, 'Yes'));
  assert.ok(patched.includes(Buffer.from([777 % 256, 777 >> 8, 0, 0])));
});

test('Set-Up is worked by taps', async () => {
  const page = await openOnPhone('program=master');
  await tap(page, 'Set-Up', 'Sound: on', 'Save');
  await tap(page, 'Sound: off', 'Previous value');
  assert.match(await screen(page), /Sound\W+off/);
  await tap(page, 'Close Set-Up', 'Red');
});

test('a CP/M program gets the keys and the keyboard', async () => {
  const page = await openOnPhone('');
  await runCpm(page, { 'note.com': NOTE_TAKER });
  await tap(page, 'Y', 'Space', '>', 'Type…');
  await page.keyboard.insertText('x');
  await shows(page, 'Ay >x');
  await page.keyboard.insertText('.');
  await shows(page, 'NOTE.COM has ended', '#notices');
  await tap(page, 'Continue');
  await shows(page, 'Colossal Cave');
});

for (const viewport of [UPRIGHT, SIDEWAYS]) {
  test(`at ${viewport.width}x${viewport.height}, all of Rogue's buttons are in view and keep their places`, async () => {
    const page = await openOnPhone(ROGUE, viewport);
    // The first tap also takes away the line that says what the page is.
    await tap(page, 'Continue');
    const picture = await page.locator('#screen').boundingBox();
    assert.ok(Math.min(picture.width, picture.height * 4 / 3) >= 390, JSON.stringify(picture));
    for (const each of await page.locator('#side').getByRole('button').all()) {
      const { x, y, width, height } = await each.boundingBox();
      const fits = x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height;
      assert.ok(fits && width >= 44 && height >= 44, `${await each.textContent()}: ${[x, y, width, height]}`);
    }
    const left = await button(page, 'Left').boundingBox();
    for (const next of [['Throw'], ['Cancel', 'Run…']]) {
      await tap(page, ...next);
      assert.deepEqual(await button(page, 'Left').boundingBox(), left);
    }
    assert.deepEqual(await page.locator('#screen').boundingBox(), picture);
  });
}

/** The part of the canvas that is in view, as columns and rows of a screen of 80 by 24. */
function cellsInView(page) {
  return page.evaluate(() => {
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = document.getElementById('viewport');
    return {
      width: scrollWidth,
      columns: [scrollLeft, scrollLeft + clientWidth].map((x) => x * 80 / scrollWidth),
      rows: [scrollTop, scrollTop + clientHeight].map((y) => y * 24 / scrollHeight),
    };
  });
}

test('the enlarged picture follows the cursor', async () => {
  const page = await openOnPhone(ROGUE);
  await tap(page, 'Zoom', 'Continue');
  const atPlayer = await cellsInView(page);
  assert.ok(atPlayer.width === 780 && atPlayer.columns[1] > 70 && atPlayer.rows[1] < 22, JSON.stringify(atPlayer));
  await tap(page, 'Wield');
  const atPrompt = await cellsInView(page);
  assert.ok(atPrompt.columns[0] < 40 && atPrompt.rows[1] > 23, JSON.stringify(atPrompt));
});

test("sideways under a phone's keyboard, the picture keeps its size and shows the line", async () => {
  const page = await openOnPhone('program=adventure', SIDEWAYS);
  await tap(page, 'No', 'In', 'Look', 'Out', 'Look', 'In', 'Look', 'Type…');
  await page.setViewportSize({ width: 720, height: 170 });
  await button(page, 'Esc').waitFor();
  await page.keyboard.insertText('xyzzy');
  await shows(page, '> xyzzy');
  await idle(page);
  const { width, rows } = await cellsInView(page);
  assert.ok(width >= 640 && rows[1] - rows[0] < 12 && rows[1] > 23, `${width} ${rows}`);
  await page.setViewportSize(SIDEWAYS);
  await button(page, 'North').waitFor();
});

test('full screen keeps the buttons, and one of them leaves it', async () => {
  const page = await openOnPhone('program=master');
  await tap(page, 'Full screen');
  await page.waitForFunction(() => document.fullscreenElement);
  await tap(page, 'Red', 'Full screen');
  await page.waitForFunction(() => !document.fullscreenElement);
});

test('a double click on Pass passes one player, and on the menu it places no peg', async () => {
  const page = await open('program=wf&graphics=text&seed=1');
  for (const name of ['3', '0', 'Enter', 'Enter', 'Enter']) await button(page, name).press('Enter').then(() => idle(page));
  for (const [action, next] of [
    [async () => page.mouse.dblclick(...await placeOf(page, '(P)ass'), { delay: 40 }), 2],
    [() => button(page, 'Pass').dblclick({ delay: 40 }), 3],
  ]) {
    await action();
    assert.match(await screen(page), new RegExp(`Player ${next}, your move`));
  }

  const [single, double] = [await open('seed=1'), await open('seed=1')];
  await button(single, /MASTER/).click();
  await button(double, /MASTER/).dblclick({ delay: 40 });
  await shows(double, 'hidden pegs');
  assert.equal(await screen(double), await screen(single));
});

test('a click that slips is still a click', async () => {
  const page = await open('program=master');
  const [x, y] = await placeOf(page, 'hint');
  const cell = (await placeOf(page, 'int'))[0] - x;
  await page.mouse.move(x + cell / 2 - 1, y);
  await page.mouse.down();
  await page.mouse.move(x + cell / 2 + 2, y);
  await page.mouse.up();
  await shows(page, 'goals still fit');
});
