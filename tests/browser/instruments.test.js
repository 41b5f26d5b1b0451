// What each instrument shows, against what physics says it should.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { frames, phone, touchscreen, useChromium } from './support/index.js';

const site = useChromium();

async function open(t, attributes, scene, options = { ...phone, deviceScaleFactor: 1 }) {
  const address = site.server.add(`<!doctype html><html lang="en"><title>Instruments</title>
    <meta name="viewport" content="width=device-width"><script type="module" src="carom.js"></script>
    <main><h1>Instruments</h1><carom-figure paused ${attributes}>
    <script type="application/json">${JSON.stringify(scene)}</script></carom-figure></main>`);
  const page = await site.open(t, address, options);
  await page.evaluate(() => (window.figure = document.querySelector('carom-figure')).ready);
  await frames(page);
  return page;
}

async function steps(page, count) {
  await page.evaluate((left) => {
    while (left-- > 0) window.figure.step();
  }, count);
  await frames(page);
}

async function press(page, name) {
  await page.getByRole('button', { name }).tap();
  await frames(page);
}

const numbersIn = (text) => text.replaceAll('−', '-').match(/-?\d+(\.\d+)?(e[-+]?\d+)?/g).map(Number);
const shown = async (page, part) => numbersIn(await page.locator(`[part~="${part}"] [part~=value]`).textContent());

/** Instruments show four digits. */
async function assertShows(page, expected) {
  for (const [part, wanted] of Object.entries(expected)) {
    const actual = await shown(page, part);
    [wanted].flat().forEach((value, i) => {
      assert.ok(Math.abs(actual[i] - value) <= 5e-4 * Math.abs(value), `${part} shows ${actual}, not ${wanted}`);
    });
  }
}

const verdict = (page) => page.locator('[part~=overlap] [part~=title]').textContent();

/** They meet after 0.6 s. */
const headOn = (restitution) => ({
  restitution,
  balls: [
    { x: 4, y: 4, mass: 1, vx: 5 },
    { x: 8, y: 4, mass: 3 },
  ],
});

const pair = (radius) => ({
  response: 'detect',
  bounds: { width: 16, height: 10 },
  balls: [
    { x: 4, y: 3, radius: 3 },
    { x: 7, y: 7, radius },
  ],
});

test('overlap: a 3-4-5 triangle against three sums of radii', async (t) => {
  const page = await open(t, 'show="overlap"', pair(1.5));
  for (const [radius, expected] of [[1.5, 'Apart'], [2, 'Touching'], [2.5, 'Overlapping']]) {
    await page.evaluate((scene) => window.figure.load(scene), pair(radius));
    await frames(page);
    assert.equal(await verdict(page), expected);
    await assertShows(page, { distance: 5, radii: 3 + radius });
  }
});

test('overlap: a finger that comes close snaps to touching, and the readout follows it', async (t) => {
  const page = await open(t, 'show="overlap"', { ...pair(1), drag: 20 });
  const at = (x, y) => page.evaluate((point) => window.figure.toClient(...point), [x, y]);
  const finger = await touchscreen(page);
  await finger.down(await at(7, 7));
  for (const [x, expected] of [[8.04, 'Touching'], [6.5, 'Overlapping'], [11, 'Apart']]) {
    await finger.move(await at(x, 3));
    await page.locator('[part~=overlap] [part~=title]', { hasText: expected }).waitFor();
  }
  await finger.up();
});

/** Turns through the inspector, and returns the unrounded result of each row, by its key. */
async function inspect(page) {
  await press(page, 'Inspect the next impact');
  const [, pages] = numbersIn(await page.locator('[part~=place]').textContent());
  const rows = {};
  for (let number = 1; number <= pages; number++) {
    assert.equal(await page.locator('[part~=place]').textContent(), `${number} of ${pages}`);
    const found = await page.locator('[part~=inspector] [part~=row]').evaluateAll((elements) =>
      elements.map((row) => [row.part[1], { value: Number(row.querySelector('data').value), text: row.textContent }]),
    );
    Object.assign(rows, Object.fromEntries(found));
    if (number < pages) await press(page, 'Next page');
  }
  return rows;
}

