// How figures draw, and what they cost the page that holds them.
/* global figure, asked, contexts, memories, runFrame */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { adopt, article, ballReaches, markup, openArticle, pair, spacer, toClient } from './support/figures.js';
import { colorDistance, desktop, frames, phone, picture, touchscreen, useChromium } from './support/index.js';

const site = useChromium();
const isRed = ([red, green, blue]) => red > 200 && green < 90 && blue < 90;
const moving = { balls: [{ x: 2, y: 4.5, radius: 1, vx: 3, color: '#ff0000' }] };

/** Lets the page's tests see its WebGL contexts, its wasm memories and the frames that it asks for. */
const spied = {
  ...desktop,
  prepare: (page) =>
    page.addInitScript(() => {
      Object.assign(globalThis, { asked: 0, contexts: new Set(), memories: [] });
      const after = (owner, name, note) => {
        const original = owner[name];
        owner[name] = function (...values) {
          const result = original.apply(this, values);
          note(result, ...values);
          return result;
        };
      };
      const frame = requestAnimationFrame;
      /** How many frames others ask for in the next ten. */
      globalThis.askedSoon = async () => {
        const before = asked;
        for (let i = 0; i < 10; i++) await new Promise(frame);
        return asked - before;
      };
      after(globalThis, 'requestAnimationFrame', () => globalThis.asked++);
      after(HTMLCanvasElement.prototype, 'getContext', (context, type) => type === 'webgl2' && contexts.add(context));
      const noteMemory = async (result) => {
        const made = await result;
        memories.push(...Object.values((made.instance ?? made).exports).filter((e) => e instanceof WebAssembly.Memory));
      };
      after(WebAssembly, 'instantiate', noteMemory);
      after(WebAssembly, 'instantiateStreaming', noteMemory);
    }),
};

/** The red ball of `pair` is round, where `toClient` says, and its edge is sharp in device pixels. */
async function assertSharpAndRound(page) {
  await frames(page, 3);
  const [centre, rim, shot] = [await toClient(page, 4, 4.5), await toClient(page, 5, 4.5), await picture(page)];
  const radius = (rim.x - centre.x) * shot.ratio;
  for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 4) {
    const at = (r) =>
      shot.device(centre.x * shot.ratio + r * Math.cos(angle), centre.y * shot.ratio + r * Math.sin(angle));
    const [, greenInside] = at(radius - 2.5);
    const [, greenOutside] = at(radius + 2.5);
    assert.ok(greenInside < 90 && greenOutside > 200, `at ${angle}: ${greenInside} inside, ${greenOutside} outside`);
  }
  const { pixels, width } = await page.evaluate(() => {
    const canvas = figure.shadowRoot.querySelector('canvas');
    return { pixels: canvas.width, width: canvas.getBoundingClientRect().width * devicePixelRatio };
  });
  assert.ok(Math.abs(pixels - width) <= 1, `${pixels} pixels across ${width}`);
}

async function assertPicks(page) {
  const finger = await touchscreen(page);
  await finger.down(await toClient(page, 12, 4.5));
  await finger.move(await toClient(page, 11, 6), 0, 3);
  await ballReaches(page, 1, 11, 6);
  await finger.cancel();
}

for (const deviceScaleFactor of [1, 2, 2.625, 3]) {
  test(`sharp, round and true to the finger at pixel ratio ${deviceScaleFactor}`, async (t) => {
    const page = await openArticle(site, t, markup(), { ...phone, deviceScaleFactor });
    await assertSharpAndRound(page);
    await assertPicks(page);
  });
}

test('and after turning the phone, hiding, resizing and zooming', async (t) => {
  const page = await openArticle(site, t, markup(), phone);
  await page.setViewportSize({ width: 844, height: 390 });
  await assertSharpAndRound(page);
  const restyle = (css) => page.evaluate((text) => (figure.style.cssText = text), css);
  await restyle('display: none');
  await frames(page);
  await restyle('width: 301.5px');
  await assertSharpAndRound(page);
  await restyle('width: 250px; zoom: 1.5');
  await assertSharpAndRound(page);
  await restyle('width: 200px; scale: 2; transform-origin: 0 0');
  await assertSharpAndRound(page);
  await assertPicks(page);
});

