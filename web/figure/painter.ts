// The page's one wasm instance and one WebGL context. Browsers allow only a few contexts, so each figure has a
// 2D canvas, into which its picture is copied.
import type { Core } from '../engine/core.js';
import type { FigureSandbox, Picture } from './sandbox.js';
import type { Viewport } from './view.js';

export class Painter {
  readonly canvas = document.createElement('canvas');
  readonly #gl: WebGL2RenderingContext;

  constructor(readonly core: Core) {
    const gl = this.canvas.getContext('webgl2', { antialias: false, depth: false });
    if (!gl) throw new Error('This figure needs WebGL2, which this browser lacks or has turned off.');
    this.#gl = gl;
    Object.assign(core.module, { gl });
    core.call('figure_adopt_context');
    // Without this, the browser would never give the context back.
    this.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    this.canvas.addEventListener('webglcontextrestored', () => core.call('figure_context_restored'));
  }

  /** While the context is lost, `target` keeps its last picture. */
  paint(sandbox: FigureSandbox, viewport: Viewport, target: HTMLCanvasElement): Picture {
    const source = this.canvas;
    // It only grows, so that figures of different sizes can take turns at no cost.
    for (const side of ['width', 'height'] as const) {
      const pixels = Math.ceil(viewport[side] * viewport.pixelRatio);
      if (source[side] < pixels) source[side] = pixels;
    }
    const picture = sandbox.draw();
    const context = target.getContext('2d');
    if (context && !this.#gl.isContextLost()) {
      const { width, height } = picture;
      if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
      context.clearRect(0, 0, width, height);
      context.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height);
    }
    return picture;
  }
}
