// Tells the module about the canvas: its size, the theme, and what pointers do on it.
import type { Core } from '../engine/core';
import { byId, canvas } from './page';

export function watchSurface(core: Core): void {
  const header = document.querySelector('header')!;
  const queries = ['prefers-color-scheme: dark', 'pointer: coarse', 'prefers-reduced-motion: reduce'];
  const [dark, coarse, calm] = queries.map((query) => matchMedia(`(${query})`));
  let flipped = false;

  function measure(): void {
    const isDark = dark.matches !== flipped;
    document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
    const { width, height } = canvas.getBoundingClientRect();
    const appearance = [devicePixelRatio, isDark, coarse.matches, calm.matches];
    core.call('playground_surface', width, height, header.offsetHeight, ...appearance);
  }

  // Moving to another screen changes the ratio and nothing else.
  function watchRatio(): void {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchRatio, { once: true });
    measure();
  }

  const observer = new ResizeObserver(measure);
  observer.observe(canvas);
  observer.observe(header);
  for (const query of [dark, coarse, calm]) query.addEventListener('change', measure);
  byId('theme').onclick = () => {
    flipped = !flipped;
    measure();
  };
  watchRatio();

  canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
  canvas.addEventListener('webglcontextrestored', () => core.call('playground_context_restored'));
}

export function forwardInput(core: Core): void {
  // In the order of Phase, in src/playground/input.hpp.
  const phases = { pointerdown: 0, pointermove: 1, pointerup: 2, pointercancel: 3, pointerleave: 3 };
  for (const type of Object.keys(phases) as (keyof typeof phases)[]) {
    canvas.addEventListener(type, (event) => {
      if (type === 'pointerdown') {
        canvas.setPointerCapture(event.pointerId);
        canvas.focus({ preventScroll: true });
      }
      const kind = Math.max(0, ['mouse', 'touch', 'pen'].indexOf(event.pointerType));
      const button = event.button === 1 || event.button === 2 ? event.button : 0;
      const { pointerId, clientX, clientY, timeStamp } = event;
      core.call('playground_pointer', phases[type], pointerId, kind, button, clientX, clientY, timeStamp / 1000);
    });
  }
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());

  // SDL cancels every key that it sees, so the browser's own shortcuts must not reach it.
  const ours = /^(z|y|control|meta|shift)$/i;
  addEventListener(
    'keydown',
    (event) => {
      const chord = event.ctrlKey || event.metaKey || event.altKey;
      if (event.target === canvas && (chord ? !ours.test(event.key) : /^F\d/.test(event.key))) event.stopPropagation();
    },
    { capture: true },
  );
}