function assertRows(rows, expected) {
  for (const [key, value] of Object.entries(expected)) {
    assert.ok(Math.abs(rows[key]?.value - value) < 1e-9, `${key} should be ${value} in ${JSON.stringify(rows)}`);
  }
}

test('the inspector takes a glancing impact apart, with the numbers in the formulas', async (t) => {
  // At contact the centres are (0.8, 0.6) apart, after 0.64 s.
  const balls = [
    { x: 4, y: 4, mass: 1, vx: 5 },
    { x: 8, y: 4.6, mass: 3 },
  ];
  const page = await open(t, 'controls="inspect"', { restitution: 0.5, balls });
  const rows = await inspect(page);
  assertRows(rows, { time: 0.64, mass1: 1, mass2: 3, normal1: 4, tangent1: -3, normal2: 0, approach: 4, impulse: 4.5 });
  assertRows(rows, { energyBefore: 12.5, energyAfter: 12.5 - (0.75 * 0.75 * 16) / 2 });
  assert.deepEqual(numbersIn(rows.normal.text), [0.8, 0.6]);
  assert.match(rows.impulse.text, /= \(1 \+ 0\.5\) × 4 \/ \(1\/1 \+ 1\/3\) = 4\.5 kg m\/s$/);
  await assertShows(page, { after1: [1.4, -2.7], after2: [1.2, 0.9], momentumBefore: [5, 0], momentumAfter: [5, 0] });

  await press(page, 'Next page'); // ball 1 goes on to the floor, 3.5 m below
  await assertShows(page, { time: 0.64 + 3.5 / 2.7 });
  await press(page, 'Close');
  assert.ok(await page.getByRole('button', { name: 'Inspect the next impact' }).isVisible());
});

test('the inspector shows a separation before and after', async (t) => {
  const balls = [
    { x: 4, y: 4, radius: 2, mass: 1, vx: 120 },
    { x: 9, y: 4, radius: 2, mass: 50 },
  ];
  const page = await open(t, 'controls="inspect"', { response: 'separate', balls });
  assertRows(await inspect(page), { overlap: 1, move: 0.5, distance: 4 });
  await assertShows(page, { centre1: [5.5, 4], centre2: [9.5, 4] });
});

test('the inspector says so when no impact is coming, and keeps the keyboard focus when one is', async (t) => {
  const page = await open(t, 'controls="inspect"', { balls: [{ x: 4, y: 4 }] });
  await press(page, 'Inspect the next impact');
  assert.equal(await page.locator('[part~=inspector] [role=status]').textContent(), 'No impact is coming.');

  await page.evaluate(() => window.figure.world.applyImpulse(0, 1, 0));
  await page.getByRole('button', { name: 'Inspect the next impact' }).focus();
  for (const number of [1, 2]) {
    await page.keyboard.press('Enter');
    await page.locator('[part~=place]', { hasText: `${number} of` }).waitFor();
  }
});

test('energy: restitution takes (1 - e^2) of the energy of approach, and a wall its share', async (t) => {
  const page = await open(t, 'show="energy counter"', headOn(0.5));
  await steps(page, 60);
  const lost = (0.75 * 0.75 * 25) / 2; // the reduced mass is 3/4
  await assertShows(page, { 'energy-start': 12.5, 'energy-restitution': -lost, 'energy-kinetic': 12.5 - lost, counter: 1 });
  await assertShows(page, { 'energy-walls': 0, 'energy-drag': 0, 'energy-hand': 0, 'energy-other': 0 });

  await steps(page, 240); // the heavy ball, at 1.875 m/s, meets the right edge after 4.6 s
  await assertShows(page, { 'energy-walls': (-0.75 * 3 * 1.875 ** 2) / 2, counter: 2 });
});

test('energy: a fall turns potential into kinetic, and the curves cross', async (t) => {
  const page = await open(t, 'show="energy"', { gravity: [0, -10], balls: [{ x: 8, y: 8, mass: 2 }] });
  await steps(page, 60);
  await assertShows(page, { 'energy-kinetic': 100, 'energy-potential': 60, 'energy-total': 160 });
  // A curve runs from the present back to the start, in a frame 1000 units high with y down.
  const ends = async (name) => {
    const points = numbersIn(await page.locator(`[part="curve ${name}"]`).getAttribute('d'));
    return [points.at(-1), points[1]];
  };
  assert.deepEqual(await ends('kinetic'), [1000, 375]);
  assert.deepEqual(await ends('potential'), [0, 625]);
  assert.deepEqual(await ends('total'), [0, 0]);
});

