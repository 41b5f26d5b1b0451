// Times one engine on one scene. Each trial has a process to itself, so that none inherits another's heap.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { loadEngine } from './engines/index.js';
import { energy, largest, lost, mean, moved, overlaps, rmsSpeed, sum } from './measures.js';
import { listOf, scenes } from './scenes.js';

/**
 * @typedef {{ engine: string, scene: string, size: number, repeats: number, budget: number }} Request
 * @typedef {object} Result Times are in milliseconds.
 * @property {string} [fault] Why the trial did not finish. Nothing else is then given.
 * @property {number} meanStep
 * @property {number} slowestStep
 * @property {number} read
 * @property {number} energy At the end, over that at the start.
 * @property {number} rmsSpeed
 * @property {number} meanOverlap
 * @property {number} worstOverlap
 * @property {number} lost
 */

const thisFile = fileURLToPath(import.meta.url);

/** @type {(request: Request) => Result} */
export function runTrial(request) {
  console.error(`${request.scene}, ${request.size} balls, ${request.engine}`);
  const timeout = 1000 * (60 + request.repeats * request.budget);
  try {
    const args = [thisFile, JSON.stringify(request)];
    const output = execFileSync(process.execPath, args, { encoding: 'utf8', timeout });
    return JSON.parse(output.slice(output.lastIndexOf('{')));
  } catch {
    process.exitCode = 1; // the child has printed why
    return /** @type {Result} */ ({ fault: 'failed' });
  }
}

/** @type {(action: () => void) => number} */
function time(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/**
 * Times each step with its edit, and stops early once `budget` seconds are spent or plainly will be.
 * @type {(simulation: import('./engines/index.js').Simulation, edits: import('./scenes.js').Edit[], budget: number) => number[]}
 */
function timeSteps(simulation, edits, budget) {
  const times = [];
  for (const { remove, add, push } of edits) {
    times.push(
      time(() => {
        if (remove !== undefined) simulation.remove(remove);
        if (add) simulation.add(add);
        if (push) simulation.push(push.id, push.x, push.y);
        simulation.step();
      }),
    );
    const spent = sum(times) / 1000 / budget;
    if (spent > 1 || (spent > 0.25 && spent > (2 * times.length) / edits.length)) break;
  }
  return times;
}

/** @type {(request: Request) => Promise<Result | { fault: string }>} */
async function measure({ engine, scene: name, size, repeats, budget }) {
  const simulate = await loadEngine(engine);

  // A small run first gives the JavaScript engine time to optimise the code.
  const small = scenes[name](300);
  const warmUp = await simulate(small.scene);
  timeSteps(warmUp, small.edits, 1);
  warmUp.free();

  // Every repeat does the same work, so a step's best time is the one least disturbed by the machine.
  const { scene, edits } = scenes[name](size);
  let best = edits.map(() => Infinity);
  let simulation;
  do {
    simulation?.free();
    simulation = await simulate(scene);
    const times = timeSteps(simulation, edits, budget);
    if (times.length < edits.length) {
      return { fault: `stopped after ${times.length} steps of ${mean(times).toFixed(0)} ms` };
    }
    best = best.map((least, step) => Math.min(least, times[step]));
  } while (--repeats > 0);

  const { read } = simulation;
  const removed = new Set(edits.map((edit) => edit.remove));
  const present = [...scene.balls, ...edits.flatMap((edit) => edit.add ?? [])].filter(
    (_, id) => !removed.has(id),
  );
  const balls = moved(present, read());
  const depths = overlaps(balls);
  return {
    meanStep: mean(best),
    slowestStep: largest(best),
    read: listOf(21, () => time(read)).sort((a, b) => a - b)[10],
    energy: energy(balls, scene.gravity) / energy(scene.balls, scene.gravity),
    rmsSpeed: rmsSpeed(balls),
    meanOverlap: mean(depths),
    worstOverlap: largest(depths),
    lost: lost(balls, scene),
  };
}

if (process.argv[1] === thisFile) console.log(JSON.stringify(await measure(JSON.parse(process.argv[2]))));
