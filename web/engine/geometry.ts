import { members } from './check.js';
import type { Core } from './core.js';

/** A circle; a sphere if it has `z`; a point if it has no `radius`. */
export interface Round {
  x: number;
  y: number;
  z?: number;
  radius?: number;
}

export type Overlap = 'apart' | 'touching' | 'overlapping';

/** The engine's own tests, as functions that need no world. */
export interface Geometry {
  overlap: (a: Round, b: Round) => Overlap;
  /** Touching counts. */
  collides: (a: Round, b: Round) => boolean;
}

function round(value: Round, name: string): number[] {
  const centre = members(value, name);
  const { z = 0, radius = 0 } = value;
  if (radius < 0) throw new RangeError(`${name}.radius must be at least 0`);
  return [...centre, ...members({ z, radius }, name, ['z', 'radius'])];
}

export function geometryOf(core: Core): Geometry {
  const verdicts = ['apart', 'touching', 'overlapping'] as const;
  const test = (a: Round, b: Round) => core.numbers('geometry_overlap', ...round(a, 'a'), ...round(b, 'b'));
  return { overlap: (a, b) => verdicts[test(a, b)[0]], collides: (a, b) => test(a, b)[1] > 0 };
}
