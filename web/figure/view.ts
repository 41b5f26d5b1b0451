// A figure's place on the page: its canvas, its size, and whether anyone can see it.
import { h } from '../common/dom.js';
import type { Vec2 } from '../engine/types.js';

/** The longest side of a canvas, in device pixels: what every graphics card can draw. */
const maxPixels = 4096;

export interface Viewport {
  width: number;
  height: number;
  pixelRatio: number;
}

export class View {
  readonly canvas = h('canvas', { part: 'canvas', 'aria-hidden': 'true' });
  visible = false;

  /** Calls `near` on coming within reach of the viewport, and `changed` on a new size or visibility. */
  watch(near: () => void, changed: () => void, signal: AbortSignal): void {
    const observers = [
      new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && near(), { rootMargin: '50%' }),
      new IntersectionObserver((seen) => {
        this.visible = !!seen.at(-1)?.isIntersecting;
        changed();
      }),
      new ResizeObserver(changed),
    ];
    for (const observer of observers) observer.observe(this.canvas);
    signal.addEventListener('abort', () => {
      for (const observer of observers) observer.disconnect();
      this.visible = false;
    });

    // A window moved to another screen keeps its size in CSS pixels, and so does a pinched page.
    const watchRatio = () => {
      const next = () => {
        changed();
        watchRatio();
      };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', next, { signal, once: true });
    };
    watchRatio();
    visualViewport?.addEventListener('resize', changed, { signal });
  }

  /** Nothing while the figure is hidden. */
  viewport(): Viewport | null {
    const { width, height, scale } = this.#box();
    if (!(width > 0 && height > 0)) return null;
    const pinch = Math.max(Math.round(visualViewport?.scale ?? 1), 1);
    const wanted = devicePixelRatio * pinch * Math.max(scale.x, 1);
    return { width, height, pixelRatio: Math.min(wanted, maxPixels / Math.max(width, height)) };
  }

  fromClient({ clientX, clientY }: MouseEvent): Vec2 {
    const { left, top, scale } = this.#box();
    return { x: (clientX - left) / scale.x, y: (clientY - top) / scale.y };
  }

  toClient({ x, y }: Vec2): Vec2 {
    const { left, top, scale } = this.#box();
    return { x: left + x * scale.x, y: top + y * scale.y };
  }

  /** The size as laid out, and how CSS transforms scale it, as they do in a slide deck. */
  #box(): { left: number; top: number; width: number; height: number; scale: Vec2 } {
    const style = getComputedStyle(this.canvas);
    const shown = this.canvas.getBoundingClientRect();
    const [width, height] = shown.width > 0 ? [parseFloat(style.width), parseFloat(style.height)] : [0, 0];
    const scale = { x: shown.width / width || 1, y: shown.height / height || 1 };
    return { left: shown.left, top: shown.top, width, height, scale };
  }
}
