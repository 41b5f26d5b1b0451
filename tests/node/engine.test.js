import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { createWorld, loadGeometry } from '../../dist/engine.js';
import { advance, near, randomNumbers, read } from './support.js';

const headOn = { balls: [{ x: 2, y: 4, mass: 1, vx: 5 }, { x: 6, y: 4, mass: 3 }] };
const xy = (x, y) => ({ x, y });

test('a step moves the balls, and the state is the caller’s own', async () => {
  const world = await createWorld(headOn);
  const start = world.state();
  assert.equal(world.step(0.1), 0.1);
  near([...world.state(), world.time], [2.5, 4, 5, 0, 6, 4, 0, 0, 0.1]);
  assert.deepEqual(start, Float64Array.of(2, 4, 5, 0, 6, 4, 0, 0));
  assert.equal(world.state(start), start);
  assert.deepEqual(start, world.state());
});

test('the log takes an impact apart', async () => {
  const world = await createWorld(headOn);
  world.logImpacts();
  near(world.stepToImpact(10), 0.6);
  assert.equal(world.collisionCount, 1);
  near(world.takeImpacts(), [
    {
      time: 0.6,
      ball: 0,
      other: { kind: 'ball', id: 1 },
      point: xy(5.5, 4),
      normal: xy(1, 0),
      impulse: 7.5,
      restitution: 1,
      ballBefore: xy(5, 0),
      ballAfter: xy(-2.5, 0),
      otherBefore: xy(0, 0),
      otherAfter: xy(2.5, 0),
    },
  ]);
  world.stepToImpact(10);
  assert.deepEqual(world.takeImpacts().map(({ other }) => other), [{ kind: 'edge', id: 'left' }]);
});

test('totals and the ledger account for the energy', async () => {
  const world = await createWorld({ ...headOn, restitution: 0 });
  near(world.totals(), { mass: 4, kineticEnergy: 12.5, potentialEnergy: 0, momentum: xy(5, 0), centreOfMass: xy(5, 4) });
  world.step(1);
  near(world.ledger(), {
    ...{ ballLoss: 9.375, wallLoss: 0, contactLoss: 0, dragLoss: 0 },
    ...{ handWork: 0, editWork: 12.5, settingsWork: 0, wrapWork: 0, overlapWork: 0 },
    ...{ handImpulse: xy(0, 0), editImpulse: xy(5, 0), gravityImpulse: xy(0, 0) },
    ...{ wallImpulse: xy(0, 0), dragImpulse: xy(0, 0) },
  });
});

test('balls are added, changed field by field, and removed', async () => {
  const world = await createWorld();
  const ball = { x: 1, y: 2, vx: 3, vy: 4, ax: 5, ay: 6, radius: 0.25, mass: 7, restitution: 0.5, fixed: false };
  const id = world.addBall({ ...ball, color: 'red', label: 'é 🎱' });
  world.updateBall(id, { x: 8, label: undefined });
  assert.deepEqual(world.ball(id), { ...ball, x: 8, color: '#ff0000', label: 'é 🎱' });
  world.applyImpulse(id, 7, -14);
  world.updateBall(id, { ...world.ball(id), radius: 1, mass: null, restitution: null, color: null, label: '' });
  near(world.ball(id), { ...ball, x: 8, vx: 4, vy: 2, radius: 1, mass: Math.PI, restitution: null, color: null, label: '' });

  assert.equal(world.addBalls([{ x: 2, y: 2, mass: 2 }, { x: 4, y: 2, radius: 0.1, mass: 3, label: 'b' }]), 1);
  world.removeBall(id);
  assert.deepEqual([world.hasBall(id), world.hasBall(1), world.ballCount, world.ball(2).label], [false, true, 2, 'b']);
  assert.deepEqual([...world.ballIds(), ...world.radii(), ...world.masses()], [1, 2, 0.5, 0.1, 2, 3]);
  assert.equal(world.addBall({ x: 9, y: 2 }), 3);
});

