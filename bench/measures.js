// Measures of a state that owe nothing to the engine that made it.
import { massOf } from './scenes.js';

/** @typedef {import('./scenes.js').Ball} Ball */

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** @type {(numbers: number[]) => number} */
export const mean = (numbers) => sum(numbers) / Math.max(1, numbers.length);
/** @type {(numbers: number[]) => number} */
export const largest = (numbers) => numbers.reduce((most, number) => Math.max(most, number), 0);

/**
 * The same balls, where an engine's `read` says they are.
 * @type {(balls: Ball[], state: Float64Array) => Ball[]}
 */
export function moved(balls, state) {
  return balls.map((ball, i) => {
    const [x, y, vx, vy] = state.subarray(4 * i, 4 * i + 4);
    return { ...ball, x, y, vx, vy };
  });
}

/** @type {(balls: Ball[]) => number} */
export const rmsSpeed = (balls) => Math.sqrt(mean(balls.map(({ vx, vy }) => vx ** 2 + vy ** 2)));

/**
 * Kinetic and potential.
 * @type {(balls: Ball[], gravity: number[]) => number}
 */
export function energy(balls, [gx, gy]) {
  return sum(
    balls.map((ball) => massOf(ball) * ((ball.vx ** 2 + ball.vy ** 2) / 2 - gx * ball.x - gy * ball.y)),
  );
}

/**
 * The depth of each overlapping pair, over its smaller radius.
 * @type {(balls: Ball[]) => number[]}
 */
export function overlaps(balls) {
  const left = (/** @type {Ball} */ ball) => ball.x - ball.radius;
  const sorted = balls.filter(({ x, y }) => Number.isFinite(x + y)).sort((a, b) => left(a) - left(b));
  const depths = [];
  for (const [i, a] of sorted.entries()) {
    for (let j = i + 1; j < sorted.length && left(sorted[j]) < a.x + a.radius; j++) {
      const b = sorted[j];
      const depth = a.radius + b.radius - Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
      if (depth > 0) depths.push(depth / Math.min(a.radius, b.radius));
    }
  }
  return depths;
}

/**
 * How many are not finite, or have left solid bounds.
 * @type {(balls: Ball[], scene: import('./scenes.js').Scene) => number}
 */
export function lost(balls, { bounds: { width, height, edges } }) {
  const kept = (/** @type {Ball} */ { x, y }) =>
    edges === 'open' ? Number.isFinite(x + y) : x >= 0 && x <= width && y >= 0 && y <= height;
  return balls.length - balls.filter(kept).length;
}
