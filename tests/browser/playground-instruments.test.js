/* global carom */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { centre, near, openPlayground } from './playground/driver.js';
import { useChromium } from './support/index.js';

const site = useChromium();

// 2 kg at 3 m/s meets 1 kg at rest after 1 s. With e = 0.5 the impulse is 1.5 * 3 / (1/2 + 1/1) = 3 kg m/s,
// which leaves 1.5 and 3 m/s, and 6.75 J of the 9.
const headOn = {
  title: 'Head on',
  bounds: { width: 20, height: 12 },
  restitution: 0.5,
  balls: [
    { x: 2, y: 6, radius: 1, vx: 3, mass: 2 },
    { x: 7, y: 6, radius: 1, mass: 1 },
  ],
};

const readouts = (user) => user.page.evaluate(() => carom.controls().map(({ name, value }) => `${name}: ${value}`));
const advance = (user, steps) => user.page.evaluate((steps) => Array.from({ length: steps }, carom.step), steps);

test('the overlap instrument follows a dragged circle, and snaps to touching', async (t) => {
  const balls = [{ x: 2, y: 2, radius: 1 }, { x: 5, y: 6, radius: 2 }];
  const user = await openPlayground(site, t, { scene: { bounds: { width: 10, height: 10 }, response: 'detect', balls } });
  await user.press('Measure', 'Overlap');
  await user.find('Apart');
  await user.expect('Distance', '5 m');
  await user.expect('Sum of radii', '3 m');
  await user.finger.down(await user.at(2, 2));
  await user.finger.move(await user.at(1.93, 6));
  await user.find('Touching');
  await user.finger.move(await user.at(4, 6));
  await user.find('Overlapping');
});

test('the inspector walks through an impact with its numbers', async (t) => {
  const user = await openPlayground(site, t, { scene: headOn });
  await user.press('Measure', 'Impact', 'Inspect the next impact');
  await user.expect('Time', '1.00 s');
  const seen = await readouts(user);
  while (!seen.includes('Next impact: ')) {
    await user.press('Continue');
    seen.push(...(await readouts(user)));
  }
  assert.ok(seen.includes('Impulse: 3 kg m/s'), seen.join('\n'));
  assert.ok(seen.some((line) => /1\.5\b.* m\/s/.test(line)), seen.join('\n'));
});

test('the plots account for the energy, and the CSV holds the same numbers', async (t) => {
  const user = await openPlayground(site, t, { scene: headOn });
  await advance(user, 90);
  await user.press('Measure', 'Plots');
  await user.expect('At the start', '9 J');
  await user.expect('Kinetic', '6.75');
  await user.expect('From restitution', '-2.25 J');
  await user.expect('Along x', '6');
  await user.expect('Impacts', '1');

  const { name, text } = await user.download(() => user.press('Download CSV'));
  assert.equal(name, 'head-on.csv');
  const rows = text.trim().split(/\r?\n/).map((line) => line.split(','));
  const kinetic = rows[0].findIndex((heading) => heading.startsWith('kinetic'));
  near(Number(rows[1][kinetic]), 9, 1e-12);
  near(Number(rows.at(-1)[kinetic]), 6.75, 1e-12);
});

test('the counter of the pi scene ends at 314', async (t) => {
  const user = await openPlayground(site, t, { path: 'index.html?scene=pi' });
  await advance(user, 1200);
  await user.expect('Counter', '314 impacts');
});

test('the pool break opens the rack into a mirror image', async (t) => {
  const user = await openPlayground(site, t, { path: 'index.html?scene=pool-break' });
  await advance(user, 600);
  const { balls, bounds } = await user.scene();
  for (const { x, y } of balls) {
    const mirrored = balls.some((other) => Math.hypot(other.x - x, other.y - (bounds.height - y)) < 1e-3);
    assert.ok(mirrored, `no ball mirrors the one at ${x}, ${y}`);
  }
  const across = balls.map(({ y }) => y);
  assert.ok(Math.max(...across) - Math.min(...across) > bounds.height / 2);
});

test('the timeline and step back return to earlier moments, bit for bit', async (t) => {
  const user = await openPlayground(site, t, { scene: { ...headOn, gravity: [0, -10], drag: 0.1 } });
  const states = await user.page.evaluate(() =>
    Array.from({ length: 121 }, (_, step) => (step > 0 && carom.step(), [...carom.world.state()])),
  );
  const now = () => user.page.evaluate(() => ({ step: Math.round(carom.world.time * 60), state: [...carom.world.state()] }));
  await user.press('Step back');
  assert.deepEqual(await now(), { step: 119, state: states[119] });

  const track = await user.find('Timeline');
  await user.finger.swipe({ x: track.x + track.width - 12, y: centre(track).y }, centre(track));
  await user.until(() => Math.abs(carom.world.time - 1) < 0.04);
  await user.settle();
  const { step, state } = await now();
  assert.deepEqual(state, states[step]);
});

test('the panel names the solver in use', async (t) => {
  const user = await openPlayground(site, t, { scene: headOn });
  await user.press('World');
  await user.expect('Solver', 'Exact impacts');
  await user.load({ gravity: [0, -10], restitution: 0, sleep: false, balls: [{ x: 8, y: 0.5 }, { x: 8, y: 1.5 }] });
  await advance(user, 30);
  await user.expect('Solver', 'Lasting contact');
});

test('on a device that cannot keep up, the simulation slows and says so', async (t) => {
  const user = await openPlayground(site, t, { scene: headOn });
  await user.page.evaluate(() => {
    // By this clock every step takes a tenth of a second.
    let now = performance.now();
    performance.now = () => (now += 100);
  });
  await user.press('Speed', 'Speed', 'Speed', 'Speed', 'Speed');
  await user.expect('Speed', '2×');
  await user.page.evaluate(() => carom.play());
  assert.match((await user.find('Slowed')).value, /^Slowed to \d+% to keep up$/);
});
