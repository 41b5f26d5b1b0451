// The npm package, as a project elsewhere on the disk meets it.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { serve, useChromium } from '../browser/support/index.js';
import { assertCradle, folder, repository, root, run } from './support.js';

const site = useChromium();
const tool = (name) => join(root, 'node_modules/.bin', name);
const manifest = '{ "private": true, "type": "module" }';
const project = folder('npm', { 'package.json': manifest });
const installed = join(project, 'node_modules/carom');
const add = (files) => folder('npm', files);
const quietly = ['--no-audit', '--no-fund', '--prefer-offline'];

/** The first ball's velocity after 1 kg at 5 m/s has hit 3 kg at rest, which is -2.5 m/s. */
const rebound = `(async () => {
  const world = await createWorld({ balls: [{ x: 4, y: 4, mass: 1, vx: 5 }, { x: 8, y: 4, mass: 3 }] });
  world.step(1);
  return world.state()[2];
})()`;
const assertRebound = (velocity) => assert.ok(Math.abs(velocity + 2.5) < 1e-9, `${velocity}`);

async function assertExample(path) {
  cpSync(join(root, 'examples/js/cradle.js'), join(path, 'cradle.js'));
  assertCradle(await run(path, process.execPath, 'cradle.js'));
}

async function assertFigureRuns(page) {
  const velocities = await page.evaluate(async () => {
    await customElements.whenDefined('carom-figure');
    const figure = document.querySelector('carom-figure');
    await figure.ready;
    figure.nextCollision();
    return [figure.world.ball(0).vx, figure.world.ball(4).vx];
  });
  assert.deepEqual(velocities.map((vx) => Math.abs(Math.round(vx * 1e6) / 1e6)), [0, 4]);
}

async function visit(t, path, page) {
  const server = await serve(path);
  t.after(() => server.close());
  return site.open(t, server.url + page);
}

before(async () => {
  const packed = folder('packed');
  // dist/ is built already.
  await run(root, 'npm', 'pack', '--ignore-scripts', '--pack-destination', packed);
  await run(project, 'npm', 'install', ...quietly, join(packed, readdirSync(packed)[0]));
});

test('the example runs in Node', () => assertExample(project));

test('it brings no other package, no playground and no sources', () => {
  assert.deepEqual(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.')), ['carom']);
  assert.deepEqual(readdirSync(installed).filter((name) => !name.endsWith('.md')).sort(), ['LICENSE', 'dist', 'package.json']);
  assert.ok(!readdirSync(join(installed, 'dist')).some((name) => /playground|index|tutorial/.test(name)));
});

test('the notices name the holders and give the terms of everything inside', () => {
  const notices = readFileSync(join(installed, 'dist/NOTICES.txt'), 'utf8');
  const sections = notices.split(/^(.+)\n=+$/m);
  const holders = {
    xsimd: /QuantStack[^]*Redistributions in binary form/,
    'JSON for Modern C++': /Niels Lohmann[^]*Permission is hereby granted/,
    SDL: /Sam Lantinga[^]*provided 'as-is'/,
    'Dear ImGui': /Omar Cornut[^]*Permission is hereby granted/,
    Emscripten: /Emscripten authors/,
    'musl libc': /Rich Felker/,
    'The Inter font': /Inter Project Authors[^]*SIL OPEN FONT LICENSE/,
    'The STIX Two Math font': /STIX[^]*SIL OPEN FONT LICENSE/,
    'Lucide icons': /Lucide/,
  };
  for (const [name, pattern] of Object.entries(holders)) assert.match(sections[sections.indexOf(name) + 1], pattern, name);
});

test('the figure can be imported where there is no DOM', async () => {
  add({ 'server.js': `import { CaromFigure } from 'carom'; console.log(typeof CaromFigure);` });
  assert.equal(await run(project, process.execPath, 'server.js'), 'function\n');
});

test('the engine runs in a Node worker', async () => {
  add({
    'thread.js': `import { Worker, isMainThread, parentPort } from 'node:worker_threads';
      import { createWorld } from 'carom/engine';
      if (isMainThread) new Worker(import.meta.filename).on('message', console.log);
      else parentPort.postMessage(await ${rebound});`,
  });
  assertRebound(Number(await run(project, process.execPath, 'thread.js')));
});

test('the types accept right programs and refuse wrong ones', async () => {
  add({
    'typed.ts': `import 'carom';
      import { createWorld, type Scene, type World } from 'carom/engine';
      const scene: Scene = { balls: [{ x: 1, y: 1 }] };
      const world: World = await createWorld(scene);
      export const state: Float64Array = world.state();
      // @ts-expect-error a ball needs a y
      world.addBall({ x: 1 });
      const figure = document.querySelector('carom-figure');
      export const shared: World | undefined = figure?.world;
      figure?.addEventListener('collision', (event) => event.detail.impulse.toFixed());
      // @ts-expect-error a time is a number
      figure?.seek('1');`,
  });
  await run(project, tool('tsc'), '--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext', 'typed.ts');
});

test('a Vite build runs the figure, the engine, and the engine in a worker', async (t) => {
  add({
    'index.html': '<!doctype html><script type="module" src="main.js"></script><carom-figure scene="cradle"></carom-figure>',
    'worker.js': `import { createWorld } from 'carom/engine'; ${rebound}.then(postMessage);`,
    'main.js': `import 'carom';
      import { createWorld } from 'carom/engine';
      const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      window.results = Promise.all([${rebound}, new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = reject;
      })]);`,
  });
  await run(project, tool('vite'), 'build');
  const page = await visit(t, join(project, 'dist'), 'index.html');
  await assertFigureRuns(page);
  (await page.evaluate(() => window.results)).forEach(assertRebound);
});

test('a plain script tag works: the module from a server, and the standalone script from a file', async (t) => {
  const figure = '<carom-figure scene="cradle"></carom-figure>';
  add({
    'module.html': `<!doctype html><script type="module" src="node_modules/carom/dist/carom.js"></script>${figure}`,
    'classic.html': `<!doctype html><script src="node_modules/carom/dist/carom.standalone.js"></script>${figure}`,
  });
  await assertFigureRuns(await visit(t, project, 'module.html'));
  await assertFigureRuns(await site.open(t, pathToFileURL(join(project, 'classic.html')).href));
});

test('installing from a git URL builds the same package', async () => {
  const path = folder('git');
  writeFileSync(join(path, 'package.json'), manifest);
  await run(path, 'npm', 'install', ...quietly, `git+${await repository()}`);
  await assertExample(path);
  const files = (from) => readdirSync(from, { recursive: true }).sort();
  assert.deepEqual(files(join(path, 'node_modules/carom')), files(installed));
});
