// What a playground frame costs at 100,000 balls. Usage: node bench/playground.js [FRAMES], after scripts/build.
// It times the page's own work in each frame, not frames per second, so it needs no graphics card.
/* global carom */
import { launchChromium, serve } from '../tests/browser/support/index.js';

const frameCount = Number(process.argv[2] ?? 120);
if (!(frameCount >= 1)) throw new Error('FRAMES must be a number, at least 1');

/** Runs in the page. It stands in for the display, so that each frame is 1/60 s however long it takes. */
function takeOverFrames() {
  const waiting = [];
  let now = 0;
  let drawCalls = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  Object.defineProperty(document.timeline, 'currentTime', { get: () => now });
  // Counted and dropped: drawing on the CPU would compete with the work that is being timed.
  for (const name of ['drawArrays', 'drawArraysInstanced', 'drawElements', 'drawElementsInstanced']) {
    WebGL2RenderingContext.prototype[name] = () => drawCalls++;
  }
  window.runFrames = async (count) => {
    let milliseconds = 0;
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / 60;
      drawCalls = 0;
      const start = performance.now();
      for (const callback of waiting.splice(0)) callback(now);
      milliseconds += performance.now() - start;
      await new Promise((resolve) => setTimeout(resolve));
    }
    return { milliseconds, drawCalls };
  };
}

/** Runs in the page: plays the scene from its start, and then repeats the same steps on the bare engine. */
async function measure(count) {
  carom.reset();
  carom.play();
  await window.runFrames(10);
  const from = carom.world.time;
  const snapshot = carom.world.snapshot();
  const { milliseconds, drawCalls } = await window.runFrames(count);
  const steps = Math.round((carom.world.time - from) * 60);

  carom.pause();
  carom.world.restore(snapshot);
  snapshot.dispose();
  const start = performance.now();
  for (let step = 0; step < steps; step++) carom.world.step(1 / 60);
  const stepping = performance.now() - start;
  return { frame: milliseconds / count, step: stepping / steps, outside: (milliseconds - stepping) / count, drawCalls };
}

async function press(page, ...names) {
  for (const name of names) {
    const { x, y } = await page.evaluate((name) => carom.controls().find((control) => control.name === name), name);
    await page.mouse.click(x + 10, y + 10);
    await page.evaluate(() => window.runFrames(5));
  }
}

const server = await serve();
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(takeOverFrames);
  await page.goto(`${server.url}index.html?scene=big-gas`);
  await page.evaluate(async () => {
    let ready = false;
    const started = carom.ready.finally(() => (ready = true));
    while (!ready) await window.runFrames(1);
    await started;
  });

  const off = await page.evaluate(measure, frameCount);
  await press(page, 'Measure', 'Impact counter', 'Centre of mass', 'Colour by speed', 'Scale grid', 'Plots');
  const on = await page.evaluate(measure, frameCount);

  const row = ({ frame, step, outside, drawCalls }) => ({
    'frame, ms': +frame.toFixed(2),
    'step, ms': +step.toFixed(2),
    'outside the step, ms': +outside.toFixed(2),
    'outside / step': +(outside / step).toFixed(2),
    'draw calls': drawCalls,
  });
  console.log(`Chromium ${browser.version()}, 100,000 balls, ${frameCount} frames. The timeline always records.`);
  console.table({ 'instruments off': row(off), 'instruments on': row(on) });
  console.log(`Instruments add ${(100 * (on.frame / off.frame - 1)).toFixed(0)}% to a frame.`);
} finally {
  await browser.close();
  server.close();
}
