import { desktop, frames } from './chromium.js';

/** Two resting balls, red and blue, in the default 16 by 9 m box. */
export const pair = {
  balls: [
    { x: 4, y: 4.5, radius: 1, color: '#ff0000' },
    { x: 12, y: 4.5, radius: 1, color: '#0000ff' },
  ],
};

/** The markup of a figure with its scene inside. */
export function markup(scene = pair, attributes = '') {
  const json = JSON.stringify(scene).replaceAll('<', '\\u003c');
  return `<carom-figure ${attributes}><script type="application/json">${json}</script></carom-figure>`;
}

/** An author's page, with one column of text. */
export function article(body, script = '<script type="module" src="carom.js"></script>') {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
    <meta name="viewport" content="width=device-width, initial-scale=1">${script}
    <main style="max-width: 640px; margin: auto"><h1>A tutorial</h1>${body}</main></html>`;
}

export const spacer = '<div style="height: 4000px"></div>';

/**
 * Opens an article and waits for its first figure, which becomes the page's `figure`. The page's `events` lists
 * what that figure has told since, as `{ type, detail }`.
 */
export async function openArticle(site, t, body, options = desktop) {
  const page = await site.open(t, site.server.add(article(body)), options);
  await adopt(page);
  return page;
}

/** The same for a page or frame that is already open. */
export async function adopt(page) {
  await page.waitForFunction(() => document.querySelector('carom-figure')?.ready);
  await page.evaluate(async () => {
    const element = (globalThis.figure = document.querySelector('carom-figure'));
    await element.ready;
    globalThis.events = [];
    for (const type of ['load', 'error', 'change', 'grab', 'release', 'shot', 'collision']) {
      element.addEventListener(type, ({ detail }) => globalThis.events.push({ type, detail }));
    }
  });
  await frames(page);
}

export const toClient = (page, x, y) => page.evaluate((at) => globalThis.figure.toClient(...at), [x, y]);

export const ball = (page, id) => page.evaluate((which) => globalThis.figure.world.ball(which), id);

/** Waits until a ball is within `reach` metres of a point. */
export function ballReaches(page, id, x, y, reach = 0.1) {
  const arrived = (goal) => {
    const now = globalThis.figure.world.ball(goal.id);
    return Math.hypot(now.x - goal.x, now.y - goal.y) < goal.reach;
  };
  return page.waitForFunction(arrived, { id, x, y, reach });
}

/** Waits for the figure to have sent an event, and gives the details of all of that type. */
export async function heard(page, type) {
  await page.waitForFunction((wanted) => globalThis.events.some((event) => event.type === wanted), type);
  const events = await page.evaluate(() => globalThis.events);
  return events.filter((event) => event.type === type).map((event) => event.detail);
}
