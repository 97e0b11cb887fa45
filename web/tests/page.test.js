// The page's own parts: mouse, touch, sound, looks, size and rest.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { SITE, WAYS, drop, idle, nativeScreen, newProfile, open, paste, placeOf, screen, shows, siteFiles, type } from './harness.js';
import './hooks.js';

const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

/** The sums of red, green and blue over the canvas. */
function light(page) {
  return page.evaluate(() => {
    const canvas = document.getElementById('screen');
    const sums = [0, 0, 0, 0];
    canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.forEach((value, at) => sums[at % 4] += value);
    return sums.slice(0, 3);
  });
}

test('a visit loads under 1.5 MB gzipped with JSPI, and under 2 MB without', (t) => {
  const sizeOf = (name) => gzipSync(fs.readFileSync(path.join(SITE, name))).length;
  const names = siteFiles();
  const rest = names.filter((name) => !name.endsWith('.wasm')).reduce((sum, name) => sum + sizeOf(name), 0);
  for (const module of ['glasstty.wasm', 'glasstty-asyncify.wasm']) {
    const bytes = rest + sizeOf(names.find((name) => path.basename(name) === module));
    t.diagnostic(`${bytes} bytes with ${module}`);
    assert.ok(bytes < (module === 'glasstty.wasm' ? 1_500_000 : 2_000_000));
  }
});

for (const way of WAYS) {
  test(`${way}: at a prompt nothing is scheduled but the cursor's blink`, async () => {
    for (const [reducedMotion, blinks] of [['reduce', false], ['no-preference', true]]) {
      const profile = await newProfile({ way, reducedMotion });
      await profile.addInitScript(() => {
        window.wakeUps = 0;
        for (const [owner, name] of [[window, 'setTimeout'], [window, 'setInterval'], [MessagePort.prototype, 'postMessage']]) {
          owner[name] = new Proxy(owner[name], { apply: (...call) => (window.wakeUps += 1, Reflect.apply(...call)) });
        }
      });
      const page = await open('program=adventure', { profile });
      const sample = () => page.evaluate(() => [window.wakeUps, performance.now()]);
      await page.waitForTimeout(200);
      const [before, start] = await sample();
      await page.waitForTimeout(1500);
      const [after, end] = await sample();
      // No face blinks more than ten times a second.
      assert.ok(after - before <= (blinks ? 1 + (end - start) / 100 : 0), `${after - before} wake-ups`);
    }
  });
}

test('the cursor stops blinking when the user has gone, and starts again', async () => {
  const profile = await newProfile();
  await profile.clock.install();
  const page = await open('', { profile });
  await page.evaluate(() => {
    window.pictures = 0;
    const context = document.getElementById('screen').getContext('2d');
    context.putImageData = () => window.pictures += 1;
  });
  const picturesIn = async (milliseconds) => {
    const before = await page.evaluate(() => window.pictures);
    await page.clock.runFor(milliseconds);
    return await page.evaluate(() => window.pictures) - before;
  };
  assert.ok(await picturesIn(31_000) > 0);
  assert.equal(await picturesIn(5000), 0);
  await page.mouse.move(10, 100);
  assert.ok(await picturesIn(5000) > 1);
});

test('a click chooses, and a drag selects text to copy', async () => {
  const page = await open();
  const [[left, y], [right]] = [await placeOf(page, 'Colossal'), await placeOf(page, 'e for treasure')];
  await page.mouse.move(left, y);
  await page.mouse.down();
  await page.mouse.move(right, y, { steps: 3 });
  await page.mouse.up();
  await idle(page);
  await page.context().grantPermissions(['clipboard-read']);
  await page.keyboard.press('Control+c');
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), 'Colossal Cave');
  await page.mouse.click(...await placeOf(page, 'Fetch the Amulet'));
  await shows(page, 'Hit any key');
});

test('the wheel scrolls back through Adventure, and Rogue asks before a paste', async () => {
  const page = await open('program=adventure');
  await paste(page, `no\n${'look\n'.repeat(8)}in\n`);
  await shows(page, 'well house');
  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, -2000);
  await shows(page, 'Welcome to Adventure');
  await page.click('#menu');
  await type(page, '2 ');
  await paste(page, 'Qy');
  await shows(page, 'Each key is a command here');
});

