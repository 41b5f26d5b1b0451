// The ways in, on hosts of every kind, and what happens when something is missing or wrong.
/* global figure */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { deflateSync, gzipSync } from 'node:zlib';
import { adopt, article, ballReaches, heard, markup, openArticle, pair, toClient } from './support/figures.js';
import { desktop, dist, picture, useChromium } from './support/index.js';

const site = useChromium();
const standalone = '<script src="carom.standalone.js"></script>';
const fragment = (text) => `#scene=1.${deflateSync(text).toString('base64url')}`;
const message = (scope, text) => scope.getByRole('alert').filter({ hasText: text }).waitFor();

/** The figure shows `pair`, and its red ball follows the mouse. Frames here sit at the page's corner. */
async function assertWorks(page, frame = page) {
  await adopt(frame);
  const [from, to] = [await toClient(frame, 4, 4.5), await toClient(frame, 6, 7)];
  const [red, green] = (await picture(page)).at(from);
  assert.ok(red > 200 && green < 90, 'the ball is drawn');
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await ballReaches(frame, 0, 6, 7);
}

test('the standalone script works from file://', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'carom-'));
  t.after(() => rm(folder, { recursive: true }));
  await copyFile(join(dist, 'carom.standalone.js'), join(folder, 'carom.standalone.js'));
  await writeFile(join(folder, 'page.html'), article(markup(), standalone));
  await assertWorks(await site.open(t, pathToFileURL(join(folder, 'page.html')).href));
});

test('embed.html works in a sandboxed frame, from a fragment and parameters', async (t) => {
  const source = `embed.html?controls=step+reset&alt=A+pair&onclick=oops()${fragment(JSON.stringify(pair))}`;
  const html = `<body style="margin: 0"><iframe sandbox="allow-scripts" width="600" height="300" style="border: 0" src="${source}">`;
  const page = await site.open(t, site.server.add(html));
  const frame = page.frames()[1];
  await assertWorks(page, frame);
  await frame.getByRole('application', { name: 'A pair' }).waitFor();
  const facts = await frame.evaluate(() => [figure.getAttribute('onclick'), document.documentElement.scrollHeight]);
  assert.deepEqual(facts, [null, 300]);
  assert.equal(await frame.getByRole('button', { name: 'Step' }).count(), 1);
});

test('the module works from a sub-folder, with octet-stream wasm, under a strict policy', async (t) => {
  const { routes } = site.server;
  const headers = { 'content-security-policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
  routes.set('/a/b/carom.js', { body: readFileSync(join(dist, 'carom.js')), type: 'text/javascript' });
  routes.set('/a/b/carom.wasm', { body: readFileSync(join(dist, 'carom.wasm')), type: 'application/octet-stream' });
  const tag = markup(pair, 'controls="play mass timeline inspect" show="labels energy histogram"');
  routes.set('/a/page.html', { body: `<script type="module" src="b/carom.js"></script>${tag}`, headers });
  routes.set('/embed.html', { body: readFileSync(join(dist, 'embed.html')), headers });
  t.after(() => routes.delete('/embed.html'));
  const prepare = (page) =>
    page.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) => {
        throw new Error(`breaks ${event.violatedDirective}`);
      }),
    );
  await assertWorks(await site.open(t, 'a/page.html', { ...desktop, prepare }));
  await assertWorks(await site.open(t, `embed.html${fragment(JSON.stringify(pair))}`, { ...desktop, prepare }));
});

test('importing the module where there is no DOM does nothing', async () => {
  const before = Object.keys(globalThis);
  await import(pathToFileURL(join(dist, 'carom.js')));
  assert.deepEqual(Object.keys(globalThis), before);
});

test('a figure downloads at most 220 kB gzipped, all from its own site', async (t) => {
  const tag =
    '<carom-figure scene="galton" controls="play timeline inspect csv" show="energy histogram"></carom-figure>';
  for (const address of [site.server.add(article(tag)), site.server.add(article(tag, standalone)), 'embed.html']) {
    const urls = [];
    const page = await site.open(t, address, { prepare: (opened) => opened.on('request', (r) => urls.push(r.url())) });
    await adopt(page);
    assert.deepEqual(
      urls.filter((url) => !url.startsWith(site.server.url)),
      [],
    );
    const files = urls.map((url) => url.slice(site.server.url.length)).filter((name) => !/^page-|^favicon/.test(name));
    const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(dist, name))).length, 0);
    t.diagnostic(`${files.join(' + ')}: ${bytes} bytes`);
    assert.ok(bytes <= 220_000, `${files}: ${bytes} bytes`);
  }
});

test('a missing or bad scene is a message in its own figure, and the others go on', async (t) => {
  const bad = [
    ['<carom-figure src="nowhere.json"></carom-figure>', 'nowhere.json: HTTP 404'],
    ['<carom-figure scene="constructor"></carom-figure>', 'no scene called "constructor"'],
    [markup({ balls: [{ x: 1, y: 1, radius: 0 }] }), 'balls[0].radius must be above 0'],
    ['<carom-figure><script type="application/json">{"balls": [}</script></carom-figure>', 'line 1'],
    [markup(pair, 'restitution="0,5"'), 'restitution must be a number'],
    [markup(pair, 'words="play"'), 'words must be JSON'],
  ];
  const page = await openArticle(site, t, markup() + bad.map(([tag]) => tag).join(''));
  for (const [index, [, text]] of bad.entries()) {
    const each = page.locator('carom-figure').nth(index + 1);
    await each.scrollIntoViewIfNeeded();
    await message(each, text);
  }
  await page.evaluate(() => scrollTo(0, 0));
  await assertWorks(page);
});