test('both accounts book drag and the hand', async (t) => {
  const page = await open(t, 'show="energy momentum-plot"', { drag: 0.5, balls: [{ x: 2, y: 4, mass: 2, vx: 4 }] });
  await steps(page, 60);
  await page.evaluate(() => window.figure.world.applyImpulse(0, 0, 6));
  await frames(page);
  await assertShows(page, { 'energy-drag': 16 * (Math.exp(-1) - 1), 'energy-hand': 9 });
  await assertShows(page, { 'momentum-drag': [8 * (Math.exp(-0.5) - 1), 0], 'momentum-hand': [0, 6] });
});

test('energy: wrapping edges and a change of gravity are named once they have acted', async (t) => {
  const scene = { bounds: { edges: 'wrap' }, gravity: [0, -10], balls: [{ x: 2, y: 4, mass: 2 }] };
  const page = await open(t, 'show="energy"', scene);
  assert.ok(await page.getByText('Wrapping edges').isHidden());
  await steps(page, 60); // it falls 5 m, to 8 m up
  await page.evaluate(() => window.figure.setAttribute('gravity', '0'));
  await frames(page);
  assert.ok(await page.getByText('Wrapping edges').isVisible());
  await assertShows(page, { 'energy-wrapping': 180, 'energy-settings': -160, 'energy-other': 0, 'energy-hand': 0 });
});

test('momentum: an impact keeps it, and gravity and a wall change it', async (t) => {
  const page = await open(t, 'show="momentum-plot"', { ...headOn(1), gravity: [0, -0.25] });
  await steps(page, 60);
  await assertShows(page, { 'momentum-across': 5, 'momentum-up': -1, 'momentum-gravity': [0, -1], 'momentum-walls': [0, 0] });
  await steps(page, 144); // the light ball, at -2.5 m/s, meets the left edge after 3.2 s
  await assertShows(page, { 'momentum-start': [5, 0], 'momentum-walls': [5, 0], 'momentum-across': 10 });
});

test('histogram: a gas of one speed relaxes to Maxwell-Boltzmann', async (t) => {
  const page = await open(t, 'show="histogram"', { fill: [{ count: 1000, radius: 0.08, speed: 4, seed: 1 }] });
  await assertShows(page, { 'histogram-measured': 1000 });
  assert.ok((await shown(page, 'histogram-expected'))[0] < 20);
  await steps(page, 180);
  assert.ok((await shown(page, 'histogram-expected'))[0] > 88);

  // In two dimensions the commonest speed is the root-mean-square one over the square root of 2.
  const points = numbersIn(await page.locator('[part="curve expected"]').getAttribute('d'));
  const peak = points[points.findIndex((value, i) => i % 2 && value === Math.min(...points.filter((_, j) => j % 2))) - 1];
  const [maxSpeed] = numbersIn(await page.locator('[part~=histogram] .x :last-child').textContent());
  assert.ok(Math.abs((peak / 1000) * maxSpeed - 4 / Math.SQRT2) < maxSpeed / 24);
});

test('the next impact is at its exact time, and the counter counts it', async (t) => {
  const page = await open(t, 'controls="next" show="counter"', { balls: [{ x: 8, y: 4, vx: 7 }] });
  for (const [count, distance] of [[1, 7.5], [2, 22.5]]) {
    await press(page, 'Next impact');
    await assertShows(page, { counter: count });
    assert.ok(Math.abs((await page.evaluate(() => window.figure.world.time)) - distance / 7) < 1e-9);
  }
});

test('the CSV file holds the samples', async (t) => {
  const page = await open(t, 'controls="csv"', headOn(0));
  await steps(page, 60);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save CSV')]);
  const [header, ...rows] = (await readFile(await download.path(), 'utf8')).trim().split(/\r?\n/).map((row) => row.split(','));
  const column = (name) => rows.map((row) => Number(row[header.findIndex((title) => title.startsWith(name))]));
  assert.equal(rows.length, 61);
  column('time').forEach((time, frame) => assert.ok(Math.abs(time - frame / 60) < 1e-9));
  assert.ok(Math.abs(column('kinetic')[0] - 12.5) < 1e-9);
  assert.ok(Math.abs(column('kinetic')[60] - 12.5 / 4) < 1e-9);
});

