// Runs one sandbox in one figure: input in, pictures and events out, and no frame asked for without need.
import { setText } from '../common/dom.js';
import { type Label, placeLabels } from '../common/labels.js';
import type { Host } from '../common/panel.js';
import { describeScene } from './description.js';
import { listenToKeys } from './keys.js';
import type { Painter } from './painter.js';
import { listenToPointers } from './pointers.js';
import { FigureSandbox } from './sandbox.js';
import type { Shell } from './shell.js';
import type { View } from './view.js';

/** How often a moving scene's description is renewed, in milliseconds. */
const describeEvery = 1000;

export interface Surroundings {
  view: View;
  shell: Shell;
  host: Host<FigureSandbox>;
  emit: (type: string, detail?: unknown) => void;
  fail: (error: unknown) => void;
}

export class Player {
  readonly sandbox: FigureSandbox;
  readonly #painter: Painter;
  readonly #around: Surroundings;
  readonly #life = new AbortController();
  #request = 0;
  #awake = false;
  #describedAt = 0;

  constructor(painter: Painter, around: Surroundings) {
    this.#painter = painter;
    this.#around = around;
    this.sandbox = new FigureSandbox(painter.core, () => this.wake());
  }

  /** Call once, when the figure is on the page and has a scene. */
  listen(): void {
    const { view, shell, host } = this.#around;
    const { signal } = this.#life;
    listenToPointers(view, this.sandbox, signal);
    listenToKeys(shell.picture, host, signal);
    this.#painter.canvas.addEventListener('webglcontextrestored', () => this.draw(), { signal });
    addEventListener('beforeprint', () => this.draw(), { signal });
  }

  dispose(): void {
    this.#life.abort();
    cancelAnimationFrame(this.#request);
    this.sandbox.dispose();
  }

  /** Something may have changed. Many calls in a row are answered once, after the last. */
  wake(): void {
    if (this.#awake) return;
    this.#awake = true;
    queueMicrotask(() =>
      this.#turn(() => {
        // A frame on its way will report in any case.
        if (!this.#request) this.#report();
      }),
    );
  }

  /** Draws now, without moving time on. */
  draw(): void {
    this.#turn(() => this.#paint());
  }

  /** Does some work, then asks for a frame if one is needed. An author's listener may edit or remove the figure. */
  #turn(work: () => void): void {
    if (this.#life.signal.aborted) return;
    this.#awake = true;
    try {
      work();
      if (!this.#request && this.#around.view.visible && this.sandbox.needsFrame) {
        this.#request = requestAnimationFrame((time) => this.#frame(time));
      }
    } catch (error) {
      this.sandbox.pause();
      this.#around.fail(error);
    } finally {
      this.#awake = false;
    }
  }

  #frame(time: number): void {
    this.#request = 0;
    this.#turn(() => {
      this.sandbox.frame(time / 1000);
      this.#paint();
    });
  }

  #paint(): void {
    const { view, shell, emit } = this.#around;
    if (this.sandbox.viewport) {
      const picture = this.#painter.paint(this.sandbox, this.sandbox.viewport, view.canvas);
      placeLabels(shell.labels, picture.labels, (label) => this.#wording(label));
      shell.slowed.hidden = !picture.slowed;
    }
    this.#report();
    emit('frame');
  }

  /** An instrument's label is numbers, symbols and units, and at most one word. */
  #wording({ role, text }: Label): string {
    const { word } = this.#around.host;
    if (role === 'hint') return word(this.sandbox.options.tool === 'cue' ? 'hint-cue' : 'hint', text);
    return role === 'ball' ? text : text.replace(/[a-z]{3,}/, (english) => word(`picture-${english}`, english));
  }

  #report(): void {
    const { view, shell, host, emit } = this.#around;
    for (const { type, detail } of this.sandbox.takeEvents()) emit(type, detail);
    view.canvas.style.cursor = this.sandbox.cursor;
    shell.update();
    const now = performance.now();
    if (!this.sandbox.playing || !this.sandbox.needsFrame || now - this.#describedAt > describeEvery) {
      this.#describedAt = now;
      setText(shell.description, describeScene(host));
    }
  }
}
