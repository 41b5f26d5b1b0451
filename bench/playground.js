// What a playground frame costs at 100,000 balls. Usage: node bench/playground.js [FRAMES], after scripts/build.
// It times the page's own work in each frame, not frames per second, so it needs no graphics card.
/* global carom */
import { readFileSync } from 'node:fs';
import { launchChromium, serve } from '../tests/browser/support/index.js';

const frameCount = Number(process.argv[2] ?? 300);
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
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / 60;
      drawCalls = 0;
      (function wholeFrame() {
        for (const callback of waiting.splice(0)) callback(now);
      })();
      await new Promise((resolve) => setTimeout(resolve));
    }
    return drawCalls;
  };
}

// The shipped wasm has no names; the linker lists them by number.
const symbols = readFileSync(new URL('../build/wasm/web/playground.cjs.symbols', import.meta.url), 'utf8');
const names = new Map([...symbols.matchAll(/^(\d+):(.*)$/gm)].map(([, index, name]) => [index, name]));
const nameOf = ({ functionName }) => names.get(/^(?:\$func|wasm-function\[)(\d+)/.exec(functionName)?.[1]) ?? functionName;

/** The milliseconds that a profile spent within the functions that match, and whatever they called. */
function timeWithin({ nodes, samples, startTime, endTime }, pattern) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const count = ({ callFrame, hitCount, children = [] }, inside) => {
    inside ||= pattern.test(nameOf(callFrame));
    return children.reduce((hits, id) => hits + count(byId.get(id), inside), inside ? hitCount : 0);
  };
  const hits = count(nodes[0], false);
  if (hits === 0) throw new Error(`the profile has no function like ${pattern}`);
  return ((hits / samples.length) * (endTime - startTime)) / 1000;
}

/** Plays the scene from its start, under the browser's sampling profiler. Times are for one frame. */
async function measure(page) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Profiler.enable');
  await page.evaluate(() => {
    carom.reset();
    carom.play();
    return window.runFrames(10);
  });
  await devTools.send('Profiler.start');
  const drawCalls = await page.evaluate((count) => window.runFrames(count), frameCount);
  const { profile } = await devTools.send('Profiler.stop');
  const within = (pattern) => timeWithin(profile, pattern) / frameCount;
  // The log of impacts is kept for the timeline, so it does not count as part of the step.
  const step = within(/Engine::advance\b/) - within(/reportImpact\b/);
  return { frame: within(/^wholeFrame$/), step, timeline: within(/Stage::advance\b/) - step, drawCalls };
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

  const off = await measure(page);
  await press(page, 'Measure', 'Impact counter', 'Centre of mass', 'Colour by speed', 'Scale grid', 'Plots');
  const on = await measure(page);

  const row = ({ frame, step, timeline, drawCalls }) => ({
    'frame, ms': +frame.toFixed(2),
    'step, ms': +step.toFixed(2),
    'of the rest, timeline, ms': +timeline.toFixed(2),
    'outside the step / step': +(frame / step - 1).toFixed(2),
    'draw calls': drawCalls,
  });
  console.log(`Chromium ${browser.version()}, 100,000 balls, ${frameCount} frames`);
  console.table({ 'instruments off': row(off), 'instruments on': row(on) });
  // Each is counted in its own steps, which are the same work, so that the machine's moods cancel.
  const added = on.frame / on.step / ((off.frame - off.timeline) / off.step) - 1;
  console.log(`The timeline and instruments add ${(100 * added).toFixed(0)}% to a frame with neither.`);
} finally {
  await browser.close();
  server.close();
}