test('a dead key or an IME types only its result', async () => {
  const page = await open('program=wf&graphics=text');
  await type(page, '10');
  const session = await page.context().newCDPSession(page);
  await session.send('Input.imeSetComposition', { text: '´', selectionStart: 1, selectionEnd: 1 });
  await session.send('Input.insertText', { text: 'é' });
  await type(page, 'x');
  await shows(page, '> éx');
});

test("on a phone, a tap at a prompt brings up the keyboard, and its words and the row's keys arrive", async () => {
  const page = await open('seed=7', PHONE);
  const focused = () => page.evaluate(() => document.activeElement.id);
  assert.equal(await focused(), '');
  await page.touchscreen.tap(...await placeOf(page, 'Explore Colossal'));
  await shows(page, 'Welcome to Adventure');
  await idle(page);
  assert.equal(await focused(), '');
  await page.locator('#screen').tap();
  // As Android's keyboards do: each word is composed, and no key is named.
  const session = await page.context().newCDPSession(page);
  for (const text of ['n', 'na', 'n', 'no']) {
    await session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await shows(page, '> no');
  for (const text of ['no', '\n', 'xx']) await session.send('Input.insertText', { text });
  await page.setViewportSize({ width: 390, height: 380 });
  await page.getByText('Esc', { exact: true }).tap();
  await page.getByLabel('Up arrow').tap();
  await page.getByLabel('Left arrow').tap();
  await page.getByText('Ctrl', { exact: true }).tap();
  for (const text of ['k', 'e']) await session.send('Input.insertText', { text });
  assert.equal(await screen(page), nativeScreen([], 7, '1no\nxx<Esc><Up><Left><Ctrl-k>e'));
  assert.equal(await focused(), 'keyboard');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

test("the terminal's bell sounds, unless the sound is off", async () => {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    window.peaks = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      window.peaks.push(this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b)));
      start.call(this);
    };
  });
  for (const [query, expected] of [['', [5000 / 32768]], ['&sound=off', []]]) {
    const page = await open(`program=adventure${query}`, { profile });
    await type(page, 'a<Right>');
    assert.deepEqual(await page.evaluate(() => window.peaks), expected);
  }
});

test('the phosphor and the CRT look change the canvas', async () => {
  const seen = [];
  for (const query of ['phosphor=green', 'phosphor=amber', 'phosphor=amber&crt']) {
    seen.push(await light(await open(`program=adventure&${query}`, { reducedMotion: 'reduce' })));
  }
  const [green, amber, crt] = seen;
  assert.ok(green[1] > 2 * green[0] && amber[0] > amber[1] && amber[1] > amber[2], String(seen));
  assert.ok(crt[0] > crt[2] && crt[0] !== amber[0], String(seen));
});

test('F11 and Set-Up agree about the full screen', async () => {
  const page = await open();
  await type(page, '<F11>');
  await page.waitForFunction(() => document.fullscreenElement && document.getElementById('screen').height === innerHeight);
  await page.keyboard.press('F2');
  assert.match(await screen(page), /Full screen\W+on/);
  await type(page, 'jjjjl');
  await page.waitForFunction(() => !document.fullscreenElement);
});

test('of several CP/M programs, each is listed, and one is run from Files with its arguments', async () => {
  // Prints the command tail, which ends in the user's own dollar sign.
  const echo = Buffer.from('1181000e09c30500', 'hex');
  const page = await open();
  await drop(page, { 'echo.com': echo, 'other.com': echo });
  await shows(page, 'Which of these files?');
  page.on('dialog', (dialog) => dialog.accept('one  two$'));
  await page.click('#show-files');
  await page.getByLabel('Open cpm/ECHO.COM').click();
  await shows(page, 'ONE TWO');
});

test('a screen reader is given the new lines only', async () => {
  const page = await open('program=adventure');
  await type(page, 'no\nin');
  assert.match(await page.textContent('#new-lines'), /^The road gives up here/);
  await type(page, '\n');
  assert.match(await page.textContent('#new-lines'), /^This is a well house/);
  await type(page, 'take lamp\ntake keys\n');
  assert.match(await page.textContent('#new-lines'), /^OK\./);
});
