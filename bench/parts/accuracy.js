// Small scenes with a known answer. Where the moment of impact matters, a cell gives the range over 20 timings.
import { engineTitles, loadEngine } from '../engines/index.js';
import { energy, largest, moved, overlaps } from '../measures.js';
import { ballAt, boxOf, dt, falling, gasOf, listOf } from '../scenes.js';
import { percent, printTable } from '../table.js';

/**
 * @typedef {import('../scenes.js').Ball} Ball
 * @typedef {(scene: import('../scenes.js').Scene, seconds: number, bullets?: boolean) => Promise<Ball[]>} Run
 * @typedef {{ name: string, exact: string, measure: (run: Run) => Promise<string> }} Case
 */

/** @type {(number: number) => string} */
const rounded = (number) => String(Number(number.toFixed(3)));

/** @type {(attempt: (phase: number) => Promise<number>) => Promise<number[]>} */
async function atEveryPhase(attempt) {
  const results = [];
  for (const phase of listOf(20, (i) => (i + 0.5) / 20)) results.push(await attempt(phase));
  return results;
}

/** @type {(numbers: number[]) => string} */
const range = (numbers) =>
  [...new Set([Math.min(...numbers), Math.max(...numbers)].map(rounded))].join(' to ');

/** @type {(name: string, speed: number) => Case} */
const headOn = (name, speed) => ({
  name,
  exact: '0.5',
  async measure(run) {
    const results = await atEveryPhase(async (phase) => {
      const light = ballAt(9 - speed * (0.2 + phase * dt), 5, { vx: speed, mass: 1 });
      return (await run(boxOf(20, 10, [light, ballAt(10, 5, { mass: 3 })]), 1))[1].vx / speed;
    });
    return range(results);
  },
});

/** @type {(name: string, target: 'wall' | 'ball', bullets?: boolean) => Case} */
const bullet = (name, target, bullets) => ({
  name,
  exact: '20',
  async measure(run) {
    const results = await atEveryPhase(async (phase) => {
      const scene = boxOf(400, 20, [ballAt(185 - 300 * dt * phase, 10, { radius: 0.1, vx: 300 })]);
      if (target === 'wall') scene.walls.push({ x1: 200, y1: 2, x2: 200, y2: 18, radius: 0.05 });
      else scene.balls.push(ballAt(200, 10, { radius: 0.1 }));
      return (await run(scene, 0.25, bullets))[0].vx;
    });
    return String(results.filter((vx) => Math.abs(vx - (target === 'wall' ? -300 : 0)) < 3).length);
  },
});

/** @type {(name: string, scene: import('../scenes.js').Scene, seconds: number) => Case} */
const energyKept = (name, scene, seconds) => ({
  name,
  exact: percent(1),
  measure: async (run) =>
    percent(energy(await run(scene, seconds), scene.gravity) / energy(scene.balls, scene.gravity)),
});

/** @type {Case[]} */
const cases = [
  headOn('Mass 1 hits mass 3 at 5 m/s: share of that speed passed on', 5),
  headOn('The same at 0.001 m/s', 0.001),
  {
    name: 'A hit off centre by one radius: the target’s heading, degrees',
    exact: '30',
    async measure(run) {
      const results = await atEveryPhase(async (phase) => {
        const [, target] = await run(
          boxOf(40, 40, [ballAt(18 - 5 * dt * phase, 20, { vx: 5 }), ballAt(20, 20.5)]),
          1,
        );
        return (Math.atan2(target.vy, target.vx) * 180) / Math.PI;
      });
      return range(results);
    },
  },
  {
    name: 'Newton’s cradle struck at 5 m/s: the last ball’s speed',
    exact: '5',
    async measure(run) {
      const row = [ballAt(47.97, 10, { vx: 5 }), ...listOf(4, (i) => ballAt(51 + i, 10))];
      return rounded((await run(boxOf(100, 20, row), 2))[4].vx);
    },
  },
  {
    name: 'A centred pool break: worst difference from its mirror image, over the cue’s speed',
    exact: percent(0),
    async measure(run) {
      const rack = listOf(5, (row) =>
        listOf(row + 1, (k) => ballAt(50 + row * Math.sqrt(0.75), 50 + k - row / 2)),
      );
      const start = [ballAt(46.93, 50, { vx: 10 }), ...rack.flat()];
      const end = await run(boxOf(100, 100, start), 2);
      const twins = start.map((a) => end[start.findIndex((b) => b.x === a.x && b.y === 100 - a.y)]);
      return percent(
        largest(end.map(({ vx, vy }, i) => Math.hypot(vx - twins[i].vx, vy + twins[i].vy))) / 10,
      );
    },
  },
  energyKept(
    'Mass 10,000 drives mass 1 against an edge (314 impacts): energy left',
    boxOf(400, 20, [ballAt(2.5, 10, { mass: 1 }), ballAt(4.507, 10, { mass: 10_000, vx: -1 })]),
    20,
  ),
  energyKept('A ball dropped 10 m: energy left after 60 s', boxOf(20, 200, [ballAt(10, 10.5)], falling), 60),
  energyKept('A gas of 500 balls: energy left after 60 s', gasOf(500), 60),
  bullet('20 bullets at 300 m/s: right bounces off a thin wall', 'wall'),
  bullet('The same, off an equal ball', 'ball'),
  bullet('The same, with each engine’s optional continuous collision on', 'ball', true),
  {
    name: 'Mass 1,000 rests on mass 1: how far it sinks, over the radius',
    exact: percent(0),
    async measure(run) {
      const stack = [ballAt(10, 0.5, { mass: 1 }), ballAt(10, 1.5, { mass: 1000 })];
      const [, heavy] = await run(boxOf(20, 20, stack, { ...falling, restitution: 0 }), 10);
      return percent(Math.abs(1.5 - heavy.y) / 0.5);
    },
  },
  {
    name: '100 balls made at one point: pairs still a tenth of a radius deep after 10 s',
    exact: '0',
    async measure(run) {
      const balls = listOf(100, () => ballAt(100, 100));
      const depths = overlaps(await run(boxOf(200, 200, balls, { restitution: 0.5 }), 10));
      return String(depths.filter((depth) => depth > 0.1).length);
    },
  },
];

/** @type {(options: import('../run.js').Options) => Promise<void>} */
export async function accuracy(options) {
  const { engines } = options.choose({ engines: Object.keys(engineTitles) });
  const rows = cases.map(({ name, exact }) => [name, exact]);
  for (const engine of engines) {
    console.error(`accuracy, ${engine}`);
    const simulate = await loadEngine(engine);
    /** @type {Run} */
    const run = async (scene, seconds, bullets) => {
      const simulation = await simulate(scene, { bullets });
      for (let steps = Math.round(seconds / dt); steps > 0; steps--) simulation.step();
      const balls = moved(scene.balls, simulation.read());
      simulation.free();
      return balls;
    };
    for (const [i, { measure }] of cases.entries()) rows[i].push(await measure(run));
  }
  printTable('Accuracy', ['Case', 'Exact', ...engines.map((engine) => engineTitles[engine])], rows);
}
