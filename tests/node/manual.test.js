// The snippets of the manual, run as they stand. A comment after a line that prints is what it must print.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import Ajv from 'ajv';
import { createWorld } from '../../dist/engine.js';
import { gallery, read, root } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'carom-'));
after(() => rmSync(folder, { recursive: true }));

function snippets(page, language) {
  const found = [...read(`docs/${page}`).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))];
  assert.ok(found.length > 0);
  return found.map(([, code]) => code);
}

const promised = (code) => [...code.matchAll(/(?:; +\/\/|^#) (.*)$/gm)].map(([, line]) => `${line}\n`).join('');
const run = (program, args, options) => execFileSync(program, args, { cwd: root, encoding: 'utf8', ...options });

test('the JavaScript snippets', () => {
  for (const code of snippets('api.md', 'js')) {
    assert.equal(run(process.execPath, ['--input-type=module'], { input: code }), promised(code));
  }
});

test('the C++ snippets', () => {
  const program = join(folder, 'snippet');
  for (const code of snippets('api.md', 'cpp')) {
    const library = ['-Isrc/core/include', '-Lbuild/native/src/core', '-lcarom_core'];
    run('c++', ['-std=c++20', '-xc++', '-', ...library, '-o', program], { input: code });
    assert.equal(run(program, []), promised(code));
  }
});

test('the shell snippets', () => {
  symlinkSync(join(root, 'web'), join(folder, 'web'));
  const env = { ...process.env, PATH: `${join(root, 'build/native')}:${process.env.PATH}` };
  for (const code of snippets('cli.md', 'sh')) {
    assert.equal(run('sh', ['-ec', code], { cwd: folder, env }), promised(code));
  }
});

test('the scenes load, and the errors read as shown', async () => {
  for (const scene of snippets('scenes.md', 'json')) assert.ok((await createWorld(scene)).ballCount > 0);
  const rows = [...read('docs/scenes.md').matchAll(/^\| `(\{.*\})` \| `(.*)` \|$/gm)];
  assert.ok(rows.length > 0);
  for (const [, scene, message] of rows) await assert.rejects(createWorld(scene), { message });
});

test('the JSON Schema passes good scenes, and has the same keys as the reader', async () => {
  const schema = JSON.parse(read('dist/scene.schema.json'));
  const valid = new Ajv({ keywords: ['allowComments'] }).compile(schema);
  const fixture = read('tests/scene/fixtures/version-1.json').replace(/^\/\/.*/, '');
  for (const scene of [fixture, ...Object.values(gallery)]) assert.ok(valid(JSON.parse(scene)), scene);

  const stray = { stray: 1 };
  const { ball, wall, fill } = schema.definitions;
  for (const [scene, part] of [
    [stray, schema],
    [{ bounds: stray }, schema.properties.bounds],
    [{ balls: [stray] }, ball],
    [{ walls: [stray] }, wall],
    [{ fill: [stray] }, fill],
    [{ fill: [{ region: stray }] }, fill.properties.region],
  ]) {
    assert.ok(!valid(scene));
    const { message } = await createWorld(scene).catch((error) => error);
    assert.deepEqual(message.split('its keys are ')[1].split(', ').sort(), Object.keys(part.properties).sort());
  }
});
