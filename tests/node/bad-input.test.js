import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld } from '../../dist/engine.js';

const scene = { balls: [{ x: 2, y: 4, vx: 1, label: 'a' }], walls: [{ x1: 9, y1: 1, x2: 9, y2: 2 }] };
const point = { x: 1, y: 1 };
const loop = {};
loop.bounds = loop;

test('a bad scene is rejected by name', async () => {
  for (const [bad, message] of [
    [null, /a scene must be an object, not null/],
    [Promise.resolve({}), /a scene must be an object, not of type Promise/],
    ['{\n"drag": 1,}', /line 2, column 11/],
    [{ balls: [point, { x: NaN, y: 1 }] }, /balls\[1\]\.x must be a number, not NaN/],
    [{ balls: [point, undefined] }, /balls\[1\] must be an object, not undefined/],
    [{ balls: new Array(2 ** 31) }, /balls must have at most 500000 items/],
    [{ fill: [{ radius: Math.random }] }, /fill\[0\]\.radius must be .* not of type Function/],
    [{ title: 'a'.repeat(1e6) }, /title must be at most 1000 bytes/],
    [{ springs: [], version: 2 }, /version 2 is newer/],
    [loop, /bounds has no key "bounds"/],
    [' '.repeat(128e6 + 1), /at most 128 MB/],
  ]) {
    await assert.rejects(createWorld(bad), message);
  }
});

test('a bad call is an Error that changes nothing', async () => {
  const [world, twin] = [await createWorld(scene), await createWorld(scene)];
  for (const [call, message] of [
    [() => world.step(), /seconds must be a finite number, not undefined/],
    [() => world.step('1'), /seconds must be a finite number, not "1"/],
    [() => world.step(-1), /seconds/],
    [() => world.addBall(), /a ball must be an object/],
    [() => world.addBall({ x: 1 }), /y is missing/],
    [() => world.addBall({ ...point, raduis: 1 }), /has no key "raduis"/],
    [() => world.addBall({ ...point, label: 'a'.repeat(201) }), /label must be at most 200 bytes/],
    [() => world.addBalls([point, { ...point, radius: 99 }]), /balls\[1\]\.radius/],
    [() => world.addBalls(point), /balls must be a list/],
    [() => world.updateBall(0, { label: 'b', mass: NaN }), /mass must be a number, not NaN/],
    [() => world.updateBall(0, { color: 'red', radius: -1 }), /radius must be above 0/],
    [() => world.updateBall(7, {}), /7/],
    [() => world.removeBall(2 ** 32), /id must be a whole number/],
    [() => world.removeBall(0.5), /id must be a whole number/],
    [() => world.removeBall(null), /id must be a whole number/],
    [() => world.grab(7), /7/],
    [() => world.applyImpulse(0, Infinity, 0), /x must be a finite number/],
    [() => world.updateWall(0, { x1: '1' }), /x1 must be a number/],
    [() => world.removeWall(7), /7/],
    [() => world.updateSettings({ drag: 1, balls: [] }), /has no key "balls"/],
    [() => world.updateSettings({ drag: 1, restitution: 2 }), /restitution must be from 0 to 1/],
    [() => world.castRay(point, [1, 0]), /heading\.x must be a finite number/],
    [() => world.state(new Float64Array(3)), /length 4/],
    [() => world.restore({ time: 0 }), /snapshot must come from/],
  ]) {
    assert.throws(call, message, String(call));
  }
  for (const each of [world, twin]) {
    assert.equal(each.addBall(point), 1);
    each.step(1);
  }
  assert.equal(world.toText(), twin.toText());
});

test('errors do not wear the module out', async () => {
  const world = await createWorld(scene);
  for (let i = 0; i < 20_000; i++) assert.throws(() => world.addBall({ x: 1 }), /y is missing/);
  assert.equal(world.step(1), 1);
});

test('a world that has been disposed of says so', async () => {
  const world = await createWorld(scene);
  const grip = world.grab(0);
  world.dispose();
  world.dispose();
  for (const use of [() => world.time, () => world.state(), () => world.step(1), () => grip.moveTo(1, 1)]) {
    assert.throws(use, /world has been disposed of/);
  }
});

test('running out of memory is an Error, and other worlds go on', async () => {
  const small = await createWorld(scene);
  const large = await createWorld({ bounds: { width: 900, height: 900 }, fill: [{ count: 200_000 }] });
  const snapshots = [];
  assert.throws(() => {
    for (;;) snapshots.push(large.snapshot());
  }, /out of memory/);
  snapshots.pop().dispose();
  assert.equal(small.step(1), 1);
  for (const snapshot of snapshots) snapshot.dispose();
  assert.equal(large.state().length, 800_000);
  large.dispose();
});
