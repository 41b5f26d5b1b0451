// Energy and momentum over time, with where they went; the spread of speeds; and the numbers as a file.
import { button, h, saveText } from '../common/dom.js';
import type { Host, Panel } from '../common/panel.js';
import type { Series } from '../sandbox/types.js';
import { list, plot, tidy } from './plot.js';

/** A plot starts this wide, so that its first moments are not stretched across it. */
const leastSeconds = 5;

/** Causes that most scenes never have, so each is listed only once it has acted. */
const rareCauses = { wrapping: 'Wrapping edges', settings: 'Changed settings', separation: 'Pushed apart' };

const seconds = (host: Host) => (value: string) => host.word('timeline-value', '{value} s', { value });
const latest = (column: Float64Array) => column[column.length - 1];

function chart(host: Host, name: string, children: Node[], draw: (series: Series) => void): Panel {
  return {
    element: h('div', { class: 'instrument', part: `panel ${name}` }, ...children),
    update() {
      const series = host.sandbox.series();
      if (series.time.length > 0) draw(series);
    },
  };
}

export function energy(host: Host): Panel {
  const curves = { kinetic: 'Kinetic', potential: 'Potential', total: 'Total' };
  const { elements, draw } = plot(host.word('energy', 'Energy (J)'), Object.keys(curves), seconds(host));
  const legend = list(host, 'legend', 'energy', curves);
  const account = list(host, 'account', 'energy', {
    start: 'At the start',
    restitution: 'Ball on ball',
    walls: 'Walls',
    drag: 'Air drag',
    hand: 'Your hand',
    other: 'Resting',
    ...rareCauses,
  }, Object.keys(rareCauses));
  return chart(host, 'energy', [...elements, legend.element, account.element], (series) => {
    const columns = [series.kinetic, series.potential, series.energy];
    const scale = draw(columns.map((y) => ({ x: series.time, y })), leastSeconds);
    const { restitution, walls, drag, hand, other, wrapping, settings, separation } = series;
    const causes = [restitution, walls, drag, hand, other, wrapping, settings, separation];
    legend.show(columns.map((column) => tidy(latest(column), scale)));
    account.show([series.energy[0], ...causes.map(latest)].map((value) => tidy(value, scale)));
  });
}

export function momentum(host: Host): Panel {
  const curves = { across: 'Across', up: 'Up' };
  const title = host.word('momentum-plot', 'Total momentum (kg m/s)');
  const { elements, draw } = plot(title, Object.keys(curves), seconds(host));
  const legend = list(host, 'legend', 'momentum', curves);
  const account = list(host, 'account', 'momentum', {
    start: 'At the start',
    walls: 'Walls',
    gravity: 'Gravity',
    drag: 'Air drag',
    hand: 'Your hand',
  });
  return chart(host, 'momentum-plot', [...elements, legend.element, account.element], (series) => {
    const columns = [series.momentumX, series.momentumY];
    const scale = draw(columns.map((y) => ({ x: series.time, y })), leastSeconds);
    const causes = (['wall', 'gravity', 'drag', 'hand'] as const).map((cause) =>
      [series[`${cause}ImpulseX`], series[`${cause}ImpulseY`]].map(latest),
    );
    legend.show(columns.map((column) => tidy(latest(column), scale)));
    const vectors = [columns.map((column) => column[0]), ...causes];
    account.show(vectors.map(([x, y]) => `${tidy(x, scale)}, ${tidy(y, scale)}`));
  });
}

export function histogram(host: Host): Panel {
  const curves = { measured: 'Balls', expected: 'Maxwell–Boltzmann' };
  const speed = (value: string) => host.word('histogram-speed', '{value} m/s', { value });
  const { elements, draw } = plot(host.word('histogram', 'Balls at each speed'), Object.keys(curves), speed);
  const legend = list(host, 'legend', 'histogram', curves);
  return {
    element: h('div', { class: 'instrument', part: 'panel histogram' }, ...elements, legend.element),
    update() {
      const { maxSpeed, counts, expected } = host.sandbox.speedHistogram();
      const at = (bin: number) => (bin * maxSpeed) / counts.length;
      const bars = {
        x: counts.flatMap((_, bin) => [bin, bin, bin + 1, bin + 1].map(at)),
        y: counts.flatMap((count) => [0, count, count, 0]),
      };
      draw([bars, { x: expected.map((_, bin) => at(bin + 0.5)), y: expected }]);
      // The share of the bars that lies under the curve, which tells someone who cannot see them how well they fit.
      const total = counts.reduce((sum, count) => sum + count, 0);
      const shared = counts.reduce((sum, count, bin) => sum + Math.min(count, expected[bin]), 0);
      const value = Math.round((100 * shared) / (total || 1));
      legend.show([String(total), host.word('histogram-match', '{value}% match', { value })]);
    },
  };
}

export function csv(host: Host): Panel {
  const save = () => saveText('carom.csv', 'text/csv', host.sandbox.seriesCsv());
  return { element: button('csv', host.word('csv', 'Save CSV'), save) };
}
