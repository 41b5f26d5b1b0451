// Firefox and WebKitGTK, as the system has them, through WebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { onPath, patience } from './chromium.js';

/** Asks until the answer is truthy, and gives it. */
export async function until(ask) {
  for (const deadline = Date.now() + patience; Date.now() < deadline; await setTimeout(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`waited in vain for ${ask}`);
}

/** Both browsers offer WebGL2 only on a display. Gives the environment that has one, and a way to close it. */
async function startDisplay() {
  const display = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x900x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(display.stdout, 'data');
  const env = { ...process.env, DISPLAY: `:${parseInt(number)}`, GDK_BACKEND: 'x11', LIBGL_ALWAYS_SOFTWARE: '1' };
  return { env, stop: () => display.kill() };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/**
 * Runs `body` with the browser of this WebDriver program, then closes it. `body` gets `open(url)`, `run(function)`,
 * `screenshot()` and `press(from, to)`, which holds the mouse button down from one point to another.
 */
export async function withBrowser(program, body) {
  const path = onPath(program);
  const { env, stop } = await startDisplay();
  const port = await freePort();
  const driver = spawn(path, [`--port=${port}`], { env, stdio: 'ignore' });
  const send = async (method, route, parameters) => {
    const request = { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(parameters) };
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${program}: ${value.error}: ${value.message}`);
    return value;
  };
  let session;
  try {
    await until(() => send('GET', 'status').catch(() => false));
    session = `session/${(await send('POST', 'session', { capabilities: {} })).sessionId}`;
    const move = ({ x, y }) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y) });
    await body({
      open: (url) => send('POST', `${session}/url`, { url }),
      run: (script) => send('POST', `${session}/execute/sync`, { script: `return (${script})()`, args: [] }),
      screenshot: async () => Buffer.from(await send('GET', `${session}/screenshot`), 'base64'),
      press(from, to) {
        const actions = [move(from), { type: 'pointerDown', button: 0 }, move(to)];
        return send('POST', `${session}/actions`, { actions: [{ type: 'pointer', id: 'mouse', actions }] });
      },
    });
  } finally {
    if (session) await send('DELETE', session).catch(() => {});
    driver.kill();
    stop();
  }
}
