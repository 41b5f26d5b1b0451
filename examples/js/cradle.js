// Newton's cradle: one ball strikes a row of four, and only the last one leaves.
import { createWorld } from 'carom/engine';

const row = [5, 6, 7, 8].map((x) => ({ x, y: 4 }));
const world = await createWorld({ balls: [{ x: 2, y: 4, vx: 5 }, ...row] });

for (let frame = 0; frame < 60; frame++) world.step(1 / 60);

const state = world.state(); // x, y, vx, vy for each ball
for (let id = 0; id < 5; id++) console.log(`ball ${id}: ${state[4 * id + 2]} m/s`);
world.dispose();
