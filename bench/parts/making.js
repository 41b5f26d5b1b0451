// The time to make a gas in each way, up to the end of its first step.
import { dt, gasOf } from '../scenes.js';
import { count, printTable, short } from '../table.js';

/** @type {(options: import('../run.js').Options) => Promise<void>} */
export async function making(options) {
  const { createWorld } = await import('../../dist/engine.js');
  const rows = [];
  for (const size of options.choose({ sizes: [10_000, 100_000] }).sizes) {
    const { balls, ...empty } = gasOf(size);
    const text = JSON.stringify({ ...empty, balls });
    const ways = {
      '`fill`': () => createWorld({ ...empty, fill: [{ count: size, radius: 0.5, speed: 5 }] }),
      'JSON text': () => createWorld(text),
      '`addBalls`': async () => {
        const world = await createWorld(empty);
        world.addBalls(balls);
        return world;
      },
    };
    for (const [way, make] of Object.entries(ways)) {
      (await make()).dispose(); // warms up the code
      const start = performance.now();
      const world = await make();
      world.step(dt);
      const made = performance.now();
      for (let i = 0; i < 100; i++) world.step(dt);
      const step = (performance.now() - made) / 100;
      rows.push([count(size), way, short(made - start), short((made - start) / step)]);
      world.dispose();
    }
  }
  printTable('Making a world', ['Balls', 'From', 'Time, ms', 'Time, in its own steps'], rows);
}
