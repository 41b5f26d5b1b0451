// Attributes, members and events, and what assistive technology gets.
/* global figure, axe */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import axeCore from 'axe-core';
import { ball, ballReaches, heard, markup, openArticle, pair, spacer, toClient } from './support/figures.js';
import { desktop, frames, picture, useChromium } from './support/index.js';

const site = useChromium();
/** Mass 1 at 5 m/s meets mass 3 after 0.6 s. They leave at -2.5 and 2.5. */
const headOn = {
  balls: [
    { x: 4, y: 4, vx: 5, mass: 1 },
    { x: 8, y: 4, mass: 3 },
  ],
};
const assertNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} for ${expected}`);
const set = (page, name, value) => page.evaluate((pair) => figure.setAttribute(...pair), [name, value]);

test('with no attributes it plays and invites a touch; a named scene waits for one', async (t) => {
  const page = await openArticle(site, t, '<carom-figure></carom-figure><carom-figure scene="cradle"></carom-figure>');
  await page.waitForFunction(() => figure.world.time > 0);
  await page.locator('[part~=hint]').first().waitFor();
  await page.evaluate(() => (globalThis.figure = figure.nextElementSibling).scrollIntoView() ?? figure.ready);
  await frames(page, 5);
  assert.equal(await page.evaluate(() => figure.world.time), 0);
  const { x, y } = await toClient(page, 1.5, 3);
  await page.mouse.click(x, y);
  await page.waitForFunction(() => figure.playing);
});

test('methods drive a figure and events report on it', async (t) => {
  const page = await openArticle(site, t, markup(headOn));
  assert.equal(await page.evaluate(() => figure.nextCollision()), true);
  const [impact] = await heard(page, 'collision');
  assertNear(impact.time, 0.6);
  assertNear(impact.impulse, 7.5);
  assertNear((await ball(page, 0)).vx, -2.5);
  await page.evaluate(() => figure.seek(0.21));
  assertNear((await ball(page, 0)).x, 5);
  await page.evaluate(() => figure.stepBack());
  assertNear((await ball(page, 0)).x, 5 - 5 / 60);
  await page.evaluate(() => figure.reset());
  assert.equal((await ball(page, 0)).x, 4);
  await heard(page, 'change');
});

test('an edit through `world` is drawn, and a listener may edit or remove the figure', async (t) => {
  const page = await openArticle(site, t, markup());
  await page.evaluate(() => {
    figure.addEventListener('change', () => figure.world.updateBall(1, { x: figure.world.ball(1).x - 0.001 }));
    figure.world.addBall({ x: 8, y: 2, color: '#00ff00' });
  });
  await frames(page);
  const [red, green] = (await picture(page)).at(await toClient(page, 8, 2));
  assert.ok(red < 90 && green > 200);
  const stale = await page.evaluate(async () => {
    const { world } = figure;
    await new Promise((resolve) => figure.addEventListener('frame', () => resolve(figure.remove()), figure.play()));
    await new Promise(requestAnimationFrame);
    return Promise.resolve()
      .then(() => world.state())
      .catch((error) => error.message);
  });
  assert.match(stale, /disposed/);
});

test('a figure that is moved keeps its state, and one put back later starts again', async (t) => {
  const page = await openArticle(site, t, markup(headOn));
  const times = await page.evaluate(async () => {
    figure.step();
    document.body.append(figure);
    await new Promise(requestAnimationFrame);
    const moved = figure.world.time;
    figure.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(figure);
    await figure.ready;
    return [moved, figure.world.time];
  });
  assert.deepEqual(times, [1 / 60, 0]);
});

test('attributes and inline JSON update live, and the last scene asked for wins', async (t) => {
  site.server.routes.set('/one.json', { body: '\ufeff{"balls": [{"x": 1, "y": 2}]}\r\n', type: 'text/plain' });
  const page = await openArticle(site, t, markup(headOn));
  const count = () => page.evaluate(() => figure.ready.then(() => figure.world.state().length / 4));
  await set(page, 'restitution', '0');
  await page.evaluate(() => figure.nextCollision());
  assertNear((await ball(page, 1)).vx, 1.25);
  await page.evaluate(() => (figure.firstChild.textContent = '{}'));
  await heard(page, 'load');
  assert.equal(await count(), 0);
  await page.evaluate(() => Object.assign(figure, { src: 'one.json' }, { src: null, scene: 'cradle' }).ready);
  assert.equal(await count(), 5);
  await set(page, 'src', 'one.json');
  assert.equal(await count(), 1);
  await set(page, 'controls', 'step');
  assert.deepEqual(await page.getByRole('button').evaluateAll((all) => all.map((each) => each.ariaLabel)), ['Step']);
  await set(page, 'words', '{"step": "Avancer"}');
  await page.getByRole('button', { name: 'Avancer' }).click();
  assertNear(await page.evaluate(() => figure.world.time), 1 / 60);
});

test('each overlay changes the picture', async (t) => {
  const scene = {
    response: 'detect',
    balls: [
      { x: 4, y: 4, vx: 3, label: 'A' },
      { x: 4.5, y: 4.4, vx: 3 },
    ],
  };
  const page = await openArticle(site, t, markup(scene, 'show="" controls=""'), { reducedMotion: 'reduce' });
  const look = async (show) => {
    await set(page, 'show', show);
    await page.evaluate(async () => {
      figure.reset();
      for (let i = 0; i < 12; i++) await new Promise(requestAnimationFrame).then(() => (figure.step(), figure.step()));
    });
    await frames(page);
    return page.locator('carom-figure').screenshot();
  };
  const plain = await look('');
  assert.ok(plain.equals(await look('')));
  for (const name of ['velocity', 'contacts', 'labels', 'trails', 'grid'])
    assert.ok(!plain.equals(await look(name)), name);
});

test('the sliders set the physics, and outlast a reset', async (t) => {
  const page = await openArticle(site, t, markup(headOn, 'controls="reset speed restitution gravity drag mass"'));
  const slider = (name) => page.getByRole('slider', { name });
  for (const name of ['Restitution', 'Speed']) await slider(name).press('ArrowLeft');
  for (const name of ['Gravity', 'Air drag', 'Mass']) await slider(name).press('ArrowRight');
  await page.getByRole('button', { name: 'Reset' }).click();
  const { restitution, gravity, drag, balls } = await page.evaluate(() => figure.world.toScene());
  assert.deepEqual([restitution, gravity, drag, balls[0].mass], [0.95, [0, -0.5], 0.05, 1.5]);
  assert.equal(await slider('Speed').getAttribute('aria-valuetext'), '0.75×');
});

test('a screen reader gets a name and the numbers, and axe-core finds nothing', async (t) => {
  const controls = 'play step reset tool speed restitution gravity drag mass timeline inspect csv';
  const full = markup(headOn, `alt="A head-on impact" controls="${controls}" show="overlap energy histogram counter"`);
  const body = `${full}<carom-figure>A caption</carom-figure><carom-figure scene="none"></carom-figure>`;
  const page = await openArticle(site, t, body, { viewport: { width: 800, height: 2400 } });
  await page.getByRole('alert').waitFor();
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  const { description } = nodes.find((node) => node.name?.value === 'A head-on impact');
  assert.match(description.value, /Balls: 2\..*Ball 1: 1 kg, at x 4, y 4 m, velocity 5, 0 m\/s.*Enter: aim/);
  await page.evaluate(axeCore.source);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await frames(page, 4);
    const { violations } = await page.evaluate(() => axe.run());
    assert.deepEqual(
      violations.map(({ id, nodes: where }) => `${id}: ${where[0].html}`),
      [],
    );
  }
});

test('reduced motion stops autoplay, but not the play button', async (t) => {
  const page = await openArticle(site, t, markup(headOn, 'autoplay') + spacer, { ...desktop, reducedMotion: 'reduce' });
  await frames(page, 5);
  assert.equal(await page.evaluate(() => figure.world.time), 0);
  await page.getByRole('button', { name: 'Play' }).click();
  await page.waitForFunction(() => figure.world.time > 0);
});

test('labels, titles, wording and errors stay text', async (t) => {
  const text = '<img src=x onerror="oops()"></script>=1+1';
  const page = await openArticle(
    site,
    t,
    markup({ title: text, balls: [{ ...pair.balls[0], radius: 4, label: text }] }),
  );
  assert.equal(await page.locator('[part~=ball]').textContent(), text);
  await page.getByRole('application', { name: text }).waitFor();
  await set(page, 'words', JSON.stringify({ hint: text, keys: text }));
  await set(page, 'scene', text);
  await page.getByRole('alert').filter({ hasText: text }).waitFor();
  assert.equal(await page.locator('img').count(), 0);
});

test('a figure can be loaded and told to play before it is on the page', async (t) => {
  const page = await openArticle(site, t, markup());
  await page.evaluate(async (scene) => {
    const made = document.createElement('carom-figure');
    made.play();
    await made.load(scene);
    figure.replaceWith(made);
    globalThis.figure = made;
  }, pair);
  const [from, to] = [await toClient(page, 4, 4.5), await toClient(page, 6, 2)];
  assert.equal(await page.evaluate(() => figure.playing), true);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await ballReaches(page, 0, 6, 2);
});
