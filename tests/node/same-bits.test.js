// The native command and the wasm engine agree to the last bit, from the scene's text onwards.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld } from '../../dist/engine.js';
import { advance, gallery, randomNumbers, read, trajectory } from './support.js';

async function compare(scene) {
  const world = await createWorld(scene);
  // 10,000 steps, or for a large scene as many as keep the test short.
  const half = world.ballCount <= 200 ? 5000 : Math.ceil(200_000 / world.ballCount);
  const native = trajectory(scene, '--seconds', (2 * half) / 60).flatMap((row) => row.slice(2));
  advance(world, half);
  const snapshot = world.snapshot();
  for (const pass of ['straight through', 'restored midway']) {
    advance(world, half);
    const state = world.state();
    assert.equal(state.length, native.length);
    const at = native.findIndex((number, i) => !Object.is(number, state[i]));
    assert.equal(at, -1, `${pass}: number ${at} is ${state[at]} in wasm and ${native[at]} natively`);
    world.restore(snapshot);
  }
  snapshot.dispose();
  world.dispose();
}

function randomScene(seed) {
  const random = randomNumbers(seed);
  const some = (count, make) => Array.from({ length: count }, make);
  return {
    bounds: { edges: ['solid', 'wrap', 'solid', 'open'][seed % 4] },
    gravity: seed % 2 === 0 ? [random(-1, 1), random(-10, 0)] : [0, 0],
    restitution: seed % 3 === 0 ? 1 : random(),
    drag: seed % 5 === 0 ? random() : 0,
    response: seed % 7 === 0 ? 'separate' : 'bounce',
    balls: some(4, (_, i) => ({ x: random(1, 15), y: random(1, 8), ax: i % 2, mass: random(0.1, 9), fixed: i === 0 })),
    walls: some(3, () => ({ x1: random(0, 16), y1: random(0, 9), x2: random(0, 16), y2: random(0, 9), radius: random(0, 0.1) })),
    fill: [{ count: 30, radius: [0.1, 0.4], speed: [0, 5], seed }],
  };
}

for (const [name, scene] of Object.entries(gallery)) test(`${name}`, () => compare(scene));
test('the version 1 fixture', () => compare(read('tests/scene/fixtures/version-1.json')));
for (let seed = 1; seed <= 10; seed++) {
  test(`random scene ${seed}`, () => compare(JSON.stringify(randomScene(seed))));
}
