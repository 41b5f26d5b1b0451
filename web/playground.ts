// The playground's script. It starts the page, and offers a figure's methods as `window.carom`.
import { startApp, type App } from './playground/app';
import { linkTo } from './playground/sharing';

let app: App | undefined;

function started(): App {
  if (!app) throw new Error('the playground has not started: await carom.ready first');
  return app;
}

const ready = startApp().then((value) => void (app = value));
// The page already shows the reason.
ready.catch(() => {});

const carom = {
  ready,
  get sandbox() {
    return started().sandbox;
  },
  get world() {
    return carom.sandbox.world;
  },
  get playing() {
    return carom.sandbox.playing;
  },
  async load(scene: object | string) {
    await ready;
    started().desk.load(scene);
  },
  play: () => carom.sandbox.play(),
  pause: () => carom.sandbox.pause(),
  step: () => carom.sandbox.step(),
  stepBack: () => carom.sandbox.stepBack(),
  nextCollision: () => carom.sandbox.nextCollision(),
  seek: (time: number) => carom.sandbox.seek(time),
  reset: () => carom.sandbox.reset(),
  // The canvas fills the viewport.
  toClient: (x: number, y: number) => carom.sandbox.toScreen(x, y),
  shareLink: () => ready.then(() => linkTo(started().sandbox.sceneText())),
  controls: () => started().controls(),
};

Object.assign(window, { carom });
