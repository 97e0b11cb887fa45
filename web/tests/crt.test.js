// The page has vector code of its own for scaling and the CRT look, which must change no pixel.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { NATIVE, NOW, open } from './harness.js';
import './hooks.js';

const [WIDTH, HEIGHT] = [640, 480];

/** The pixels of an Xvfb screen that is just the picture's size. They end its file, blue first. */
function differingPixels(screenFile, rgba) {
  const bgr = fs.readFileSync(screenFile).subarray(-rgba.length);
  let count = 0;
  for (let at = 0; at < rgba.length; at += 4) {
    count += Number(rgba[at] !== bgr[at + 2] || rgba[at + 1] !== bgr[at + 1] || rgba[at + 2] !== bgr[at]);
  }
  return count;
}

test("the canvas has the pixels of the native build's window, with the CRT look", async (context) => {
  const query = `program=rogue&seed=7&now=${NOW}&scale=1&phosphor=amber&crt`;
  const page = await open(query, { reducedMotion: 'reduce' });
  const rgba = Buffer.from(await page.evaluate(([width, height]) => {
    const { data } = document.getElementById('screen').getContext('2d').getImageData(0, 0, width, height);
    return new Uint8Array(data.buffer).toBase64();
  }, [WIDTH, HEIGHT]), 'base64');
  assert.ok(rgba.some((value, at) => at % 4 === 0 && value > 128), 'an empty X screen is black too');

  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'glasstty-'));
  const children = [];
  context.after(async () => {
    for (const child of children.reverse()) {
      if (child.kill()) await once(child, 'exit');
    }
    fs.rmSync(folder, { recursive: true });
  });
  const serverOptions = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', `${WIDTH}x${HEIGHT}x24`, '-fbdir', folder];
  children.push(spawn('Xvfb', serverOptions, { stdio: ['ignore', 'pipe', 'ignore'] }));
  const [number] = await once(children[0].stdout, 'data');
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, GLASSTTY_HOME: folder };
  const options = ['--seed', '7', '--now', NOW, '--scale', '1', '--phosphor', 'amber', '--crt'];
  children.push(spawn(NATIVE, ['rogue', ...options], { env, stdio: 'ignore' }));

  // The window's cursor blinks, so only some of its pictures are the same. The limit ends a failing test.
  let fewest = Infinity;
  for (const start = Date.now(); fewest > 0 && Date.now() - start < 60_000; await setTimeout(50)) {
    fewest = Math.min(fewest, differingPixels(path.join(folder, 'Xvfb_screen0'), rgba));
  }
  assert.equal(fewest, 0);
});
