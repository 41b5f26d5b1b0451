// Fingers, mouse and keys, on a figure and on the page around it.
/* global figure, events */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ball, ballReaches, heard, markup, openArticle, pair, spacer, toClient } from './support/figures.js';
import { desktop, frames, phone, touchscreen, useChromium } from './support/index.js';

const site = useChromium();
const held = (page) => page.evaluate(() => [0, 1].filter((id) => figure.world.isHeld(id)));

test('a swipe from a ball moves the ball, and one from empty space moves the page', async (t) => {
  const page = await openArticle(site, t, markup() + spacer, phone);
  const finger = await touchscreen(page);
  await finger.down(await toClient(page, 4, 4.5));
  await finger.move(await toClient(page, 4, 7.5));
  await ballReaches(page, 0, 4, 7.5);
  await finger.up();
  assert.equal(await page.evaluate(() => scrollY), 0);

  await finger.swipe(await toClient(page, 8, 1), await toClient(page, 8, 8));
  await page.waitForFunction(() => scrollY > 40);
  assert.deepEqual(await heard(page, 'grab'), [{ ball: 0 }]);
});

test('the wheel scrolls the page, even over a ball', async (t) => {
  const page = await openArticle(site, t, markup() + spacer);
  const [left, right] = [await toClient(page, 4, 4.5), await toClient(page, 12, 4.5)];
  await page.mouse.move(left.x, left.y);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => scrollY === 100);
  assert.equal((await toClient(page, 12, 4.5)).x, right.x);
});

test('two fingers hold two balls, and lifting one leaves the other held', async (t) => {
  const page = await openArticle(site, t, markup(), phone);
  const fingers = await touchscreen(page);
  await fingers.down(await toClient(page, 4, 4.5), 0);
  await fingers.down(await toClient(page, 12, 4.5), 1);
  await fingers.moveAll([await toClient(page, 3, 7), await toClient(page, 13, 2)]);
  await ballReaches(page, 0, 3, 7);
  await ballReaches(page, 1, 13, 2);
  await fingers.up(0);
  await fingers.move(await toClient(page, 10, 6), 1);
  await ballReaches(page, 1, 10, 6);
  assert.deepEqual(await held(page), [1]);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);
});

test('a touch 10 px beside a tiny ball picks it', async (t) => {
  const page = await openArticle(site, t, markup({ balls: [{ x: 8, y: 4, radius: 0.05 }] }), phone);
  const rim = await toClient(page, 8.05, 4);
  await (await touchscreen(page)).down({ x: rim.x + 10, y: rim.y });
  assert.deepEqual(await heard(page, 'grab'), [{ ball: 0 }]);
});

test('releasing the mouse outside the figure lets go', async (t) => {
  const page = await openArticle(site, t, markup());
  const start = await toClient(page, 4, 4.5);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(20, start.y, { steps: 4 });
  await ballReaches(page, 0, 1, 4.5);
  await page.mouse.up();
  assert.deepEqual(await heard(page, 'release'), [{ ball: 0 }]);
  assert.deepEqual(await held(page), []);
});

test('a cancelled touch throws nothing', async (t) => {
  const page = await openArticle(site, t, markup(), phone);
  const finger = await touchscreen(page);
  await finger.down(await toClient(page, 4, 4.5));
  await finger.move(await toClient(page, 8, 7), 0, 4);
  await finger.cancel();
  await heard(page, 'release');
  const { vx, vy } = await ball(page, 0);
  assert.deepEqual([vx, vy, await held(page)], [0, 0, []]);
});

test('one quick tap on a button fires once', async (t) => {
  const page = await openArticle(site, t, markup({ balls: [{ x: 4, y: 4, vx: 1 }] }, 'controls="step play"'), phone);
  const finger = await touchscreen(page);
  const tap = async (name) => {
    const box = await page.getByRole('button', { name }).boundingBox();
    assert.ok(box.width >= 44 && box.height >= 44, 'finger-sized');
    await finger.tap({ x: box.x + 22, y: box.y + 22 });
  };
  await tap('Step');
  await heard(page, 'change');
  await frames(page, 5);
  assert.equal(await page.evaluate(() => figure.world.time), 1 / 60);
  await tap('Play');
  await page.getByRole('button', { name: 'Pause' }).waitFor();
  await frames(page, 5);
  assert.equal(await page.evaluate(() => figure.playing), true);
});

