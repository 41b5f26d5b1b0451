import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '../..');

export const read = (path) => readFileSync(join(root, path), 'utf8');

/** Each scene's text, by file name. */
export const gallery = Object.fromEntries(
  readdirSync(join(root, 'web/scenes'))
    .filter((name) => name.endsWith('.json'))
    .map((name) => [name, read(`web/scenes/${name}`)]),
);

/** Runs the native command. */
export function carom(args, input = '', options = {}) {
  const settings = { cwd: root, input, encoding: 'utf8', maxBuffer: 2 ** 28, ...options };
  return spawnSync(join(root, 'build/native/carom'), args, settings);
}

/** The numbers of each row that `carom run` prints. */
export function trajectory(scene, ...args) {
  const { status, stdout, stderr } = carom(['run', '-', ...args.map(String)], scene);
  assert.equal(status, 0, stderr);
  const [header, ...rows] = stdout.trimEnd().split('\n');
  assert.equal(header, 'time,id,x,y,vx,vy');
  return rows.map((row) => row.split(',').map(Number));
}

/** Whole steps of 1/60 s, as `carom run` takes them. */
export function advance(world, steps) {
  for (let i = 0; i < steps; i++) {
    for (let left = 1 / 60; left > 0; ) left -= world.step(left);
  }
}

/** Like deepEqual, but numbers may differ by rounding. */
export function near(actual, expected, path = 'value') {
  if (typeof expected === 'number') {
    assert.ok(Math.abs(actual - expected) <= 1e-9, `${path} is ${actual}, not ${expected}`);
  } else if (expected && typeof expected === 'object') {
    assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort(), path);
    for (const key of Object.keys(expected)) near(actual[key], expected[key], `${path}.${key}`);
  } else {
    assert.equal(actual, expected, path);
  }
}

/** A seeded source of numbers between `low` and `high`. */
export function randomNumbers(seed) {
  let state = Math.imul(seed, 0x9e3779b9) >>> 0;
  return (low = 0, high = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}
