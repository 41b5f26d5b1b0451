// The instruments, by the names that an author writes in a figure's attributes.
import type { Plugin } from '../common/panel.js';
import { csv, energy, histogram, momentum } from './charts.js';
import styles from './style.css';
import { back, counter, next, timeline } from './time.js';
import { inspector, overlap } from './working.js';

/** For `controls`. */
export const instrumentControls: Record<string, Plugin> = {
  back: { place: 'buttons', create: back },
  next: { place: 'buttons', create: next },
  csv: { place: 'buttons', create: csv, charts: true },
  timeline: { place: 'sliders', create: timeline },
  inspect: { place: 'panels', create: inspector },
};

const overlapReadout: Plugin = { place: 'panels', create: overlap };

/** For `show`. */
export const instrumentReadouts: Record<string, Plugin> = {
  overlap: overlapReadout,
  point: overlapReadout,
  counter: { place: 'buttons', create: counter },
  energy: { place: 'panels', create: energy, charts: true },
  'momentum-plot': { place: 'panels', create: momentum, charts: true },
  histogram: { place: 'panels', create: histogram },
};

export const instrumentStyles: string = styles;
