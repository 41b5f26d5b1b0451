// Pointer events to a sandbox. Whatever it does not take is left to the page, which scrolls as usual.
import type { FigureSandbox } from './sandbox.js';
import type { View } from './view.js';

/** Windows opens the context menu just after the button comes up. In milliseconds. */
const menuDelay = 100;

export function listenToPointers(view: View, sandbox: FigureSandbox, signal: AbortSignal): void {
  const target = view.canvas;
  const held = new Set<number>();
  let releasedAt = -Infinity;

  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => target.addEventListener(type, listener, { signal, passive: false });
  const cancel = (id: number) => {
    held.delete(id);
    sandbox.cancelPointer(id);
  };
  const cancelAll = () => held.forEach(cancel);

  on('pointerdown', (event) => {
    if (!sandbox.pointer('down', event, view.fromClient(event))) return;
    held.add(event.pointerId);
    target.setPointerCapture(event.pointerId);
  });
  on('pointermove', (event) => {
    if (event.pointerType !== 'touch' || held.has(event.pointerId)) {
      sandbox.pointer('move', event, view.fromClient(event));
    }
  });
  on('pointerup', (event) => {
    if (!held.delete(event.pointerId)) return;
    releasedAt = event.timeStamp;
    sandbox.pointer('up', event, view.fromClient(event));
  });
  on('pointercancel', (event) => cancel(event.pointerId));
  on('pointerleave', (event) => cancel(event.pointerId));
  on('lostpointercapture', (event) => held.has(event.pointerId) && cancel(event.pointerId));

  // `touch-action` cannot tell a ball from the space beside it, but a touch starts just after its pointer.
  on('touchstart', (event) => held.size > 0 && event.cancelable && event.preventDefault());

  addEventListener(
    'contextmenu',
    (event) => (held.size > 0 || event.timeStamp - releasedAt < menuDelay) && event.preventDefault(),
    { signal },
  );
  addEventListener('blur', cancelAll, { signal });
}
