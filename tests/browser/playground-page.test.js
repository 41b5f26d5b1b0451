/* global carom */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { near, openPlayground, quickPhone } from './playground/driver.js';
import { colorDistance, dist, frames, picture, touchscreen, useChromium } from './support/index.js';

const site = useChromium();
const still = { bounds: { width: 10, height: 10 }, balls: [{ x: 5, y: 5, radius: 2, color: '#ff0000' }] };

test('everything that the page loads is its own, and at most 400 kB gzipped', async (t) => {
  const urls = new Set();
  await openPlayground(site, t, { prepare: (page) => page.on('request', (request) => urls.add(request.url())) });
  let bytes = 0;
  for (const url of urls) {
    assert.ok(url.startsWith(site.server.url), url);
    bytes += gzipSync(await readFile(dist + url.slice(site.server.url.length)), { level: 9 }).length;
  }
  assert.ok(bytes <= 400_000, `${bytes} bytes`);
});

test('frames at 30, 60 and 144 Hz show the same even motion, and a long gap adds none', async (t) => {
  const user = await openPlayground(site, t, { viewport: { width: 240, height: 400 } });
  const runs = await user.page.evaluate(async () => {
    // From here on the test is the display.
    const waiting = [];
    const realFrame = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    await new Promise((resolve) => realFrame(() => realFrame(resolve)));
    let now = document.timeline.currentTime;
    Object.defineProperty(document.timeline, 'currentTime', { get: () => now });
    const tick = (milliseconds) => {
      now += milliseconds;
      for (const callback of waiting.splice(0)) callback(now);
      const { x, width } = document.querySelector('#labels [part~=ball]').getBoundingClientRect();
      return (x + width / 2 - carom.toClient(0, 0).x) / (carom.toClient(1, 0).x - carom.toClient(0, 0).x);
    };

    const runs = [];
    for (const rate of [30, 60, 144]) {
      await carom.load({ balls: [{ x: 2, y: 4, radius: 1.5, vx: 6, label: 'A' }] });
      carom.play();
      for (let frame = 0; frame < rate / 6; frame++) tick(1000 / rate);
      const path = Array.from({ length: rate / 3 }, () => tick(1000 / rate));
      runs.push({ rate, path, afterGap: tick(60_000) });
    }
    return runs;
  });
  for (const { rate, path, afterGap } of runs) {
    path.slice(1).forEach((x, frame) => near(x - path[frame], 6 / rate, 0.1 * (6 / rate)));
    near(afterGap, path.at(-1), 6 / 30);
  }
});

test('no frame is asked for while paused or at rest, and an edit draws again', async (t) => {
  const user = await openPlayground(site, t, { scene: still });
  const rests = () =>
    user.page.evaluate(async () => {
      const realFrame = requestAnimationFrame;
      let quiet = 0;
      window.requestAnimationFrame = (callback) => ((quiet = 0), realFrame(callback));
      for (let frame = 0; frame < 600 && quiet < 20; frame++, quiet++) await new Promise(realFrame);
      window.requestAnimationFrame = realFrame;
      return quiet >= 20;
    });
  assert.ok(await rests());
  await user.press('Play');
  assert.ok(await rests());
  await user.page.evaluate(() => carom.world.updateBall(0, { color: '#0000ff' }));
  await frames(user.page);
  assert.ok(colorDistance((await picture(user.page)).at(await user.at(5.5, 5.5)), [0, 0, 255]) < 40);
});

test('the picture and the panel come back after the WebGL context is lost', async (t) => {
  const user = await openPlayground(site, t, { scene: still });
  const play = await user.find('Play');
  const points = [await user.at(5.5, 5.5), { x: play.x + 6, y: play.y + 20 }];
  const colors = async () => points.map((await picture(user.page)).at);
  const before = await colors();
  await user.page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const next = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    await Promise.all([next('webglcontextlost'), extension.loseContext()]);
    await Promise.all([next('webglcontextrestored'), extension.restoreContext()]);
  });
  await user.settle();
  assert.deepEqual(await colors(), before);
});

for (const [missing, prepare, message] of [
  ['WebGL2', (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)), /needs WebGL2/],
  ['WebAssembly', (page) => page.addInitScript(() => delete window.WebAssembly), /needs WebAssembly/],
  ['the wasm file', (page) => page.route('**/*.wasm', (route) => route.fulfill({ status: 404 })), /playground\.wasm.*404/],
  ['the script', (page) => page.route('**/playground.js', (route) => route.fulfill({ status: 404 })), /playground\.js/],
]) {
  test(`without ${missing}, the page says so`, async (t) => {
    const page = await site.open(t, 'index.html', { ...quickPhone, prepare });
    assert.match(await page.locator('#splash.failed').innerText(), message);
  });
}

for (const attributes of ['', 'sandbox="allow-scripts"']) {
  test(`it works in an <iframe ${attributes}>, and leaves the host page alone`, async (t) => {
    const host = site.server.add(`<!doctype html><meta name="viewport" content="width=device-width"><title>Host</title>
      <body style="margin:0"><input autofocus style="display:block;box-sizing:border-box;height:50px">
      <iframe ${attributes} src="index.html" style="display:none;border:0" width="360" height="600"></iframe>`);
    // A sandboxed frame has no origin, so its host must allow any, as GitHub Pages does.
    const prepare = (page) =>
      page.route('**/playground.*', (route) =>
        route.fulfill({ path: dist + route.request().url().split('/').pop(), headers: { 'access-control-allow-origin': '*' } }),
      );
    const page = await site.open(t, host, { ...quickPhone, prepare });
    await page.evaluate(() => (document.querySelector('iframe').style.display = 'block'));
    const frame = page.frames()[1];
    await frame.evaluate((scene) => carom.load(scene), still);
    await frames(frame, 4);
    await page.keyboard.type('r n');
    assert.equal(await page.inputValue('input'), 'r n');
    assert.equal(await page.title(), 'Host');

    const { x, y } = await frame.evaluate(() => carom.toClient(5, 5));
    const finger = await touchscreen(page);
    await finger.down({ x, y: y + 50 });
    await finger.move({ x: x + 50, y: y + 50 });
    await frame.waitForFunction(() => carom.world.ball(0).x > 6);
  });
}

test('the gallery opens a scene with its line on what to try, and the address keeps it', async (t) => {
  const user = await openPlayground(site, t);
  await user.press('Scenes', 'Newton’s cradle');
  await user.reload();
  assert.equal(await user.page.innerText('h1'), 'Newton’s cradle');
  assert.match(await user.page.innerText('#description'), /One ball in/);
  assert.equal(await user.page.getByRole('link', { name: 'Lesson' }).getAttribute('href'), 'tutorial.html');
});
