/* global carom */
// Uses the playground as a person would: by finger on a phone, or by mouse.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { frames, phone, touchscreen } from '../support/index.js';

/** The phone at one device pixel to a CSS pixel, which a CPU draws four times as fast. */
export const quickPhone = { ...phone, deviceScaleFactor: 1 };

export const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

export function near(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** Opens the playground, with `scene` loaded and paused if there is one. */
export async function openPlayground(site, t, { path = 'index.html', scene, ...options } = {}) {
  const page = await site.open(t, path, { ...quickPhone, ...options });
  const user = await drive(page, options.hasTouch ?? true);
  if (scene) await user.load(scene);
  return user;
}

export async function drive(page, byTouch = true) {
  await page.evaluate(() => carom.ready);
  const finger = byTouch ? await touchscreen(page) : undefined;
  const controls = () => page.evaluate(() => carom.controls());

  const user = {
    page,
    finger,
    until: (condition, argument) => page.waitForFunction(condition, argument),
    ball: (id) => page.evaluate((id) => carom.world.ball(id), id),
    at: (x, y) => page.evaluate(([x, y]) => carom.toClient(x, y), [x, y]),
    scene: () => page.evaluate(() => carom.world.toScene()),

    /** Waits until the panel and the camera have stopped moving. */
    async settle() {
      const layout = () =>
        page.evaluate(() => JSON.stringify([carom.toClient(1, 1), carom.controls().map(({ y }) => y)]));
      for (let before, now = await layout(); now !== before; before = now, now = await layout()) await frames(page, 5);
    },

    async load(scene) {
      await page.evaluate((scene) => (carom.pause(), carom.load(scene)), scene);
      await user.settle();
    },

    async find(name) {
      await user.until((name) => carom.controls().some((control) => control.name === name), name);
      return (await controls()).find((control) => control.name === name);
    },

    /** Waits for a readout to show `value`. */
    async expect(name, value) {
      const shows = ([name, value]) => carom.controls().some((c) => c.name === name && c.value === value);
      await user.until(shows, [name, value]).catch(async () => assert.equal((await user.find(name)).value, value));
    },

    /** Scrolls the panel until the control shows. */
    async reach(name) {
      for (let control = await user.find(name); ; control = await user.find(name)) {
        if (control.visible) return control;
        const from = { x: 6, y: (await user.find('Step')).y - 140 };
        const distance = Math.max(-200, Math.min(100, from.y - control.y));
        await finger.down(from);
        await finger.move({ x: from.x, y: from.y + distance }, 0, 4);
        await frames(page, 8); // a finger that rests before it lifts flings nothing
        await finger.up();
        await user.settle();
      }
    },

    async tap(point) {
      await (byTouch ? finger.tap(point) : page.mouse.click(point.x, point.y));
      await user.settle();
    },

    /** Presses controls of the panel, one after another. */
    async press(...names) {
      for (const name of names) await user.tap(centre(await user.reach(name)));
    },

    /** Presses a button of the page or of a dialog. */
    click: (name) => page.getByRole('button', { name, exact: true })[byTouch ? 'tap' : 'click'](),

    async download(start) {
      const [download] = await Promise.all([page.waitForEvent('download'), start()]);
      return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
    },

    async reload() {
      await page.reload();
      await page.evaluate(() => carom.ready);
      await user.settle();
    },
  };
  await user.settle();
  return user;
}
