// The README's chart: a group of bars for each scene, readable on light and dark pages.
import { engineTitles } from './engines/index.js';
import { largest } from './measures.js';
import { count, short } from './table.js';

const width = 720;
const barsLeft = 100;
const longestBar = 420;
const rowHeight = 22;

/** @type {(groups: import('./parts/speed.js').Group[]) => string} */
export function chartOf(groups) {
  const shapes = [];
  let y = 0;
  for (const { scene, size, results } of groups) {
    y += 1.5 * rowHeight;
    shapes.push(`<text y="${y - 8}" font-weight="600">${scene}, ${count(size)} balls: steps a second</text>`);
    const fastest = largest(Object.values(results).map((result) => (result.fault ? 0 : 1 / result.meanStep)));
    for (const [engine, { fault, meanStep }] of Object.entries(results)) {
      const length = fault ? 0 : longestBar / meanStep / fastest;
      const ratio = engine === 'carom' && results.box2d?.meanStep / meanStep;
      const label = fault ?? short(1000 / meanStep) + (ratio ? ` (${ratio.toFixed(1)}× Box2D)` : '');
      const colour = engine === 'carom' ? '#2f81f7' : '#8b949e';
      shapes.push(
        `<text x="${barsLeft - 10}" y="${y + 14}" text-anchor="end">${engineTitles[engine]}</text>`,
        `<rect x="${barsLeft}" y="${y}" width="${length.toFixed(1)}" height="18" rx="3" fill="${colour}"/>`,
        `<text x="${(barsLeft + length + 8).toFixed(1)}" y="${y + 14}">${label}</text>`,
      );
      y += rowHeight;
    }
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${y + 8}" viewBox="0 0 ${width} ${y + 8}" role="img">
<title>Steps a second for each engine. Longer is faster.</title>
<style>
text { font-family: system-ui, sans-serif; font-size: 14px; fill: #1f2328 }
@media (prefers-color-scheme: dark) { text { fill: #e6edf3 } }
</style>
${shapes.join('\n')}
</svg>
`;
}
