// Prints the figures of docs/browser.md that are times.

import { WAYS, closeTabs, open, startBrowser, stopBrowser, type } from './harness.js';

const VIEWPORT = { width: 1280, height: 1000 };
const IDLE_SECONDS = 10;
/** What is left of the time for which the cursor blinks, after the first sample. */
const BLINKING_SECONDS = 20;
const KEYS = 40;

const browser = await startBrowser();
const session = await browser.newBrowserCDPSession();

/** Seconds of processor time that all of Chromium's processes have used. */
async function processorTime() {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return processInfo.reduce((sum, process) => sum + process.cpuTime, 0);
}

/** The percentage of a core that Chromium uses while the page is left alone. */
async function processorShare(page) {
  const before = await processorTime();
  await page.waitForTimeout(IDLE_SECONDS * 1000);
  return (await processorTime() - before) / IDLE_SECONDS * 100;
}

/** The median milliseconds from each of these keys until the program has drawn and waits again. */
function keyTime(page, keys) {
  return page.evaluate(async ([keys, count]) => {
    const times = [];
    for (let number = 0; number < count; number += 1) {
      const start = performance.now();
      dispatchEvent(new KeyboardEvent('keydown', { key: keys[number % keys.length] }));
      await new Promise((resolve) => {
        const mirror = document.getElementById('screen-text');
        new MutationObserver(() => mirror.ariaBusy === 'false' && resolve()).observe(mirror, { attributes: true });
      });
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[count / 2];
  }, [keys, KEYS]);
}

for (const way of WAYS) {
  for (const look of ['crt=off', 'crt=on']) {
    const rogue = await open(`program=rogue&seed=7&${look}`, { way, viewport: VIEWPORT });
    await type(rogue, ' ');
    const move = await keyTime(rogue, ['j', 'k']);
    await rogue.close();
    const menu = await open(look, { way, viewport: VIEWPORT });
    const page = await keyTime(menu, ['o', 'Escape']);
    await menu.waitForTimeout(3000);
    const blinking = await processorShare(menu);
    await menu.waitForTimeout(BLINKING_SECONDS * 1000);
    const deserted = await processorShare(menu);
    console.log(`${way}, ${look}: a move in Rogue ${move.toFixed(1)} ms, a page of the menu ${page.toFixed(1)} ms;`,
      `idle ${blinking.toFixed(1)}% of a core, then ${deserted.toFixed(1)}%`);
    await closeTabs();
  }
}
await stopBrowser();