test('the same smooth motion at 30, 60 and 144 Hz, and no burst after a gap', async (t) => {
  const page = await openArticle(site, t, markup(moving));
  const runs = await page.evaluate(async () => {
    const waiting = [];
    let now = performance.now();
    while (figure.sandbox.needsFrame) await new Promise(requestAnimationFrame);
    globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
    globalThis.runFrame = async (milliseconds) => {
      await Promise.resolve();
      now += milliseconds;
      for (const callback of waiting.splice(0)) callback(now);
    };
    figure.world.updateBall(0, { label: 'A' });
    const results = [];
    for (const rate of [30, 60, 144]) {
      figure.play();
      const start = figure.world.time;
      const drawn = [];
      for (let i = 0; i <= rate / 2; i++) {
        await runFrame(1000 / rate);
        drawn.push(figure.shadowRoot.querySelector('[part~=ball]').getBoundingClientRect().x);
      }
      const seconds = figure.world.time - start;
      await runFrame(60_000);
      const metre = figure.toClient(1, 0).x - figure.toClient(0, 0).x;
      const speeds = drawn.slice(5).map((x, i) => ((x - drawn[i + 4]) / metre) * rate);
      results.push({ seconds, speeds, gap: figure.world.time - start - seconds });
    }
    return results;
  });
  for (const { seconds, speeds, gap } of runs) {
    assert.ok(Math.abs(seconds - 0.5) < 2.01 / 60, `${seconds} s in half a second`);
    assert.ok(
      speeds.every((speed) => Math.abs(speed - 3) < 0.1),
      `drawn at ${speeds} m/s`,
    );
    assert.ok(gap < 1.01 / 60, `${gap} s in the gap`);
  }
});

test('thirty figures and one in a shadow root start when near, and share one instance and context', async (t) => {
  const body = markup().repeat(30) + `<div id="host"><template shadowrootmode="open">${markup()}</template></div>`;
  const page = await openArticle(site, t, body, spied);
  const figures = await page.locator('carom-figure').all();
  assert.equal(figures.length, 31);
  assert.equal(await figures[20].evaluate((element) => element.world), undefined);
  for (const [index, each] of [...figures.entries(), [0, figures[0]]]) {
    await each.evaluate(async (element) => {
      element.scrollIntoView();
      while (!element.world) await new Promise(requestAnimationFrame);
    });
    const pixel = await each.evaluate((element) => {
      const canvas = element.shadowRoot.querySelector('canvas');
      const [at, box] = [element.toClient(4, 4.5), canvas.getBoundingClientRect()];
      return [...canvas.getContext('2d').getImageData(at.x - box.x, at.y - box.y, 1, 1).data];
    });
    assert.ok(isRed(pixel), `figure ${index} shows ${pixel}`);
  }
  assert.deepEqual(await page.evaluate(() => [contexts.size, memories.length]), [1, 1]);
});

test('memory comes back from 200 figures added and removed', async (t) => {
  const page = await openArticle(site, t, markup(), spied);
  const sizes = await page.evaluate(async () => {
    globalThis.gone = [];
    const bytes = [];
    for (let i = 0; i < 200; i++) {
      const added = document.body.appendChild(document.createElement('carom-figure'));
      added.style.width = '100px';
      await added.load({ fill: [{ count: 1000, radius: 0.05 }] });
      added.remove();
      globalThis.gone.push(new WeakRef(added));
      bytes.push(memories[0].buffer.byteLength);
    }
    return bytes;
  });
  assert.equal(sizes.at(-1), sizes[10]);
  await frames(page);
  await page.requestGC();
  assert.ok((await page.evaluate(() => globalThis.gone.filter((figure) => figure.deref()).length)) < 5);
});

test('no frames are asked for when paused, off screen or at rest', async (t) => {
  const page = await openArticle(site, t, markup(moving, 'controls="play timeline" show="energy"') + spacer, spied);
  const quiet = () =>
    page.evaluate(async () => {
      for (let tries = 0; tries < 100; tries++) if ((await globalThis.askedSoon()) === 0) return true;
      return false;
    });
  assert.ok(await quiet(), 'paused');
  await page.evaluate(() => figure.play());
  assert.ok((await page.evaluate(() => globalThis.askedSoon())) >= 8);
  await page.evaluate(() => scrollTo(0, 2000));
  assert.ok(await quiet(), 'off screen');
  const time = await page.evaluate(() => (scrollTo(0, 0), figure.world.time));
  await page.waitForFunction((before) => figure.world.time > before, time);
  await page.evaluate((scene) => figure.load(scene), pair);
  assert.ok(await quiet(), 'at rest');
  assert.equal(await page.evaluate(() => figure.playing), true);
});

