// What the charts are made of: curves in a frame, and lists of named numbers.
import { format, h, setText } from '../common/dom.js';
import type { Host } from '../common/panel.js';

/** The drawing is this many units each way, and stretched to fit. */
const size = 1000;
/** More points than this in a curve would not show. */
const maxPoints = 400;

function svg(tag: string, attributes: Record<string, string>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Four digits of `value`, or 0 if it is only the rounding error of sums as large as `scale`. */
export const tidy = (value: number, scale: number): string => format(Math.abs(value) > scale * 1e-9 ? value : 0);

export interface Curve {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
}

/** A titled frame with a curve for each of `names`. `draw` fits it to the curves, and returns its height. */
export function plot(title: string, names: string[], xLabel: (value: string) => string) {
  const [zero, ...paths] = ['zero', ...names].map((name) => svg('path', { class: name, part: `curve ${name}` }));
  const box = `0 0 ${size} ${size}`;
  const drawing = svg('svg', { viewBox: box, preserveAspectRatio: 'none', role: 'img', 'aria-label': title });
  drawing.append(zero, ...paths);
  const [top, bottom, left, right] = [0, 1, 2, 3].map(() => h('span'));
  const axis = (name: string, ...ends: Node[]) => h('div', { class: name, 'aria-hidden': 'true' }, ...ends);
  const frame = h('div', { class: 'plot' }, axis('y', top, bottom), drawing, axis('x', left, right));

  function draw(curves: Curve[], leastWidth = 0): number {
    const xs = curves[0].x;
    const [start, end] = [xs[0], Math.max(xs[xs.length - 1], xs[0] + leastWidth)];
    const heights = curves.flatMap(({ y }) => Array.from(y));
    const [low, high] = [Math.min(0, ...heights), Math.max(0, ...heights)];
    const across = (x: number) => Math.round((size * (x - start)) / (end - start || 1));
    const down = (y: number) => Math.round(size - (size * (y - low)) / (high - low || 1));

    zero.setAttribute('d', `M0 ${down(0)}H${size}`);
    curves.forEach(({ x, y }, index) => {
      const stride = Math.ceil(x.length / maxPoints);
      let points = 'M';
      for (let i = x.length - 1; i >= 0; i -= stride) points += `${across(x[i])} ${down(y[i])} `;
      paths[index].setAttribute('d', points);
    });
    setText(top, tidy(high, high - low));
    setText(bottom, tidy(low, high - low));
    setText(left, xLabel(format(start)));
    setText(right, xLabel(format(end)));
    return high - low;
  }
  return { elements: [h('b', { part: 'title' }, title), frame], draw };
}

/** Names with a value beside each. Their wording and parts go by `${prefix}-${key}`. */
export function list(
  host: Host,
  kind: 'legend' | 'account',
  prefix: string,
  english: Record<string, string>,
  hiddenAtZero: string[] = [],
) {
  const keys = Object.keys(english);
  const values = keys.map(() => h('dd', { part: 'value' }));
  const entries = Object.entries(english).map(([key, name], index) => {
    const term = h('dt', { class: key }, host.word(`${prefix}-${key}`, name));
    const entry = h('div', { part: `row ${prefix}-${key}` }, term, values[index]);
    entry.hidden = hiddenAtZero.includes(key);
    return entry;
  });
  return {
    element: h('dl', { class: kind }, ...entries),
    show: (texts: string[]) =>
      texts.forEach((text, index) => {
        setText(values[index], text);
        entries[index].hidden = text === '0' && hiddenAtZero.includes(keys[index]);
      }),
  };
}
