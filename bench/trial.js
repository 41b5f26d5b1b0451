// Times one engine on one scene. Each trial has a process to itself, so that none inherits another's heap.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { loadEngine } from './engines/index.js';
import { energy, largest, lost, mean, moved, overlaps, rmsSpeed, sum } from './measures.js';
import { listOf, scenes } from './scenes.js';

/**
 * @typedef {{ engine: string, scene: string, size: number, budget: number }} Request
 * @typedef {object} Run What one process found. Times are in milliseconds.
 * @property {string} [fault] Why the trial did not finish. Nothing else is then given.
 * @property {number[]} steps
 * @property {number[]} reads Into a new array, and into a reused one.
 * @property {number} energy At the end, over that at the start.
 * @property {number} rmsSpeed At the end.
 * @property {number} meanOverlap Averaged over the run, as is the next.
 * @property {number} deepestOverlap
 * @property {number} lost
 * @typedef {Run & { meanStep: number, slowestStep: number }} Result
 */

const thisFile = fileURLToPath(import.meta.url);
const overlapSamples = 10;
const leastMilliseconds = 400; // a shorter trial is repeated within its process

/** @type {(request: Request) => Run} */
function runOnce(request) {
  console.error(`${request.scene}, ${request.size} balls, ${request.engine}`);
  const timeout = 1000 * (60 + request.budget);
  try {
    const args = [thisFile, JSON.stringify(request)];
    const output = execFileSync(process.execPath, args, { encoding: 'utf8', timeout });
    return JSON.parse(output.slice(output.lastIndexOf('{')));
  } catch {
    process.exitCode = 1; // the child has printed why
    return /** @type {Run} */ ({ fault: 'failed' });
  }
}

/**
 * Every repeat does the same work, so a step's best time is the one least disturbed by the machine.
 * @type {(best: number[] | undefined, times: number[]) => number[]}
 */
const bestOf = (best, times) => times.map((time, step) => Math.min(time, best?.[step] ?? time));

/**
 * The trials take turns, so that a slow spell of the machine falls on them all.
 * @type {(requests: Request[], rounds: number) => Result[]}
 */
export function runTrials(requests, rounds) {
  const runs = requests.map(runOnce);
  while (--rounds > 0) {
    for (const [index, run] of runs.entries()) {
      const again = run.fault ? run : runOnce(requests[index]);
      if (again.fault) continue;
      run.steps = bestOf(run.steps, again.steps);
      run.reads = bestOf(run.reads, again.reads);
    }
  }
  return runs.map((run) => ({ ...run, meanStep: mean(run.steps ?? []), slowestStep: largest(run.steps ?? []) }));
}

/** @type {(action: () => void) => number} */
function time(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/**
 * Times each step with its edit, and stops early once `budget` seconds are spent or plainly will be.
 * @param {import('./engines/index.js').Simulation} simulation
 * @param {import('./scenes.js').Edit[]} edits
 * @param {number} budget
 * @param {(steps: number) => void} [afterStep]
 */
function timeSteps(simulation, edits, budget, afterStep) {
  /** @type {number[]} */
  const times = [];
  let spent = 0;
  for (const { remove, add, push } of edits) {
    const took = time(() => {
      if (remove !== undefined) simulation.remove(remove);
      if (add) simulation.add(add);
      if (push) simulation.push(push.id, push.x, push.y);
      simulation.step();
    });
    times.push(took);
    afterStep?.(times.length);
    spent += took / 1000 / budget;
    if (spent > 1 || (spent > 0.25 && spent > (2 * times.length) / edits.length)) break;
  }
  return times;
}

/** @type {(trial: import('./scenes.js').Trial, steps: number) => import('./scenes.js').Ball[]} */
function presentAfter({ scene, edits }, steps) {
  const done = edits.slice(0, steps);
  const removed = new Set(done.map((edit) => edit.remove));
  return [...scene.balls, ...done.flatMap((edit) => edit.add ?? [])].filter((_, id) => !removed.has(id));
}

/** @type {(request: Request) => Promise<Run | { fault: string }>} */
async function measure({ engine, scene: name, size, budget }) {
  const simulate = await loadEngine(engine);

  // A small run first gives the JavaScript engine time to optimise the code.
  const small = scenes[name](300);
  const warmUp = await simulate(small.scene);
  timeSteps(warmUp, small.edits, 1);
  warmUp.free();

  const trial = scenes[name](size);
  const { scene, edits } = trial;
  const simulation = await simulate(scene);
  /** @type {Map<number, Float64Array>} */
  const states = new Map();
  let steps = timeSteps(simulation, edits, budget, (done) => {
    if (done % (edits.length / overlapSamples) === 0) states.set(done, simulation.read());
  });
  if (steps.length < edits.length) {
    return { fault: `stopped after ${steps.length} steps of ${mean(steps).toFixed(0)} ms` };
  }
  const reads = [undefined, simulation.read()].map(
    (out) => listOf(21, () => time(() => simulation.read(out))).sort((a, b) => a - b)[10],
  );
  simulation.free();

  for (let spent = sum(steps); spent < leastMilliseconds; ) {
    const again = await simulate(scene);
    const times = timeSteps(again, edits, budget);
    again.free();
    steps = bestOf(steps, times);
    spent += sum(times);
  }

  const moments = [...states].map(([done, state]) => moved(presentAfter(trial, done), state));
  const depths = moments.map(overlaps);
  const balls = moments[overlapSamples - 1];
  return {
    steps,
    reads,
    energy: energy(balls, scene.gravity) / energy(scene.balls, scene.gravity),
    rmsSpeed: rmsSpeed(balls),
    meanOverlap: mean(depths.map(mean)),
    deepestOverlap: mean(depths.map(largest)),
    lost: lost(balls, scene),
  };
}

if (process.argv[1] === thisFile) console.log(JSON.stringify(await measure(JSON.parse(process.argv[2]))));