test('the picture returns after the WebGL context is lost, with the state kept', async (t) => {
  const page = await openArticle(site, t, markup(), spied);
  await page.evaluate(async () => {
    const [gl] = contexts;
    const control = gl.getExtension('WEBGL_lose_context');
    const next = (type) => new Promise((resolve) => gl.canvas.addEventListener(type, () => setTimeout(resolve)));
    control.loseContext();
    await next('webglcontextlost');
    figure.world.updateBall(0, { y: 7 });
    await globalThis.askedSoon();
    control.restoreContext();
    await next('webglcontextrestored');
  });
  await frames(page);
  const shot = await picture(page);
  assert.ok(isRed(shot.at(await toClient(page, 4, 7))) && !isRed(shot.at(await toClient(page, 4, 4.5))));
});

test('a figure has its final size before its wasm and scene arrive', async (t) => {
  site.server.routes.set('/tall.json', { body: '{"bounds": {"width": 3, "height": 9}}', type: 'application/json' });
  const all = 'controls="play step reset tool speed mass timeline" show="energy histogram counter overlap"';
  const body = `${markup(pair, all)}<carom-figure src="tall.json"></carom-figure><p id="end">The end</p>`;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const prepare = (page) => page.route('**/carom.wasm', (route) => released.then(() => route.continue()));
  const page = await site.open(t, site.server.add(article(body)), { ...phone, prepare });
  const end = () => page.locator('#end').boundingBox();
  const before = await end();
  release();
  await adopt(page);
  await page.evaluate(() => figure.nextElementSibling.ready);
  assert.deepEqual(await end(), before);
});

test("the canvas follows the reader's scheme, the page's, and the author's variables, and prints", async (t) => {
  const page = await openArticle(site, t, markup());
  const fieldBecomes = async (color) => {
    await page.waitForFunction(() => figure.shadowRoot.getAnimations().length === 0);
    await frames(page, 4);
    const seen = (await picture(page)).at(await toClient(page, 8, 1));
    assert.ok(colorDistance(seen, color) < 2, `${seen} for ${color}`);
  };
  await page.emulateMedia({ colorScheme: 'dark' });
  await fieldBecomes([0x19, 0x1f, 0x2b]);
  await page.addStyleTag({ content: 'html { color-scheme: light }' });
  await fieldBecomes([0xfd, 0xfc, 0xf9]);
  await page.addStyleTag({ content: 'main { --carom-field: hsl(120 100% 20%) }' });
  await fieldBecomes([0, 102, 0]);
  await page.emulateMedia({ media: 'print' });
  await frames(page, 3);
  assert.ok(isRed((await picture(page)).at(await toClient(page, 4, 4.5))));
});

test('printing draws the figures that the reader has not reached', async (t) => {
  const page = await openArticle(site, t, markup() + spacer + markup());
  const images = (await page.pdf()).toString('latin1').match(/\/SMask \d+ 0 R/g);
  assert.equal(images.length, 2);
});

test('nothing is downloaded until a figure comes near', async (t) => {
  const page = await site.open(t, site.server.add(article(spacer + markup())));
  const fetched = () => performance.getEntriesByType('resource').some(({ name }) => name.endsWith('.wasm'));
  await frames(page, 5);
  assert.equal(await page.evaluate(fetched), false);
  await page.locator('carom-figure').scrollIntoViewIfNeeded();
  await page.waitForFunction(fetched);
});

test('a figure is as tall with no doctype as with one, or as tall as its author says', async (t) => {
  const heights = async (doctype) => {
    const html = `${doctype}<script type="module" src="carom.js"></script>${markup()}${markup(pair, 'style="height: 200px"')}`;
    const page = await site.open(t, site.server.add(html));
    return page.locator('[part=frame]').evaluateAll((all) => all.map((frame) => frame.offsetHeight));
  };
  const [natural, set] = await heights('<!doctype html>');
  assert.deepEqual(await heights(''), [natural, 200]);
  assert.equal(set, 200);
});