test('walls and settings are changed field by field', async () => {
  const world = await createWorld({ title: 'T', description: 'D', drag: 0.5 });
  const id = world.addWall({ x1: 1, y1: 2, x2: 3, y2: 4 });
  world.updateWall(id, { x2: 5, radius: 0.1 });
  assert.deepEqual(world.wall(id), { x1: 1, y1: 2, x2: 5, y2: 4, radius: 0.1, restitution: null });
  assert.deepEqual([...world.wallIds(), world.hasWall(id)], [0, true]);
  world.removeWall(id);
  assert.deepEqual([world.wallCount, world.hasWall(id), world.title, world.description], [0, false, 'T', 'D']);

  world.updateSettings({ bounds: { edges: 'wrap' }, gravity: [1, -2], response: 'detect', sleep: false });
  assert.deepEqual(world.settings(), {
    bounds: { width: 16, height: 9, edges: 'wrap' },
    gravity: [1, -2],
    restitution: 1,
    drag: 0.5,
    response: 'detect',
    sleep: false,
  });
});

test('queries find balls, walls and edges', async () => {
  const world = await createWorld({ ...headOn, walls: [{ x1: 10, y1: 0, x2: 10, y2: 9 }] });
  assert.deepEqual([world.ballAt(2.1, 4), world.ballAt(5, 4), world.ballAt(5, 4, 0.6)], [0, null, 1]);
  assert.deepEqual(world.ballsIn({ x: 3, y: 0, width: 2.6, height: 9 }), [1]);
  const hit = { target: { kind: 'ball', id: 1 }, distance: 1.5, point: xy(5.5, 4), normal: xy(-1, 0) };
  near(world.castRay(xy(4, 4), xy(2, 0)), hit);
  near(world.castCircle(world.ball(0), xy(1, 0), 10, 0), { ...hit, distance: 3 });
  assert.equal(world.castRay(xy(4, 4), xy(1, 0), 1), null);
  assert.deepEqual(world.castRay(xy(8, 4), xy(1, 0)).target, { kind: 'wall', id: 0 });
  assert.deepEqual(world.castRay(xy(8, 4), xy(0, 1)).target, { kind: 'edge', id: 'top' });
});

test('contacts report an overlap, and untangle removes it', async () => {
  const world = await createWorld({ response: 'detect', balls: [xy(4, 4), xy(4.75, 4)] });
  const [{ point, ...contact }, ...others] = world.contacts();
  near([contact, point.y, others], [{ ball: 0, other: { kind: 'ball', id: 1 }, normal: xy(1, 0), depth: 0.25 }, 4, []]);
  world.updateSettings({ response: 'separate' });
  world.untangle();
  assert.ok(world.ball(1).x - world.ball(0).x > 0.999);
});

test('a grip pulls its ball, and the world says why it is in lasting contact', async () => {
  const world = await createWorld({ balls: [xy(4, 4), { x: 1, y: 1, fixed: true }] });
  const grip = world.grab(0);
  grip.moveTo(9, 6);
  advance(world, 120);
  assert.ok(Math.hypot(world.ball(0).x - 9, world.ball(0).y - 6) < 0.01);
  assert.deepEqual(world.ballStatus(0), { method: 'contact', reason: 'held' });
  assert.deepEqual(world.status(), { exact: 0, contact: 1, asleep: 0, fixed: 1, reason: 'held' });
  assert.ok(world.isHeld(0));
  grip.release();
  grip.release();
  assert.ok(!world.isHeld(0));
  assert.throws(() => grip.moveTo(1, 1), /released/);
  const lost = world.grab(0);
  world.removeBall(0);
  assert.throws(() => lost.moveTo(1, 1), Error);
  lost.release();
  world.step(1);
  assert.ok(world.atRest);
});