test('missing wasm, or no WebGL2, is a message, an event and a rejected `ready`', async (t) => {
  const faults = [
    [/carom\.wasm/, (page) => page.route('**/carom.wasm', (route) => route.fulfill({ status: 404, body: 'gone' }))],
    [/WebGL2/, (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null))],
  ];
  const listener = `<script>addEventListener('error', (event) => (globalThis.told = event.detail.message), true)</script>`;
  for (const [pattern, prepare] of faults) {
    const page = await site.open(t, site.server.add(article(listener + markup())), { ...desktop, prepare });
    await message(page, pattern);
    assert.match(await page.evaluate(() => globalThis.told), pattern);
    await assert.rejects(
      page.evaluate(() => document.querySelector('carom-figure').ready),
      pattern,
    );
  }
});

test('a failed load keeps the running scene, and a good one clears the message', async (t) => {
  const page = await openArticle(site, t, markup());
  await assert.rejects(
    page.evaluate(() => figure.load({ ball: [] })),
    /ball/,
  );
  assert.equal((await heard(page, 'error')).length, 1);
  await message(page, 'ball');
  assert.deepEqual(await page.evaluate(() => [...figure.world.state()]), [4, 4.5, 0, 0, 12, 4.5, 0, 0]);
  await page.evaluate((scene) => figure.load(scene), pair);
  assert.equal(await page.getByRole('alert').count(), 0);
  await assertWorks(page);
});

test('running out of memory is a message, and the other figures go on', async (t) => {
  // The browser refuses to grow the module's memory past 64 MB, as a phone might.
  const prepare = (page) =>
    page.addInitScript(() => {
      const { grow } = WebAssembly.Memory.prototype;
      WebAssembly.Memory.prototype.grow = function (pages) {
        if (this.buffer.byteLength + pages * 65536 > 64e6) throw new RangeError('refused');
        return grow.call(this, pages);
      };
    });
  const page = await openArticle(site, t, markup() + markup(), { ...desktop, prepare });
  const huge = { bounds: { width: 3000, height: 3000 }, fill: [{ count: 500_000, radius: 0.5 }] };
  await assert.rejects(
    page.evaluate((scene) => figure.nextElementSibling.load(scene), huge),
    /memory/i,
  );
  await message(page.locator('carom-figure').nth(1), /memory/i);
  await assertWorks(page);
});

test('a share link reopens the scene bit for bit, and one too large says so', async (t) => {
  const page = await openArticle(site, t, '<carom-figure scene="pool-break"></carom-figure>');
  const read = () => [...figure.world.state()];
  const link = new URL(await page.evaluate(() => (figure.step(), figure.shareLink())));
  assert.equal(link.origin + link.pathname, `${site.server.url}index.html`);
  const embedded = await site.open(t, `embed.html${link.hash}).`);
  await adopt(embedded);
  assert.deepEqual(await embedded.evaluate(read), await page.evaluate(read));
  await page.evaluate(() => figure.load({ fill: [{ count: 3000, radius: 0.02, speed: 1 }] }));
  await assert.rejects(
    page.evaluate(() => figure.shareLink()),
    /too large for a link/,
  );
});

test('a version 1 link always opens; a damaged, newer or swollen one is refused by name', async (t) => {
  const page = await site.open(
    t,
    'embed.html#scene=1.eJyrVipLLSrOzM9TsjLUUUpKzMkpVrKKrlaqULIy1lGqVLIy0VEqq1CyMq2NrQUAObQNYw',
  );
  await adopt(page);
  assert.deepEqual(await page.evaluate(() => [...figure.world.state()]), [3, 4, 5, 0]);
  const refused = [
    [fragment(JSON.stringify(pair)).slice(0, -6), 'damaged'],
    ['#scene=2.abc', 'newer version'],
    [fragment(' '.repeat(20e6)), 'over the limit of 4 MB'],
  ];
  for (const [hash, text] of refused) {
    await page.evaluate((next) => (location.hash = next), hash);
    await message(page, text);
  }
  assert.equal(await page.evaluate(() => figure.world.state().length), 4);
});

test('a scene file opens whatever its editor saved it as, or says why not', async (t) => {
  const text = '{\r\n  // A note\r\n  "balls": [{ "x": 1, "y": 2, "label": "é" }]\r\n}';
  const page = await openArticle(site, t, markup());
  const labelFrom = (name, body) => {
    site.server.routes.set(`/${name}`, { body, type: 'application/json' });
    return page.evaluate((src) => Object.assign(figure, { src }).ready.then(() => figure.world.ball(0).label), name);
  };
  await assert.rejects(labelFrom('latin.json', Buffer.from(text, 'latin1')), /not UTF-8/);
  assert.equal(await labelFrom('marked.json', `\ufeff${text}`), 'é');
  assert.equal(await labelFrom('wide.json', Buffer.from(`\ufeff${text}`, 'utf16le')), 'é');
});
