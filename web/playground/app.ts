// Joins the page to the module.
import { setText } from '../common/dom';
import { type Label, placeLabels, roles } from '../common/labels';
import { Sandbox } from '../sandbox';
import { scenes } from '../scenes';
import { Desk } from './desk';
import { editBall, editScene, editWall } from './forms';
import { acceptDrops, showLibrary } from './library';
import { byId, canvas, download, report, say } from './page';
import { showSharing } from './sharing';
import { forwardInput, watchSurface } from './surface';
import { shareFonts, startWasm, type PageCalls } from './wasm';

/** A control or readout of the panel, which is drawn in the canvas. Lengths are CSS pixels. */
export interface Control {
  name: string;
  value: string;
  x: number;
  y: number;
  width: number;
  height: number;
  /** False while it is scrolled out of sight. */
  visible: boolean;
}

export interface App {
  sandbox: Sandbox;
  desk: Desk;
  controls(): Control[];
}

/** What each frame sends: the picture's text, the cursor and the room that the panel leaves. */
function frameCalls(): Pick<PageCalls, 'label' | 'drawn' | 'cursor'> {
  const labels: Label[] = [];
  const { style, classList } = document.body;
  return {
    label(text, role, x, y, size, r, g, b, a) {
      labels.push({ role: roles[role], text, x, y, size, color: `rgb(${r} ${g} ${b} / ${a / 255})` });
    },
    drawn(_, width, height, crowded, boundless) {
      placeLabels(byId('labels'), labels.splice(0));
      style.setProperty('--stage-width', `${width}px`);
      style.setProperty('--stage-height', `${height}px`);
      classList.toggle('crowded', crowded > 0);
      classList.toggle('boundless', boundless > 0);
    },
    cursor: (name) => (canvas.style.cursor = name),
  };
}

async function start(): Promise<App> {
  const page: Partial<PageCalls> = {};
  const core = await startWasm(canvas, page);
  const sandbox = new Sandbox(core, core.number('playground_start'), () => core.call('playground_wake'));
  const desk = new Desk(core, sandbox);
  const controls: Control[] = [];

  /** Waits for the end of the frame, so that the panel never sees the scene change under it. */
  const later =
    <Args extends unknown[]>(run: (...args: Args) => unknown) =>
    (...args: Args) =>
      void Promise.resolve()
        .then(() => run(...args))
        .catch(report);

  Object.assign(page, {
    ...frameCalls(),
    say,
    control(text, x, y, width, height, visible) {
      const [name, value] = text.split('\n');
      controls.push({ name, value, x, y, width, height, visible: visible > 0 });
    },
    leaveCanvas: later(() => byId('share').focus()),
    edited: later((_, startTime) => desk.save(startTime)),
    newScene: later(() => desk.openNew()),
    openBuiltIn: later((name) => desk.openBuiltIn(name)),
    showLibrary: later(() => showLibrary(desk)),
    downloadCsv: later(() => download(sandbox.world.title, 'csv', 'text/csv', sandbox.seriesCsv())),
    editBall: later((_, id) => editBall(core, sandbox.world, id)),
    editWall: later((_, id) => editWall(core, sandbox.world, id)),
    editScene: later(() => editScene(core, sandbox.world)),
  } satisfies PageCalls);

  for (const [name, { title = name, description = '' }] of Object.entries(scenes)) {
    core.call('playground_list', name, title, description);
  }
  shareFonts(core);
  watchSurface(core);
  forwardInput(core);
  acceptDrops(desk);
  byId('share').onclick = later(() => showSharing(sandbox));
  await desk.start();
  // In a frame, taking the focus would scroll the host page and take its keys.
  if (window === top) canvas.focus();
  // The main loop asked first, so it has drawn by then. A hidden tab draws nothing, and need not wait.
  if (!document.hidden) await new Promise(requestAnimationFrame);

  return { sandbox, desk, controls: () => (core.call('playground_controls'), controls.splice(0)) };
}

/** Replaces the loading indicator with the playground, or with the reason why it cannot run. */
export async function startApp(): Promise<App> {
  try {
    const app = await start();
    byId('splash').hidden = true;
    return app;
  } catch (error) {
    byId('splash').className = 'failed';
    setText(byId('progress'), (error as Error).message);
    throw error;
  }
}
