// A figure loads, draws and drags in the two other engines.
/* global figure */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { article, markup } from './support/figures.js';
import { decodePicture, serve } from './support/index.js';
import { until, withBrowser } from './support/others.js';

for (const [name, driver] of Object.entries({ Firefox: 'geckodriver', WebKitGTK: 'WebKitWebDriver' })) {
  test(`a figure loads, draws and drags in ${name}`, async (t) => {
    const server = await serve();
    t.after(() => server.close());
    await withBrowser(driver, async (browser) => {
      await browser.open(server.add(article(markup(undefined, 'id="figure" style="--carom-field: lime"'))));
      await browser.run(() => figure.ready);
      const [from, to, empty] = await browser.run(() => [
        figure.toClient(4, 4.5),
        figure.toClient(7, 7),
        figure.toClient(8, 1),
      ]);
      const look = async () => decodePicture(await browser.screenshot(), await browser.run(() => innerWidth));
      const isRed = ([red, green]) => red > 200 && green < 90;

      await until(async () => isRed((await look()).at(from)));
      assert.deepEqual((await look()).at(empty), [0, 255, 0]);
      await browser.press(from, to);
      await until(() => browser.run(() => Math.hypot(figure.world.ball(0).x - 7, figure.world.ball(0).y - 7) < 0.1));
      await until(async () => isRed((await look()).at({ x: to.x, y: to.y + 15 })));
      assert.ok(!isRed((await look()).at(from)));
    });
  });
}
