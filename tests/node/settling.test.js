// The gallery's piles, and one of real sand, pour, settle and sleep with no damping but their restitution.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld } from '../../dist/engine.js';
import { advance, gallery } from './support.js';

/** The hourglass with grains 1 mm across, under the same gravity. */
function sandGlass() {
  const scene = JSON.parse(gallery['hourglass.json']);
  const scaled = (part) => Object.fromEntries(Object.entries(part).map(([key, value]) => [key, value / 128]));
  const fill = scene.fill.map(({ count, radius, region, seed }) => {
    return { count, seed, radius: radius.map((value) => value / 128), region: scaled(region) };
  });
  return { ...scene, bounds: scaled(scene.bounds), walls: scene.walls.map(scaled), fill };
}

for (const [name, scene, seconds, top] of [
  ['the pit', gallery['pit.json'], 30, 32],
  ['the hourglass', gallery['hourglass.json'], 30, 8],
  ['an hourglass of 1 mm sand', sandGlass(), 5, 8 / 128],
]) {
  test(`${name} comes to rest, and its balls keep their size`, async () => {
    const world = await createWorld(scene);
    while (!world.atRest && world.time < seconds) advance(world, 30);
    assert.equal(world.status().asleep, world.ballCount);
    assert.ok(world.state().every((value, index) => index % 4 !== 1 || value < top));

    const radii = world.radii();
    const overlaps = world
      .contacts()
      .filter(({ other, depth }) => other.kind === 'ball' && depth > 0)
      .map(({ ball, other, depth }) => depth / Math.min(radii[ball], radii[other.id]));
    assert.ok(overlaps.reduce((sum, overlap) => sum + overlap) / overlaps.length <= 0.02);
    assert.ok(overlaps.every((overlap) => overlap <= 0.1));
    world.dispose();
  });
}
