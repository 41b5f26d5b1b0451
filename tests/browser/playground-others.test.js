// The playground loads, draws and drags in the two other engines.
/* global carom */
import { test } from 'node:test';
import { decodePicture, serve } from './support/index.js';
import { until, withBrowser } from './support/others.js';

for (const [name, driver] of Object.entries({ Firefox: 'geckodriver', WebKitGTK: 'WebKitWebDriver' })) {
  test(`the playground loads, draws and drags in ${name}`, async (t) => {
    const server = await serve();
    t.after(() => server.close());
    await withBrowser(driver, async (browser) => {
      await browser.open(`${server.url}index.html`);
      await browser.run(() => carom.load({ balls: [{ x: 4, y: 4, radius: 1.5, color: '#ff0000' }] }));
      const [from, to] = await browser.run(() => [carom.toClient(4, 4), carom.toClient(10, 6)]);
      await browser.press(from, to);
      await until(() => browser.run(() => Math.hypot(carom.world.ball(0).x - 10, carom.world.ball(0).y - 6) < 0.1));
      await until(async () => {
        const shot = decodePicture(await browser.screenshot(), await browser.run(() => innerWidth));
        const [red, green] = shot.at({ x: to.x, y: to.y + 15 });
        return red > 200 && green < 90;
      });
    });
  });
}
