// A picture's text, as HTML over the canvas.
import type { Vec2 } from '../engine/types.js';
import { h, setText } from './dom.js';

/** In the order of the C++ enum. */
export const roles = ['ball', 'measure', 'hint'] as const;

export interface Label extends Vec2 {
  role: (typeof roles)[number];
  text: string;
  size: number;
  color: string;
}

/** Reuses the layer's children, since most frames only move them. */
export function placeLabels(layer: HTMLElement, labels: Label[], wording = (label: Label) => label.text): void {
  while (layer.children.length > labels.length) layer.lastChild?.remove();
  labels.forEach((label, index) => {
    const { role, x, y, size, color } = label;
    const span = (layer.children[index] as HTMLElement | undefined) ?? layer.appendChild(h('span'));
    span.part.value = `label ${role}`;
    setText(span, wording(label));
    span.style.cssText = `font-size:${size}px;color:${color};transform:translate(${x}px,${y}px) translate(-50%,-50%)`;
  });
}
