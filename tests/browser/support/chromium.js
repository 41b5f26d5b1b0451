import { execFileSync } from 'node:child_process';
import { after, before } from 'node:test';
import { chromium } from 'playwright-core';
import { serve } from './server.js';

/** Options for `open`. */
export const desktop = { viewport: { width: 1280, height: 800 } };
export const phone = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** How long any one wait may last, in milliseconds: long, because the machine may be busy. */
export const patience = 60_000;

/** The full path of the first of these programs that is on PATH. */
export function onPath(...names) {
  const script = 'for name; do command -v "$name" && exit; done; true';
  const path = execFileSync('sh', ['-c', script, 'sh', ...names], { encoding: 'utf8' }).trim();
  if (!path) throw new Error(`${names[0]} is not on PATH; scripts/test installs it`);
  return path;
}

/** Headless Chromium, with WebGL2 on the CPU and no traffic of its own. */
export function launchChromium(args = []) {
  return chromium.launch({
    executablePath: onPath('chromium', 'chromium-browser', 'google-chrome'),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      ...args,
    ],
  });
}

/**
 * One server for dist/ and one Chromium, for all the tests of a file.
 *
 *     const site = useChromium();
 *     test('...', async (t) => {
 *       const page = await site.open(t, 'index.html', phone);
 *     });
 *
 * `open` takes Playwright's context options, and `prepare(page)`, which runs before the page loads. The page
 * closes with the test, which fails if the page threw anything that it did not catch.
 */
export function useChromium(args = []) {
  const site = {
    async open(t, path, { prepare, ...options } = desktop) {
      const context = await site.browser.newContext(options);
      context.setDefaultTimeout(patience);
      const page = await context.newPage();
      const uncaught = [];
      page.on('pageerror', (error) => uncaught.push(error));
      t.after(async () => {
        await context.close();
        if (uncaught.length > 0) throw uncaught[0];
      });
      await prepare?.(page);
      await page.goto(new URL(path, site.server.url).href);
      return page;
    },
  };
  before(async () => {
    site.server = await serve();
    site.browser = await launchChromium(args);
  });
  after(async () => {
    await site.browser?.close();
    site.server?.close();
  });
  return site;
}

/** Waits until the page has run this many animation frames. */
export function frames(page, count = 2) {
  return page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}
