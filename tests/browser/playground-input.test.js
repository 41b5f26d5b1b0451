/* global carom */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { centre, near, openPlayground } from './playground/driver.js';
import { colorDistance, frames, picture, useChromium } from './support/index.js';

const site = useChromium();
const mouse = { viewport: { width: 900, height: 500 }, hasTouch: false, isMobile: false };
const bounds = { width: 10, height: 10 };
const pair = { bounds, balls: [{ x: 3, y: 5, radius: 0.8 }, { x: 7, y: 5, radius: 0.8 }] };

const reaches = (user, id, x, y) =>
  user.until(([id, x, y]) => Math.hypot(carom.world.ball(id).x - x, carom.world.ball(id).y - y) < 0.06, [id, x, y]);
const held = (user, id) => user.page.evaluate((id) => carom.world.isHeld(id), id);
const play = (user) => user.page.evaluate(() => carom.play());

test('two fingers hold two balls, and one stays held when the other lifts', async (t) => {
  const user = await openPlayground(site, t, { scene: pair });
  await play(user);
  await user.finger.down(await user.at(3, 5), 0);
  await user.finger.down(await user.at(7, 5), 1);
  await user.finger.moveAll({ 0: await user.at(2, 8), 1: await user.at(8, 2) });
  await reaches(user, 0, 2, 8);
  await reaches(user, 1, 8, 2);
  await user.finger.up(0);
  await user.finger.move(await user.at(5, 2), 1);
  await reaches(user, 1, 5, 2);
  assert.deepEqual([await held(user, 0), await held(user, 1)], [false, true]);
});

test('a touch 10 px beside a tiny ball takes it, and a cancelled touch throws nothing', async (t) => {
  const user = await openPlayground(site, t, { scene: { bounds, balls: [{ x: 2, y: 5, radius: 0.03 }] } });
  await play(user);
  const { x, y } = await user.at(2, 5);
  await user.finger.down({ x: x + 11, y });
  await user.until(() => carom.world.isHeld(0));
  await user.finger.move(await user.at(8, 5), 0, 4);
  await user.finger.cancel();
  await user.until(() => !carom.world.isHeld(0));
  const { vx, vy } = await user.ball(0);
  assert.equal(Math.hypot(vx, vy), 0);
});

test('a ball let go outside the canvas is not left held', async (t) => {
  const user = await openPlayground(site, t, { scene: pair, ...mouse });
  await play(user);
  const { x, y } = await user.at(3, 5);
  await user.page.mouse.move(x, y);
  await user.page.mouse.down();
  await user.page.mouse.move(-40, y, { steps: 4 });
  await reaches(user, 0, 0.8, 5);
  assert.ok(await held(user, 0));
  await user.page.mouse.up();
  await user.until(() => !carom.world.isHeld(0));
});

test('a ball let go while the finger moves is thrown that way', async (t) => {
  const scene = { bounds: { ...bounds, edges: 'open' }, balls: [{ x: 2, y: 5 }] };
  const user = await openPlayground(site, t, { scene });
  await play(user);
  const { x, y } = await user.at(2, 5);
  const metre = (await user.at(3, 5)).x - x;
  // Stamped with their own times, so that the finger moves at 10 m/s however slowly the page runs.
  const session = await user.page.context().newCDPSession(user.page);
  const start = Date.now() / 1000;
  for (let step = 0; step <= 8; step++) {
    const type = { 0: 'touchStart', 8: 'touchEnd' }[step] ?? 'touchMove';
    const moves = Math.min(step, 7);
    const touchPoints = [{ x: x + (moves * metre) / 2, y }];
    await session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: start + moves / 20 });
  }
  await user.until(() => !carom.world.isHeld(0));
  const { vx, vy } = await user.ball(0);
  near(vx, 10, 1);
  near(vy, 0, 0.1);
});

test('the cue shoots away from the pull, by right button and by finger', async (t) => {
  const scene = { bounds: { ...bounds, edges: 'open' }, balls: [{ x: 5, y: 5 }] };
  const byMouse = await openPlayground(site, t, { scene, ...mouse });
  const [from, to] = [await byMouse.at(5, 5), await byMouse.at(3, 5)];
  await byMouse.page.mouse.move(from.x, from.y);
  await byMouse.page.mouse.down({ button: 'right' });
  await byMouse.page.mouse.move(to.x, to.y, { steps: 3 });
  await byMouse.page.mouse.up({ button: 'right' });
  await byMouse.until(() => carom.playing && carom.world.ball(0).vx > 0);
  await byMouse.page.close();

  const user = await openPlayground(site, t, { scene });
  await user.press('Cue');
  await user.finger.swipe(await user.at(5, 5), await user.at(5, 3));
  await user.until(() => carom.world.ball(0).vy > 0);
});

