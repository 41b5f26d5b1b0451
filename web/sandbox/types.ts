// What a sandbox reports and is told. The headers in src/sandbox/include explain each field.

/** In the order of `Overlays` in options.hpp. */
export const overlayNames = [
  'contacts',
  'heading',
  'labels',
  'velocity',
  'momentum',
  'total',
  'centre',
  'trails',
  'grid',
  'heat',
  'overlap',
  'point',
] as const;

export type Overlay = (typeof overlayNames)[number];

/** The settings that have sliders. */
export interface Sliders {
  restitution: number;
  /** Downwards, in m/s². */
  gravity: number;
  drag: number;
}

/** One line of working: `formula` = `working` = `result`. Either of the first two may be empty. */
export interface Row {
  key: string;
  name: string;
  formula: string;
  working: string;
  result: string;
  /** The result, unrounded. */
  value: number;
}

export interface Page {
  key: string;
  title: string;
  text: string;
  rows: Row[];
}

export interface OverlapReading {
  distance: number;
  radii: number;
  verdict: 'apart' | 'touching' | 'overlapping';
  page: Page;
}

export interface Inspection {
  pages: Page[];
  /** The one that the picture shows. */
  page: number;
}

/** In the order of `Sample` in readings.hpp. */
export const sampleFields = [
  'time',
  'kinetic',
  'potential',
  'energy',
  'momentumX',
  'momentumY',
  'impacts',
  'restitution',
  'walls',
  'drag',
  'hand',
  'other',
  'wrapping',
  'settings',
  'separation',
  'gravityImpulseX',
  'gravityImpulseY',
  'dragImpulseX',
  'dragImpulseY',
  'handImpulseX',
  'handImpulseY',
  'wallImpulseX',
  'wallImpulseY',
] as const;

/** One column for each field, oldest sample first. */
export type Series = Record<(typeof sampleFields)[number], Float64Array>;

export interface Histogram {
  maxSpeed: number;
  counts: number[];
  /** By Maxwell-Boltzmann. */
  expected: number[];
}

/** The part of a sandbox that instrument panels use. */
export interface Instruments {
  readonly time: number;
  readonly collisionCount: number;
  readonly playing: boolean;
  /** The times that `seek` can reach. */
  history(): { start: number; end: number };
  seek(time: number): void;
  /** For a slider: like `seek`, but a long replay is spread over the coming frames. */
  scrub(time: number): void;
  stepBack(): void;
  nextCollision(): boolean;
  overlapReading(): OverlapReading | null;
  /** Jumps to the next impact and takes it apart. False if there is none. */
  inspect(): boolean;
  inspection(): Inspection | null;
  showInspectionPage(page: number): void;
  closeInspection(): void;
  series(): Series;
  seriesCsv(): string;
  speedHistogram(bins?: number): Histogram;
}