test('a snapshot brings back balls, ids and looks, as often as asked', async () => {
  const world = await createWorld({ balls: [{ x: 1, y: 1, vx: 1, label: 'kept' }] });
  world.step(1);
  const [snapshot, before] = [world.snapshot(), world.toText()];
  for (let i = 0; i < 2; i++) {
    world.removeBall(0);
    assert.equal(world.addBall(xy(5, 5)), 1);
    world.step(1);
    world.restore(snapshot);
    assert.deepEqual([world.toText(), world.time], [before, snapshot.time]);
  }
  snapshot.dispose();
  assert.throws(() => world.restore(snapshot), /snapshot has been disposed of/);
});

test('a ball that was held in a snapshot stays held only while its grip lasts', async () => {
  const world = await createWorld({ gravity: [0, -10], balls: [xy(8, 8)] });
  const grip = world.grab(0);
  const snapshot = world.snapshot();
  world.restore(snapshot);
  grip.moveTo(4, 8);
  world.step(1);
  assert.ok(Math.abs(world.ball(0).x - 4) < 1e-3);

  grip.release();
  world.restore(snapshot);
  world.step(1);
  near([world.isHeld(0), world.ball(0).y], [false, 3]);
  world.grab(0);
  assert.ok(world.isHeld(0));
});

test('restoring leaves the log on, and brings back no impact', async () => {
  const world = await createWorld(headOn);
  const start = world.snapshot();
  world.logImpacts();
  world.step(1);
  const later = world.snapshot();
  assert.equal(world.takeImpacts().length, 1);
  world.restore(later);
  assert.equal(world.takeImpacts().length, 0);
  world.restore(start);
  world.step(1);
  assert.equal(world.takeImpacts().length, 1);
});

test('a scene is the same from text and from an object, and survives a round trip', async () => {
  const world = await createWorld(read('tests/scene/fixtures/version-1.json'));
  const random = randomNumbers(1);
  for (let i = 0; i < 200; i++) world.addBall({ x: random(0, 20), y: random(0, 10), vx: random() ** 99, vy: -0 });
  for (const scene of [world.toScene(), world.toText()]) {
    const again = await createWorld(scene);
    assert.deepEqual(again.state(), world.state());
    assert.equal(again.toText(), world.toText());
  }
});

test('worlds are independent', async () => {
  const [a, b] = await Promise.all([createWorld(headOn), createWorld(headOn)]);
  a.step(1);
  a.dispose();
  assert.deepEqual([b.time, b.ball(0).x], [0, 2]);
});

test('the geometry tests are plain functions', async () => {
  const { overlap, collides } = await loadGeometry();
  const verdicts = ['apart', 'touching', 'overlapping'];
  const circles = [1.5, 2, 2.5].map((radius) => ({ x: 3, y: 4, radius }));
  assert.deepEqual(circles.map((circle) => overlap({ x: 0, y: 0, radius: 3 }, circle)), verdicts);
  assert.deepEqual(circles.map((circle) => collides({ x: 0, y: 0, radius: 3 }, circle)), [false, true, true]);
  assert.deepEqual([5, 4, 3].map((y) => overlap({ x: 0, y: 0, radius: 5 }, xy(3, y))), verdicts);
  assert.deepEqual([7, 6, 5].map((z) => overlap({ x: 0, y: 0, z: 0, radius: 7 }, { x: 2, y: 3, z })), verdicts);
  assert.throws(() => overlap(xy(0, NaN), xy(0, 0)), /a\.y must be a finite number/);
  assert.throws(() => overlap(xy(0, 0), { x: 0, y: 0, radius: -1 }), /b\.radius must be at least 0/);
});

test('it runs in a worker', async () => {
  const engine = JSON.stringify(new URL('../../dist/engine.js', import.meta.url));
  const worker = new Worker(
    `import(${engine}).then(({ createWorld }) => createWorld({ fill: [{ count: 3 }] }))
       .then((world) => require('node:worker_threads').parentPort.postMessage(world.ballCount))`,
    { eval: true },
  );
  assert.deepEqual(await once(worker, 'message'), [3]);
});
