import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { near } from '../node/support.js';
import { dist, useChromium } from './support/index.js';

const site = useChromium();
const wasm = { body: readFileSync(`${dist}carom.wasm`), type: 'application/octet-stream' };
const strictPage = {
  body: '<!doctype html><title>Engine</title>',
  headers: { 'content-security-policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" },
};

/** Runs in the page or the worker. */
async function flight() {
  const { createWorld } = await import('/engine.js');
  const world = await createWorld('{"balls": [{"x": 1.5, "y": 4, "vx": 2}]}');
  world.step(0.25);
  return [...world.state()];
}

test('the engine runs in a page and in a worker, under a strict policy and a careless server', async (t) => {
  site.server.routes.set('/carom.wasm', wasm);
  site.server.routes.set('/worker.js', { body: `postMessage(await (${flight})())`, type: 'text/javascript' });
  const page = await site.open(t, site.server.add(strictPage));
  near(await page.evaluate(flight), [2, 4, 2, 0]);
  const fromWorker = () =>
    new Promise((resolve, reject) => {
      const worker = new Worker('worker.js', { type: 'module' });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
  near(await page.evaluate(fromWorker), [2, 4, 2, 0]);
});

test('a missing or damaged carom.wasm is named, and the next call tries again', async (t) => {
  const page = await site.open(t, site.server.add(strictPage));
  site.server.routes.set('/carom.wasm', { body: '', status: 404 });
  await assert.rejects(page.evaluate(flight), /cannot load .*carom\.wasm: the server answered 404/);
  site.server.routes.set('/carom.wasm', '<p>Please sign in');
  await assert.rejects(page.evaluate(flight), /cannot load .*carom\.wasm/);
  site.server.routes.set('/carom.wasm', wasm);
  near(await page.evaluate(flight), [2, 4, 2, 0]);
});
