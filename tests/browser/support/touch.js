import { frames } from './chromium.js';

/**
 * Fingers on a page opened with `hasTouch`. Their events enter where a touch screen's do, so the browser
 * scrolls, zooms and makes clicks from them as usual. Points are `{ x, y }` in the viewport's CSS pixels.
 */
export async function touchscreen(page) {
  const session = await page.context().newCDPSession(page);
  const fingers = new Map();
  const send = (type, touchPoints = [...fingers.values()]) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });

  const screen = {
    down({ x, y }, id = 0) {
      fingers.set(id, { x, y, id });
      return send('touchStart');
    },

    /** Slides fingers together, a step each frame. `targets[id]` is where that finger ends. */
    async moveAll(targets, steps = 8) {
      for (let left = steps; left > 0; left--) {
        for (const [id, target] of Object.entries(targets)) {
          const finger = fingers.get(Number(id));
          finger.x += (target.x - finger.x) / left;
          finger.y += (target.y - finger.y) / left;
        }
        await send('touchMove');
        await frames(page, 1);
      }
    },

    move: (to, id = 0, steps = 8) => screen.moveAll({ [id]: to }, steps),

    up(id = 0) {
      const finger = fingers.get(id);
      fingers.delete(id);
      return send('touchEnd', [finger]);
    },

    /** The system takes every finger away, as an incoming call does. */
    cancel() {
      fingers.clear();
      return send('touchCancel');
    },

    /** Down and up with no frame awaited between them. */
    tap: (point) => Promise.all([screen.down(point), screen.up()]),

    async swipe(from, to, steps = 8) {
      await screen.down(from);
      await screen.move(to, 0, steps);
      await screen.up();
    },
  };
  return screen;
}
