// The lesson: that it is whole and fits a phone, and that its figures do what its words say.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { definition } from '../../scripts/tutorial.js';
import { frames, phone, touchscreen, useChromium } from './support/index.js';

const site = useChromium();
const small = { ...phone, deviceScaleFactor: 1 };

/** Scrolls to a figure and waits for it. Pages then know it as `figure`. */
async function reach(page, id) {
  await page.evaluate(async (name) => {
    await customElements.whenDefined('carom-figure');
    window.figure = document.getElementById(name);
    window.figure.scrollIntoView({ block: 'center' });
    await window.figure.ready;
  }, id);
  await frames(page);
}

const at = (page, x, y) => page.evaluate((point) => window.figure.toClient(...point), [x, y]);
const reads = (page, id, text) => page.locator(`#${id}-reading`, { hasText: text }).waitFor();

test('a quoted function is the whole of it, and a missing one stops the build', () => {
  const path = 'src/core/include/carom/geometry.hpp';
  assert.match(definition(path, 'overlap'), /^\/\/\/ .*\ntemplate [^]*const Vec& point\) \{\n[^{}]*\n\}$/);
  assert.match(definition(path, 'overlap', 2), /^\/\/\/ [^{]*const Round<Vec>& b\) \{\n[^]*b\.centre\);\n\}$/);
  assert.match(definition('src/core/include/carom/vec.hpp', 'dot'), /^constexpr double dot\(.*\}$/);
  assert.throws(() => definition(path, 'lengthSquared'), /quotes lengthSquared, but .*geometry\.hpp has no such/);
  assert.throws(() => definition(path, 'overlap', 3), /no such function/);
});

test('every part has a figure, MathML and code from the engine', async (t) => {
  const page = await site.open(t, 'tutorial.html', small);
  const parts = await page.locator('.part').all();
  assert.ok(parts.length >= 11);
  for (const part of parts) {
    for (const selector of ['carom-figure[alt]', 'math[display=block]', '.listing']) {
      assert.ok((await part.locator(selector).count()) > 0, `${await part.getAttribute('id')} has no ${selector}`);
    }
  }
  const squeeze = (code) => code.replace(/\/\/+|\s/g, '');
  for (const listing of await page.locator('.listing').all()) {
    const source = readFileSync(await listing.locator('figcaption').textContent(), 'utf8');
    assert.ok(squeeze(source).includes(squeeze(await listing.locator('pre').textContent())));
  }
  assert.doesNotMatch(await page.locator('main').innerText(), /[$\\]/);
});

test('every figure loads, with no complaint, no third party and no broken link', async (t) => {
  const faults = [];
  const prepare = (page) => {
    page.on('console', (message) => /GL Driver/.test(message.text()) || faults.push(message.text()));
    page.on('response', (response) => (response.ok() && response.url().startsWith(site.server.url)) || faults.push(response.url()));
  };
  const page = await site.open(t, 'tutorial.html', { ...small, prepare });
  const ids = await page.locator('carom-figure').evaluateAll((figures) => figures.map(({ id }) => id));
  const height = () => page.evaluate(() => document.documentElement.scrollHeight);
  await reach(page, ids[0]);
  await page.evaluate(() => document.fonts.ready);
  const before = await height();
  for (const id of ids) {
    await reach(page, id);
    assert.ok(await page.evaluate(() => window.figure.world.ballCount > 0), id);
  }
  assert.equal(await height(), before, 'the page moved as figures loaded');
  assert.deepEqual(faults, []);

  const links = await page.locator('a').evaluateAll((all) => all.map((link) => link.getAttribute('href')));
  assert.ok(links.includes('index.html'));
  for (const link of links.filter((href) => href !== '#')) {
    if (link.startsWith('#')) assert.equal(await page.locator(link).count(), 1, link);
    else assert.ok((await fetch(site.server.url + link)).ok, link);
  }
});

for (const colorScheme of ['light', 'dark']) {
  test(`it fits a narrow phone, and axe finds nothing, in ${colorScheme}`, async (t) => {
    const page = await site.open(t, 'tutorial.html', { ...small, viewport: { width: 320, height: 640 }, colorScheme });
    await reach(page, 'head-on');
    const spilling = await page.evaluate(() =>
      [...document.querySelectorAll('main *')]
        .filter((element) => element.getBoundingClientRect().right > 320)
        .map((element) => element.textContent),
    );
    assert.deepEqual(spilling, []);
    await page.addScriptTag({ path: 'node_modules/axe-core/axe.min.js' });
    assert.deepEqual((await page.evaluate(() => window.axe.run())).violations, []);
  });
}