test('the cue shoots by right button, and by finger with the tool', async (t) => {
  const page = await openArticle(site, t, markup(pair, 'controls="tool" paused'), { ...desktop, hasTouch: true });
  const [start, back] = [await toClient(page, 4, 4.5), await toClient(page, 1, 4.5)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(back.x, back.y, { steps: 3 });
  await page.mouse.up({ button: 'right' });
  assert.ok((await ball(page, 0)).vx > 0);

  await page.getByRole('button', { name: 'Shoot' }).click();
  await (await touchscreen(page)).swipe(await toClient(page, 12, 4.5), await toClient(page, 12, 1));
  assert.ok((await ball(page, 1)).vy > 0);
  assert.equal(await page.evaluate(() => figure.playing), false);
});

test('a locked figure scrolls from a ball too', async (t) => {
  const page = await openArticle(site, t, markup(pair, 'locked') + spacer, phone);
  await (await touchscreen(page)).swipe(await toClient(page, 4, 4.5), await toClient(page, 4, 9));
  await page.waitForFunction(() => scrollY > 20);
  assert.deepEqual(await page.evaluate(() => [[...figure.world.state()], events]), [[4, 4.5, 0, 0, 12, 4.5, 0, 0], []]);
});

test("the page's inputs, canvas and title are untouched", async (t) => {
  const body = `<input id="a"><input id="b"><canvas id="canvas" width="30" height="20"></canvas>${markup()}`;
  const page = await openArticle(site, t, body);
  await page.focus('#a');
  await page.keyboard.type('n p!');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Tab');
  await page.keyboard.type('x');
  assert.deepEqual(
    [await page.inputValue('#a'), await page.inputValue('#b'), await page.title()],
    ['n p', 'x', 'Host'],
  );
  const seen = await page.evaluate(() => {
    const canvas = document.getElementById('canvas');
    return [canvas.width, canvas.height, !!canvas.getContext('2d'), figure.playing, events.length];
  });
  assert.deepEqual(seen, [30, 20, true, false, 0]);
});

test('the keyboard picks, moves and shoots a ball, aloud, and Tab moves on', async (t) => {
  const page = await openArticle(site, t, markup(pair, 'paused') + spacer);
  const said = (pattern) => page.locator('[aria-live]').filter({ hasText: pattern }).waitFor({ state: 'attached' });
  await page.keyboard.press('Tab');
  await page.keyboard.press('n');
  await said('Ball 2: 3.142 kg, at x 12, y 4.5 m');
  await page.keyboard.press('ArrowDown');
  await page.waitForFunction(() => figure.world.ball(1).y < 4.5);
  await page.keyboard.press('Enter');
  await said('Aiming at');
  await page.keyboard.press('Enter');
  assert.deepEqual(await heard(page, 'shot'), [{ ball: 1 }]);
  const { vx, vy } = await ball(page, 1);
  assert.ok(Math.hypot(vx, vy) > 0);
  await page.keyboard.press(' ');
  assert.deepEqual(await page.evaluate(() => [figure.playing, scrollY]), [true, 0]);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  assert.equal(await page.evaluate(() => figure.playing), false);
});

test('letting go of a moving ball throws it at the speed of the hand', async (t) => {
  const page = await openArticle(site, t, markup({ balls: [{ x: 2, y: 4.5, radius: 1 }], bounds: { edges: 'open' } }));
  const session = await page.context().newCDPSession(page);
  const [from, to] = [await toClient(page, 2, 4.5), await toClient(page, 3, 4.5)];
  // The events carry their own times, so that a busy machine changes nothing: 0.05 m every 10 ms.
  const start = Date.now() / 1000;
  const send = (type, tick) => {
    const x = from.x + (to.x - from.x) * 0.05 * tick;
    const event = { type, x, y: from.y, button: 'left', clickCount: 1, timestamp: start + tick / 100 };
    return session.send('Input.dispatchMouseEvent', event);
  };
  await send('mousePressed', 0);
  for (let tick = 1; tick <= 15; tick++) await send('mouseMoved', tick);
  await send('mouseReleased', 15);
  await heard(page, 'release');
  const { vx, vy } = await ball(page, 0);
  assert.ok(Math.abs(vx - 5) < 0.25 && Math.abs(vy) < 0.25, `${vx}, ${vy}`);
});