test('the timeline and stepping back give the bits of earlier moments, through a drag', async (t) => {
  const scene = { restitution: 0.6, gravity: [0, -10], fill: [{ count: 20, radius: 0.6, speed: 5, seed: 2 }] };
  const page = await open(t, 'controls="back timeline"', scene);
  await page.evaluate(() => {
    window.states = new Map();
    window.now = () => [Math.round(window.figure.world.time * 60), [...window.figure.world.state()]];
    window.figure.addEventListener('frame', () => window.states.set(...window.now()));
  });
  await steps(page, 30);
  const from = await page.evaluate(() => window.figure.toClient(...window.figure.world.state().slice(0, 2)));
  const to = await page.evaluate(() => window.figure.toClient(8, 7));
  const finger = await touchscreen(page);
  await finger.down(from);
  await page.evaluate(() => window.figure.play());
  await finger.move(to, 0, 12);
  await page.waitForFunction(() => window.figure.world.ledger().handWork !== 0);
  await finger.up();
  for (let i = 0; i < 3; i++) await steps(page, 1);
  const states = await page.evaluate(() => [...window.states]);
  const now = () => page.evaluate(() => window.now());

  await press(page, 'Step back');
  assert.deepEqual(await now(), states.at(-2));
  const slider = page.getByRole('slider', { name: 'Time' });
  for (const moment of [states[0], states.at(-1), states[states.length >> 1]]) {
    await slider.fill(String(moment[0]));
    await page.waitForFunction((frame) => window.now()[0] === frame, moment[0]);
    await frames(page);
    assert.deepEqual(await now(), moment);
    assert.equal(await slider.getAttribute('aria-valuetext'), `${(moment[0] / 60).toFixed(2)} s`);
  }
});

test('every word can be changed, and stays text', async (t) => {
  const words = { counter: '<img src=x>', 'page-apart': 'Séparés', 'row-distance': 'Écart', 'energy-hand': 'Main' };
  const page = await open(t, `show="counter overlap energy" words='${JSON.stringify(words)}'`, pair(1));
  for (const word of Object.values(words)) assert.equal(await page.locator('[part]').getByText(word).count(), 1, word);
  assert.equal(await page.locator('img').count(), 0);
});

test('the words in the picture can be replaced, and an enlarged impact shows no scale', async (t) => {
  const words = JSON.stringify({ 'picture-total': 'somme', 'picture-after': 'après' });
  const page = await open(t, `show="total grid" controls="inspect" words='${words}'`, headOn(1));
  const labels = page.locator('[part~=label]');
  await labels.getByText('somme p = 5 kg m/s').waitFor();
  assert.equal(await labels.getByText(/^\d+ m$/).count(), 1);
  await page.evaluate(() => (window.figure.sandbox.inspect(), window.figure.sandbox.showInspectionPage(4)));
  await labels.getByText('v1 après').waitFor();
  assert.equal(await labels.getByText(/^\d+ m$/).count(), 0);
});

test('the snippets in the manual run', async (t) => {
  const snippets = (await readFile('docs/instruments.md', 'utf8')).match(/<carom-figure .*/g).join('');
  const page = await site.open(t, site.server.add(`<script type="module" src="carom.js"></script>${snippets}`));
  await page.getByRole('button', { name: 'Choc suivant' }).click();
  await page.getByText('Chocs 1').waitFor();
  await page.locator('[part~=energy-kinetic]', { hasText: '25.13' }).waitFor(); // pi kg at 4 m/s
});

test('axe finds nothing wrong with any instrument, light or dark', async (t) => {
  const attributes = 'controls="back next csv timeline inspect" show="overlap counter energy momentum-plot histogram"';
  const page = await open(t, attributes, headOn(0.5));
  await press(page, 'Inspect the next impact');
  await page.addScriptTag({ path: 'node_modules/axe-core/axe.min.js' });
  for (const theme of ['light', 'dark']) {
    const { violations } = await page.evaluate((name) => {
      window.figure.setAttribute('theme', name);
      return window.axe.run();
    }, theme);
    assert.deepEqual(violations, []);
  }
});
