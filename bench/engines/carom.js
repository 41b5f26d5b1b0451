// The engine as shipped, with its defaults.
import { createWorld } from '../../dist/engine.js';
import { dt } from '../scenes.js';

/** @type {import('./index.js').Simulate} */
export async function simulate(scene) {
  const world = await createWorld(scene);
  return {
    step() {
      // A step may stop short at the work limit, but every engine is timed for the whole 1/60 s.
      let left = dt;
      while (left > 1e-12) left -= world.step(left);
    },
    read: (out) => world.state(out),
    add: (ball) => world.addBall(ball),
    remove: (id) => world.removeBall(id),
    push: (id, x, y) => world.applyImpulse(id, x, y),
    free: () => world.dispose(),
  };
}