test('a pinch and the wheel zoom', async (t) => {
  const user = await openPlayground(site, t, { scene: pair });
  const scale = async () => (await user.at(1, 0)).x - (await user.at(0, 0)).x;
  const before = await scale();
  const { x, y } = await user.at(5, 8);
  await user.finger.down({ x: x - 40, y }, 0);
  await user.finger.down({ x: x + 40, y }, 1);
  await user.finger.moveAll({ 0: { x: x - 80, y }, 1: { x: x + 80, y } });
  await user.finger.cancel();
  near((await scale()) / before, 2, 0.05);
  await user.press('Fit the view');
  near(await scale(), before, 0.01);
  await user.page.mouse.move(x, y);
  await user.page.mouse.wheel(0, -200);
  await user.until((before) => carom.toClient(1, 0).x - carom.toClient(0, 0).x > 1.1 * before, before);
});

test('one quick tap fires a button once, and a cancelled one not at all', async (t) => {
  const user = await openPlayground(site, t, { scene: pair });
  const steps = () => user.page.evaluate(() => Math.round(carom.world.time * 60));
  await user.press('Step');
  assert.equal(await steps(), 1);
  const step = centre(await user.find('Step'));
  await user.finger.down(step);
  await frames(user.page, 3);
  await user.finger.cancel();
  await user.settle();
  assert.equal(await steps(), 1);
  await user.press('Step', 'Step', 'World', '+1');
  assert.equal(await steps(), 3);
  await user.expect('Balls', '3');
});

test('a finger scrolls the sheet without moving the slider under it, and the balls stay in view', async (t) => {
  const user = await openPlayground(site, t, { scene: pair });
  await user.press('World');
  const slider = await user.reach('Restitution');
  assert.ok((await user.at(0, 0)).y < (await user.find('Detect')).y);
  assert.ok((await user.at(0, 0)).y - (await user.at(0, 10)).y > 300);
  for (const name of ['Play', 'Step', 'Cue', 'Timeline', 'World', 'Bounce', 'Gravity']) {
    assert.ok((await user.find(name)).height >= 44, `${name} is too small for a finger`);
  }

  await user.finger.swipe(centre(slider), { x: slider.x + slider.width / 4, y: centre(slider).y });
  await user.settle();
  const { restitution } = await user.scene();
  near(restitution, 0.25, 0.03);
  await user.finger.swipe(centre(slider), { x: centre(slider).x + 10, y: slider.y - 60 });
  await user.settle();
  assert.ok((await user.find('Restitution')).y < slider.y - 40);
  assert.equal((await user.scene()).restitution, restitution);
});

test('keys play, pick and work the panel', async (t) => {
  const user = await openPlayground(site, t, { scene: pair, ...mouse });
  const press = async (...keys) => {
    for (const key of keys) await user.page.keyboard.press(key).then(user.settle);
  };
  await press('n', 'ArrowUp');
  assert.ok((await user.ball(0)).y > 5);
  await press('Space');
  assert.ok(await user.page.evaluate(() => carom.playing));
  await press('Tab', 'Tab', 'Enter');
  await user.find('Restitution');
});

for (const ratio of [1, 2, 2.625, 3]) {
  test(`at pixel ratio ${ratio}, upright and rotated, a ball is round, sharp and where it is touched`, async (t) => {
    const scene = { bounds, balls: [{ x: 5, y: 5, radius: 3, color: '#ff0000' }] };
    const user = await openPlayground(site, t, { scene, deviceScaleFactor: ratio, viewport: { width: 320, height: 568 } });
    for (const viewport of [{ width: 320, height: 568 }, { width: 568, height: 320 }]) {
      await user.page.setViewportSize(viewport);
      await user.until((width) => document.querySelector('canvas').width === width, Math.round(viewport.width * ratio));
      await user.settle();
      const middle = await user.at(5, 5);
      const radius = (await user.at(8, 5)).x - middle.x;
      const towards = (angle, distance) => ({ x: middle.x + distance * Math.cos(angle), y: middle.y + distance * Math.sin(angle) });

      const shot = await picture(user.page);
      const field = shot.at(await user.at(1, 9));
      for (let angle = 0; angle < 6.2; angle += Math.PI / 4) {
        assert.ok(colorDistance(shot.at(towards(angle, radius - 2 / ratio)), field) > 150, `inside at ${angle}`);
        assert.ok(colorDistance(shot.at(towards(angle, radius + 2 / ratio)), field) < 12, `outside at ${angle}`);
      }

      await play(user);
      await user.finger.down(towards(4, radius - 2));
      await user.until(() => carom.world.isHeld(0));
      await user.finger.cancel();
      await user.load(scene);
    }
  });
}
