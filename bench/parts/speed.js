// Time per step, with accuracy beside it.
import { writeFileSync } from 'node:fs';
import { chartOf } from '../chart.js';
import { engineTitles } from '../engines/index.js';
import { mainScenes, otherScenes } from '../scenes.js';
import { count, percent, printTable, short } from '../table.js';
import { runTrials } from '../trial.js';

/**
 * @typedef {import('../run.js').Options} Options
 * @typedef {{ scene: string, size: number, results: Record<string, import('../trial.js').Result> }} Group
 */

/**
 * Runs every scene at every size on every engine.
 * @type {(options: Options, defaults: import('../run.js').Choice) => Group[]}
 */
function compare(options, defaults) {
  const { scenes, sizes, engines } = options.choose(defaults);
  return scenes.flatMap((scene) => {
    const requests = sizes.flatMap((size) => engines.map((engine) => ({ scene, size, engine, budget: options.budget })));
    const results = runTrials(requests, options.repeats);
    return sizes.map((size, row) => ({
      scene,
      size,
      results: Object.fromEntries(engines.map((engine, column) => [engine, results[row * engines.length + column]])),
    }));
  });
}

/**
 * How many times smaller `value` is than `base`, if both were measured.
 * @type {(base?: number, value?: number) => string}
 */
const ratio = (base, value) => (base && value ? `${short(base / value)}×` : '');

/** @type {(title: string, groups: Group[]) => void} */
function printSteps(title, groups) {
  const rows = groups.flatMap(({ scene, size, results }) =>
    Object.entries(results).map(([engine, result]) => {
      const name = [scene, count(size), engineTitles[engine]];
      if (result.fault) return [...name, result.fault];
      const speed = [
        short(result.meanStep),
        short(result.slowestStep),
        ratio(results.box2d?.meanStep, result.meanStep),
      ];
      const overlap = `${percent(result.meanOverlap)}, ${percent(result.deepestOverlap)}`;
      return [
        ...name,
        ...speed,
        percent(result.energy),
        result.rmsSpeed.toFixed(3),
        overlap,
        count(result.lost),
      ];
    }),
  );
  const speed = ['Mean step, ms', 'Slowest, ms', 'Speed over Box2D'];
  const accuracy = ['Energy left', 'RMS speed', 'Overlap: mean, deepest', 'Balls lost'];
  if (rows.length > 0) printTable(title, ['Scene', 'Balls', 'Engine', ...speed, ...accuracy], rows);
}

/** @type {(options: Options) => void} */
export function speed(options) {
  const groups = compare(options, {
    scenes: Object.keys(mainScenes),
    sizes: [10_000],
    engines: Object.keys(engineTitles),
  });
  printSteps('Speed', groups);
  if (options.chart) writeFileSync(options.chart, chartOf(groups));

  const rows = groups.slice(0, 1).flatMap(({ size, results }) =>
    Object.entries(results).map(([engine, { fault, reads }]) => {
      const cells = reads?.flatMap((read, way) => [short(read), ratio(results.box2d?.reads?.[way], read)]);
      return [count(size), engineTitles[engine], ...(fault ? [fault] : cells)];
    }),
  );
  const ways = ['New array, ms', 'Speed over Box2D', 'Reused array, ms', 'Speed over Box2D'];
  if (rows.length > 0) printTable('Reading every ball into JavaScript', ['Balls', 'Engine', ...ways], rows);
}

/** @type {(options: Options) => void} */
export function others(options) {
  const defaults = {
    scenes: Object.keys(otherScenes),
    sizes: [50, 200, 1000, 10_000],
    engines: ['carom', 'box2d'],
  };
  printSteps('Other scenes', compare(options, defaults));
}

/** @type {(options: Options) => void} */
export function growth(options) {
  const defaults = { scenes: Object.keys(mainScenes), sizes: [10_000, 100_000], engines: ['carom'] };
  const groups = compare({ ...options, budget: 10 * options.budget }, defaults);
  const rows = groups.flatMap(({ scene, size, results }) =>
    Object.entries(results).map(([engine, { fault, meanStep }]) => {
      const first = /** @type {Group} */ (groups.find((group) => group.scene === scene));
      const overFirst = ratio(meanStep / size, first.results[engine].meanStep / first.size);
      return [scene, count(size), engineTitles[engine], fault ?? short((1e6 * meanStep) / size), overFirst];
    }),
  );
  printTable('Growth', ['Scene', 'Balls', 'Engine', 'Step, ns a ball', 'Over the first size'], rows);
}
