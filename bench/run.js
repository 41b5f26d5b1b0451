// Reads the arguments of scripts/bench and runs the parts they name.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { engineTitles } from './engines/index.js';
import { accuracy } from './parts/accuracy.js';
import { making } from './parts/making.js';
import { cli, files, native } from './parts/native.js';
import { growth, others, speed } from './parts/speed.js';
import { scenes } from './scenes.js';

/**
 * @typedef {{ scenes?: string[], sizes?: number[], engines?: string[] }} Choice
 * @typedef {object} Options
 * @property {(defaults: Choice) => Required<Choice>} choose A part's defaults, after the user's filters.
 * @property {number} budget
 * @property {number} repeats
 * @property {string} [chart]
 */

const usage = `Usage: scripts/bench [PART...] [OPTION...]
Prints Markdown tables. With no part named, runs all but the last.

  speed      gas, mixed and pile on every engine, and reading them into JavaScript
  others     nine more scenes at four sizes, on Carom and Box2D
  growth     time per ball at 10,000 and 100,000
  making     making a world from fill, JSON and addBalls
  accuracy   small scenes with a known answer, on every engine
  native     the C++ API, by Google Benchmark, and bytes a ball
  cli        the carom command
  files      writes the scenes to build/bench, as scene files

  --scenes A,B    only these of: ${Object.keys(scenes).join(', ')}
  --engines A,B   these of: ${Object.keys(engineTitles).join(', ')}
  --sizes M,N     these numbers of balls
  --repeats N     rounds of trials, of which each step's best time counts (2)
  --budget S      seconds after which a trial is given up (20)
  --chart FILE    draws the speed part as SVG`;

/** @type {Record<string, (options: Options) => void | Promise<void>>} */
const parts = { speed, others, growth, making, accuracy, native, cli, files };

/** @type {(names: string[] | undefined, known: object) => string[] | undefined} */
function checked(names, known) {
  const unknown = names?.find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${Object.keys(known).join(', ')}`);
  return names;
}

/** @type {(text: string, least: number) => number} */
function wholeNumber(text, least) {
  if (Number.isInteger(Number(text)) && Number(text) >= least) return Number(text);
  throw new Error(`"${text}" is not a whole number of at least ${least}`);
}

/** @type {() => { names: string[], options: Options }} */
function readArguments() {
  const text = /** @type {const} */ ({ type: 'string' });
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      scenes: text,
      engines: text,
      sizes: text,
      repeats: text,
      budget: text,
      chart: text,
      help: { type: 'boolean' },
    },
  });
  if (values.help) {
    console.log(usage);
    process.exit();
  }
  checked(positionals, parts);
  const onlyScenes = checked(values.scenes?.split(','), scenes);
  const engines = checked(values.engines?.split(','), engineTitles);
  const sizes = values.sizes?.split(',').map((size) => wholeNumber(size, 20));
  return {
    names: positionals.length > 0 ? positionals : Object.keys(parts).slice(0, -1),
    options: {
      choose: (defaults) => ({
        scenes: (defaults.scenes ?? []).filter((scene) => onlyScenes?.includes(scene) ?? true),
        engines: engines ?? defaults.engines ?? [],
        sizes: sizes ?? defaults.sizes ?? [],
      }),
      budget: wholeNumber(values.budget ?? '20', 1),
      repeats: wholeNumber(values.repeats ?? '2', 1),
      chart: values.chart,
    },
  };
}

function printSetting() {
  const { dependencies } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));
  const peers = Object.entries(dependencies).map((entry) => entry.join(' '));
  console.log(`${cpus()[0].model.trim()}; Node ${process.versions.node}; ${peers.join(', ')}`);
}

try {
  const { names, options } = readArguments();
  printSetting();
  for (const name of names) await parts[name](options);
} catch (error) {
  console.error(`error: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
