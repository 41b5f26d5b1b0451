// What figures cost a page, in headless Chromium. Run scripts/build, then `node bench/figures.js`.
// Times are medians of five fresh browser contexts. WebGL runs on the CPU here, in another process; that work
// delays the first picture, but is not counted as the main thread's.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { article, spacer } from '../tests/browser/support/figures.js';
import { desktop, dist, launchChromium, serve } from '../tests/browser/support/index.js';

const runs = 5;
const watchMilliseconds = 1000;

const server = await serve();
const browser = await launchChromium();

/** Milliseconds of the main thread's processor time in each second, while nobody touches the page. */
async function mainThread(session) {
  const read = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  };
  const before = await read();
  await setTimeout(watchMilliseconds);
  const after = await read();
  return (1000 * (after.TaskDuration - before.TaskDuration)) / (after.Timestamp - before.Timestamp);
}

async function visit(count) {
  const page = await browser.newPage(desktop);
  await page.addInitScript(() => {
    globalThis.firstPicture = new Promise((resolve) =>
      addEventListener('frame', () => resolve(performance.now()), true),
    );
  });
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.goto(server.add(article('<carom-figure scene="welcome" autoplay></carom-figure>'.repeat(count) + spacer)));
  const result = { 'first picture, ms': await page.evaluate(() => globalThis.firstPicture) };
  const measure = async (state, change) => {
    await page.evaluate(change);
    await setTimeout(watchMilliseconds / 2);
    result[`${state}, ms/s`] = await mainThread(session);
  };
  await measure('playing', () => Promise.all([...document.querySelectorAll('carom-figure')].map((each) => each.ready)));
  await measure('off screen', () => scrollTo(0, document.body.scrollHeight));
  await measure('paused', () => {
    for (const each of document.querySelectorAll('carom-figure')) each.pause();
    scrollTo(0, 0);
  });
  await page.close();
  return result;
}

/** Every file of dist/ that the page at `path` asks for until `ready` settles, gzipped. */
async function download(path, ready) {
  const page = await browser.newPage(desktop);
  const files = new Set();
  page.on('response', (response) => response.ok() && files.add(new URL(response.url()).pathname));
  await page.goto(new URL(path, server.url).href);
  await page.evaluate(ready);
  await page.close();
  const own = [...files].filter((file) => !server.routes.has(file));
  const bytes = own.reduce((sum, file) => sum + gzipSync(readFileSync(join(dist, file))).length, 0);
  return { 'gzipped, kB': Math.round(bytes / 100) / 10, files: own.map((file) => file.slice(1)).join(' ') };
}

try {
  const times = {};
  for (const count of [1, 30]) {
    const results = [];
    for (let run = 0; run < runs; run++) results.push(await visit(count));
    const median = (key) => results.map((result) => result[key]).sort((a, b) => a - b)[runs >> 1];
    times[`page of ${count}`] = Object.fromEntries(
      Object.keys(results[0]).map((key) => [key, +median(key).toFixed(1)]),
    );
  }
  console.log(`Chromium ${browser.version()}, ${desktop.viewport.width} x ${desktop.viewport.height}`);
  console.table(times);

  const figureReady = () => document.querySelector('carom-figure').ready;
  console.table({
    figure: await download(server.add(article('<carom-figure></carom-figure>')), figureReady),
    'figure in an iframe': await download('embed.html', figureReady),
    playground: await download('index.html', () => globalThis.carom.ready),
  });
} finally {
  await browser.close();
  server.close();
}
