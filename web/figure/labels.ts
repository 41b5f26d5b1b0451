// A picture's text, as HTML over the canvas.
import { h, setText } from './dom.js';
import type { Word } from './panel.js';
import type { Label } from './sandbox.js';

/** Reuses the layer's children, since most frames only move them. */
export function placeLabels(layer: HTMLElement, labels: Label[], word: Word): void {
  while (layer.children.length > labels.length) layer.lastChild?.remove();
  labels.forEach(({ role, text, x, y, size, color }, index) => {
    const span = (layer.children[index] as HTMLElement | undefined) ?? layer.appendChild(h('span'));
    span.part.value = `label ${role}`;
    setText(span, role === 'hint' ? word('hint', text) : text);
    span.style.cssText = `font-size:${size}px;color:${color};transform:translate(${x}px,${y}px) translate(-50%,-50%)`;
  });
}
