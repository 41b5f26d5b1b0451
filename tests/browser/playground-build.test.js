import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { drive, near, openPlayground, quickPhone } from './playground/driver.js';
import { useChromium } from './support/index.js';

const site = useChromium();
// Written by the first release. Never regenerate it: every later release must open it.
const version1 = JSON.parse(await readFile(new URL('playground/version-1.json', import.meta.url)));
const mine = { title: 'Mine', bounds: { width: 10, height: 10 }, balls: [{ x: 2, y: 2, radius: 1 }] };

const titled = (user, title) => user.until((title) => document.querySelector('h1').textContent === title, title);

async function type(user, values) {
  for (const [label, value] of Object.entries(values)) await user.page.getByLabel(label, { exact: true }).fill(value);
  await user.click('Apply');
}

function drop(user, name, bytes) {
  return user.page.evaluate(([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, [name, [...bytes]]);
}

async function shared(user, name) {
  const field = user.page.getByRole('textbox', { name });
  await field.waitFor();
  return field.inputValue();
}

function assertVersion1(scene) {
  assert.equal(scene.title, 'Version 1');
  assert.deepEqual(scene.bounds, { width: 10, height: 8, edges: 'wrap' });
  assert.equal(scene.restitution, 0.75);
  assert.deepEqual(scene.balls, JSON.parse(version1.autosave.scene).balls);
  assert.deepEqual(scene.walls, [{ x1: 1, y1: 1, x2: 9, y2: 1.5, radius: 0.1 }]);
}

test('a scene built by touch survives a reload, a link and a file', async (t) => {
  const user = await openPlayground(site, t, { permissions: ['clipboard-read', 'clipboard-write'] });
  await user.press('Scenes', 'New scene');
  await user.tap(await user.at(3, 6));
  await user.press('Green', 'Values and label');
  await type(user, { Label: 'Ωμέγα', 'x (m)': '2,5', 'Mass (kg)': ' 7 ' });
  await user.press('Wall');
  await user.finger.swipe(await user.at(1, 2), await user.at(9, 3));
  await user.press('Ball');
  await user.tap(await user.at(8, 7));
  await user.press('Undo');

  const built = await user.scene();
  assert.equal(built.balls.length, 1);
  const { x, mass, label, color } = built.balls[0];
  assert.deepEqual({ x, mass, label, color }, { x: 2.5, mass: 7, label: 'Ωμέγα', color: '#52c77e' });
  near(built.walls[0].x2, 9, 0.1);
  await user.reload();
  assert.deepEqual(await user.scene(), built);

  await user.click('Share');
  await user.click('Copy link');
  await user.page.getByText('Link copied').waitFor();
  const link = await user.page.evaluate(() => navigator.clipboard.readText());
  const snippet = await shared(user, 'Embed snippet');
  const file = await user.download(() => user.click('Save scene file'));
  assert.deepEqual([file.name, JSON.parse(file.text)], ['my-scene.json', built]);

  const friend = await drive(await site.open(t, link, quickPhone));
  assert.deepEqual(await friend.scene(), built);
  const blog = await site.open(t, site.server.add(snippet));
  const figure = blog.frameLocator('iframe').locator('carom-figure');
  await figure.getByText('Ωμέγα').first().waitFor();
  assert.deepEqual(await figure.evaluate((element) => element.world.toScene()), built);
});

test('balls added in the World tab survive a reload', async (t) => {
  const user = await openPlayground(site, t, { scene: mine });
  await user.press('World', '+10');
  const added = await user.scene();
  assert.equal(added.balls.length, 11);
  await user.reload();
  assert.deepEqual(await user.scene(), added);
});

test('a typed value that is unclear or illegal is refused by name, and changes nothing', async (t) => {
  const user = await openPlayground(site, t, { scene: mine });
  await user.press('Build');
  await user.tap(await user.at(2, 2));
  await user.press('Values and label');
  for (const [typed, message] of [['1,000', /could mean 1000 or 1\.000/], ['big', /must be a number/], ['−1', /radius must be/]]) {
    await type(user, { Label: 'new', 'Radius (m)': typed });
    assert.match(await user.page.getByRole('alert').innerText(), message);
  }
  assert.deepEqual((await user.scene()).balls, mine.balls);
});

test('a bad file or link leaves the scene in hand, and a good one keeps it under Your scenes', async (t) => {
  const user = await openPlayground(site, t);
  await drop(user, 'mine.json', Buffer.from(`\ufeff${JSON.stringify(mine)}`, 'utf16le'));
  await titled(user, 'Mine');
  await user.press('Build', 'Add a ball');
  const edited = await user.scene();

  await drop(user, 'bad.json', Buffer.from('{ "balls": [{ "x": 1, "y": 1, "radius": -1 }] }'));
  await user.page.getByText(/bad\.json: balls\[0\]\.radius must be/).waitFor();
  await user.page.evaluate((hash) => (location.hash = hash), version1.link.slice(0, 60));
  await user.page.getByText(/link is damaged/).waitFor();
  assert.deepEqual(await user.scene(), edited);

  await user.page.evaluate((hash) => (location.hash = hash), version1.link);
  await titled(user, 'Version 1');
  assertVersion1(await user.scene());
  await user.press('Add a ball');
  await user.reload();
  assert.equal((await user.scene()).balls.length, 3);
  await user.press('Scenes', 'Your scenes');
  await user.page.getByRole('button', { name: /^Mine/ }).first().tap();
  await titled(user, 'Mine');
  assert.deepEqual(await user.scene(), edited);
});

test('an edit made after playing does not overwrite the saved start', async (t) => {
  const user = await openPlayground(site, t, { scene: { ...mine, gravity: [0, -10] } });
  await user.press('Build', 'Add a wall');
  const start = await user.scene();
  await user.press('Step', 'Add a ball', 'Scenes', 'Your scenes');
  await user.page.getByRole('button', { name: /^Mine/ }).nth(1).tap();
  await user.until(() => globalThis.carom.world.ballCount === 1);
  await user.press('Pause', 'Reset');
  assert.deepEqual(await user.scene(), start);
});

test('a version 1 autosave opens', async (t) => {
  const page = await site.open(t, site.server.add('<!doctype html>'), quickPhone);
  await page.evaluate(async (record) => {
    const request = indexedDB.open('carom', 1);
    request.onupgradeneeded = () => request.result.createObjectStore('drafts', { keyPath: 'id' }).put(record);
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }, version1.autosave);
  await page.goto(`${site.server.url}index.html`);
  assertVersion1(await (await drive(page)).scene());
});

test('a scene too large for a link says so, and offers the file', async (t) => {
  const user = await openPlayground(site, t, { scene: { fill: [{ count: 3000, radius: 0.03, speed: 1 }] } });
  await user.click('Share');
  await user.page.getByText(/too large for a link/).waitFor();
  assert.ok(await user.page.getByText('Copy link').isHidden());
  const { text } = await user.download(() => user.click('Save scene file'));
  assert.equal(JSON.parse(text).balls.length, 3000);
});

test('markup and formulas in a title or label stay text, and the saved page works offline', async (t) => {
  const text = '=1+1 </script><!--<img src=x onerror="window.ran=1">';
  const scene = { title: text, description: text, balls: [{ x: 8, y: 4, radius: 3, label: text }] };
  const user = await openPlayground(site, t, { scene });
  for (const selector of ['h1', '#description', '#labels [part~=ball]']) {
    assert.equal(await user.page.textContent(selector), text);
  }
  await user.press('Measure', 'Plots');
  assert.doesNotMatch((await user.download(() => user.press('Download CSV'))).text, /[=<]/);
  await user.click('Share');
  const snippet = await shared(user, 'Embed snippet');
  const saved = await user.download(() => user.click('Save offline page'));

  const folder = await mkdtemp(join(tmpdir(), 'carom-'));
  t.after(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, saved.name), saved.text);
  const offline = await site.open(t, pathToFileURL(join(folder, saved.name)).href, { offline: true });
  const label = await offline.locator('carom-figure').evaluate((figure) => figure.ready.then(() => figure.world.ball(0).label));
  assert.deepEqual([label, await offline.title()], [text, text]);
  const blog = await site.open(t, site.server.add(snippet));
  assert.equal(await blog.getAttribute('iframe', 'title'), text);
  for (const page of [user.page, offline, blog]) {
    assert.deepEqual(await page.evaluate(() => [document.images.length, 'ran' in window]), [0, false]);
  }
});