test('the figures bear out the text', async (t) => {
  const page = await site.open(t, 'tutorial.html', small);
  const finger = await touchscreen(page);
  const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);

  await t.test('the inspector finds the overlap that the balls start with', async () => {
    await reach(page, 'push');
    await page.getByRole('button', { name: 'Inspect the push' }).tap();
    await page.locator('#push [part="row overlap"]', { hasText: '1.3 + 1 - 1.5 = 0.8 m' }).waitFor();
  });

  await t.test('a push travels down the chain', async () => {
    await reach(page, 'chain');
    await finger.down(await at(page, 1.2, 2.5));
    await finger.move(await at(page, 3.2, 2.5), 0, 20);
    await page.waitForFunction(() => window.figure.world.ball(5).x > 8);
    await finger.up();
  });

  await t.test('a glide is v/k long', async () => {
    await reach(page, 'glide');
    await reads(page, 'glide', '5.00 ÷ 0.8 = 6.25 m');
    const ball = await page.evaluate(() => {
      for (let second = 0; second < 60; second++) window.figure.world.step(1);
      return window.figure.world.ball(0);
    });
    assert.ok(Math.abs(Math.hypot(ball.x - 1.5, ball.y - 1.5) - 6.25) < 0.05);
  });

  await t.test('equal balls part at a right angle', async () => {
    await reach(page, 'glancing');
    const [a, b] = await page.evaluate(() => {
      window.figure.nextCollision();
      return [0, 1].map((id) => window.figure.world.ball(id));
    });
    assert.ok(a.vy < -1 && b.vy > 1);
    near(a.vx * b.vx + a.vy * b.vy, 0);
  });

  await t.test('snapshots miss a fast bullet and catch a slower one', async () => {
    await reach(page, 'snapshots');
    await reads(page, 'snapshots', 'Missed');
    await page.locator('#bullet-speed').fill('60');
    await reads(page, 'snapshots', '0.65 m into the target');
  });

  await t.test('the engine meets the bullet after 7/300 s', async () => {
    await reach(page, 'exact');
    await page.locator('#exact').getByRole('button', { name: 'Next impact' }).tap();
    await reads(page, 'exact', '0.023333 s, which is 1.40 frames');
  });

  await t.test('the grid cuts N(N - 1)/2 tests to about 9/2 rho N', async () => {
    await reach(page, 'cells');
    await reads(page, 'cells', 'red ball: 79. For all 80 balls: 3160.');
    await page.getByRole('radio', { name: 'Grid' }).tap();
    const tests = Number((await page.locator('#cells-reading').textContent()).match(/(\d+)\.$/)[1]);
    const estimate = 4.5 * (80 / 108) * 80;
    assert.ok(tests > estimate / 2 && tests < estimate * 1.2, `${tests}`);
  });

  await t.test('the impacts spell pi', async () => {
    await reach(page, 'pi');
    for (const [mass, count] of [['1', 3], ['100', 31], ['10,000', 314], ['1,000,000', 3141]]) {
      await page.getByRole('radio', { name: mass, exact: true }).tap();
      await page.waitForFunction((kg) => window.figure.world.ball(1).mass === kg, Number(mass.replaceAll(',', '')));
      await page.evaluate(() => {
        while (window.figure.world.time < 60) window.figure.world.step(1);
      });
      await page.locator('#pi [part=counter]', { hasText: new RegExp(` ${count}$`) }).waitFor();

      // The zigzag comes from the text's angle, and the dot from the engine's velocities.
      const [x, y] = (await page.locator('#pi-circle .line').getAttribute('d')).split(' ').slice(-2);
      const dot = await page.locator('#pi-circle .now').evaluate(({ cx, cy }) => [cx.baseVal.value, cy.baseVal.value]);
      assert.ok(Math.hypot(dot[0] - x, dot[1] - y) < 0.1, `${dot} is not at ${x},${y}`);
    }
  });
});
