// How a control or a readout plugs into a figure.
import type { Instruments } from '../sandbox/types.js';

/** The author's wording for `key`, or else `english`, with each `{name}` replaced from `values`. */
export type Word = (key: string, english: string, values?: Record<string, string | number>) => string;

export interface Host<Sandbox = Instruments> {
  /** Any call that changes it brings a new picture, and an `update` of every panel. */
  sandbox: Sandbox;
  word: Word;
  /** Has a screen reader say this. */
  announce: (text: string) => void;
}

export interface Panel {
  element: HTMLElement;
  /** Called after each picture, so it should touch the page only where something has changed. */
  update?: () => void;
}

/** One name that an author can write in `controls` or `show`. */
export interface Plugin<Sandbox = Instruments> {
  /** In the row of buttons, among the sliders under it, or on a line of its own under those. */
  place: 'buttons' | 'sliders' | 'panels';
  /** Whether it reads `series`, which is sampled only on demand. */
  charts?: boolean;
  /** Called again when the attributes or the wording change. */
  create: (host: Host<Sandbox>) => Panel;
}
