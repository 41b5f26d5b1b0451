// Runs each snippet of docs/embedding.md as it is written there.
/* global figure */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { marked } from 'marked';
import { build } from 'vite';
import { adopt, article, markup } from './support/figures.js';
import { dist, serve, useChromium } from './support/index.js';

const site = useChromium();
const snippets = marked
  .lexer(readFileSync(new URL('../../docs/embedding.md', import.meta.url), 'utf8'))
  .filter(({ type }) => type === 'code');
const written = (language) => snippets.filter(({ lang }) => lang === language).map(({ text }) => text);

async function assertShowsBalls(frame) {
  await adopt(frame);
  assert.ok((await frame.evaluate(() => figure.world.ballCount)) > 0);
  assert.equal(await frame.getByRole('alert').count(), 0);
}

for (const [index, html] of [...written('html'), ...written('markdown').map((text) => marked(text))].entries()) {
  test(`page ${index + 1} of the manual shows its scene`, async (t) => {
    const page = await site.open(t, site.server.add(article(html, '')));
    await assertShowsBalls(page.frames().at(-1));
    if (html.includes('nextCollision')) {
      await page.click('#next');
      await page.locator('#impulse', { hasText: /^\d+\.\d\d$/ }).waitFor();
    }
    if (html.includes('Lecture')) await page.getByRole('button', { name: 'Lecture' }).waitFor();
  });
}

test("the manual's style sheet restyles a figure", async (t) => {
  const page = await site.open(t, site.server.add(article(`<style>${written('css')}</style>${markup()}`)));
  await adopt(page);
  const { width, height } = await page.locator('canvas').boundingBox();
  assert.equal(Math.round(width / height), 3);
  const button = await page.getByRole('button', { name: 'Play' }).evaluate((element) => {
    const { backgroundColor, borderRadius } = getComputedStyle(element);
    return [backgroundColor, borderRadius];
  });
  assert.deepEqual(button, ['rgb(0, 128, 128)', '50%']);
});

test("the manual's script builds with Vite", async (t) => {
  const root = await mkdtemp(join(tmpdir(), 'carom-'));
  t.after(() => rm(root, { recursive: true }));
  await mkdir(join(root, 'node_modules'));
  await symlink(join(dist, '..'), join(root, 'node_modules', 'carom'));
  await writeFile(join(root, 'main.js'), written('js'));
  await writeFile(join(root, 'index.html'), '<script type="module" src="main.js"></script>');
  await build({ root, logLevel: 'error' });
  const server = await serve(join(root, 'dist'));
  t.after(() => server.close());
  await assertShowsBalls(await site.open(t, server.url));
});
