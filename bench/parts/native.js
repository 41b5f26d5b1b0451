// The C++ API and the command line, on the same scenes as the wasm build.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dt, mainScenes, scenes } from '../scenes.js';
import { count, printTable, short } from '../table.js';

/** @typedef {import('../run.js').Options} Options */

const folder = 'build/bench';

/**
 * Writes NAME.json, a scene file, and NAME.edits.json.
 * @type {(name: string, size: number) => { stem: string, steps: number }}
 */
function write(name, size) {
  const { scene, edits } = scenes[name](size);
  const stem = `${folder}/${name}-${size}`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${stem}.json`, JSON.stringify(scene));
  writeFileSync(`${stem}.edits.json`, JSON.stringify(edits));
  return { stem, steps: edits.length };
}

/** @type {(options: Options, sceneSet: object) => { scene: string, size: number, stem: string, steps: number }[]} */
function writeChosen(options, sceneSet) {
  const chosen = options.choose({ scenes: Object.keys(sceneSet), sizes: [10_000] });
  return chosen.scenes.flatMap((scene) =>
    chosen.sizes.map((size) => ({ scene, size, ...write(scene, size) })),
  );
}

/** @type {(options: Options) => void} */
export function files(options) {
  for (const { stem } of writeChosen(options, scenes)) console.log(`${stem}.json`);
}

/** @type {(options: Options) => void} */
export function native(options) {
  const rows = writeChosen(options, scenes).map(({ scene, size, stem }) => {
    console.error(`${scene}, ${size} balls, native`);
    const args = ['--benchmark_format=json', `${stem}.json`];
    const [result] = JSON.parse(
      execFileSync('build/native/bench/carom_bench', args, { encoding: 'utf8' }),
    ).benchmarks;
    return [scene, count(size), ...[result.mean_ms, result.slowest_ms, result.bytes_a_ball].map(short)];
  });
  printTable('The C++ API', ['Scene', 'Balls', 'Mean step, ms', 'Slowest, ms', 'Bytes a ball'], rows);
}

/** @type {(options: Options) => void} */
export function cli(options) {
  const rows = writeChosen(options, mainScenes).map(({ scene, size, stem, steps }) => {
    const run = ['run', `${stem}.json`, '--seconds', String(steps * dt)];
    const times = [['check', `${stem}.json`], run, [...run, '--every', '0.1']].map((args) => {
      const start = performance.now();
      execFileSync('build/native/carom', args, { stdio: 'ignore' });
      return short(performance.now() - start);
    });
    return [scene, count(size), short(steps * dt), ...times];
  });
  const commands = ['`check`, ms', '`run`, ms', '`run --every 0.1`, ms'];
  printTable('The command line', ['Scene', 'Balls', 'Seconds simulated', ...commands], rows);
}
