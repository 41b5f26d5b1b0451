// Metres, kilograms and seconds; the origin is at the bottom left and y is up.

export interface Vec2 {
  x: number;
  y: number;
}

/** `x` and `y` are its bottom left corner. */
export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Circle extends Vec2 {
  radius: number;
}

export interface Bounds {
  width: number;
  height: number;
  edges: 'solid' | 'wrap' | 'open';
}

export interface Settings {
  bounds: Bounds;
  gravity: readonly [number, number];
  /** 0 to 1: parting speed over meeting speed. */
  restitution: number;
  /** dv/dt = -drag * v */
  drag: number;
  response: 'detect' | 'separate' | 'bounce';
  sleep: boolean;
}

export type SettingsChanges = Partial<Omit<Settings, 'bounds'>> & { bounds?: Partial<Bounds> };

export interface Ball extends Circle {
  vx: number;
  vy: number;
  /** Acceleration in addition to gravity. */
  ax: number;
  ay: number;
  mass: number;
  /** Null for the scene's. A pair uses the lower of its two. */
  restitution: number | null;
  fixed: boolean;
  /** "#f80", "#ff8800" or a basic CSS name; null leaves the choice to whoever draws it. */
  color: string | null;
  label: string;
}

/** A null `mass` means pi r². */
export type BallChanges = Partial<Omit<Ball, 'mass'>> & { mass?: number | null };
export type BallDefinition = BallChanges & Vec2;

/** Every point within `radius` of the segment. */
export interface Wall {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  radius: number;
  restitution: number | null;
}

export type WallDefinition = Partial<Wall> & Pick<Wall, 'x1' | 'y1' | 'x2' | 'y2'>;

/** Balls placed without overlap, heading in random directions. A pair is [min, max]. */
export interface Fill extends Pick<BallChanges, 'mass' | 'restitution' | 'color'> {
  count?: number;
  radius?: number | readonly [number, number];
  speed?: number | readonly [number, number];
  region?: Region;
  seed?: number;
}

export interface Scene extends SettingsChanges {
  $schema?: string;
  version?: number;
  title?: string;
  description?: string;
  balls?: readonly BallDefinition[];
  walls?: readonly WallDefinition[];
  fill?: readonly Fill[];
}

/** Something that a ball can meet. */
export type Target =
  | { kind: 'ball' | 'wall'; id: number }
  | { kind: 'edge'; id: 'left' | 'right' | 'bottom' | 'top' };

/** A ball that touches or overlaps something. Of two balls, `ball` has the lower id. */
export interface Contact {
  ball: number;
  other: Target;
  point: Vec2;
  /** Unit, from `ball` towards `other`. */
  normal: Vec2;
  /** 0 when just touching. */
  depth: number;
}

export interface Impact extends Omit<Contact, 'depth'> {
  time: number;
  /** `other` receives impulse * normal, and `ball` its opposite. */
  impulse: number;
  restitution: number;
  /** Velocities. When a ball has several impacts at one instant, "after" includes them all. */
  ballBefore: Vec2;
  ballAfter: Vec2;
  otherBefore: Vec2;
  otherAfter: Vec2;
}

/** The first thing in the way of a cast. */
export interface Hit {
  target: Target;
  /** Travelled by the ray, or by the circle's centre. */
  distance: number;
  point: Vec2;
  /** Unit, out of the target. */
  normal: Vec2;
}

/** Sums over the balls that are not fixed. */
export interface Totals {
  mass: number;
  kineticEnergy: number;
  /** Of gravity and each ball's own acceleration; 0 at the origin. */
  potentialEnergy: number;
  momentum: Vec2;
  centreOfMass: Vec2;
}

/**
 * Running sums since the world was made empty, each measured where its cause acts. The energy of `totals()` is the works
 * less the losses, in joules, and its momentum is the sum of the impulses.
 */
export interface Ledger {
  /** To restitution between moving balls. */
  ballLoss: number;
  /** To restitution against walls, edges and fixed balls. */
  wallLoss: number;
  /** To lasting contact, and as balls settle into it. */
  contactLoss: number;
  dragLoss: number;
  /** Through held balls. */
  handWork: number;
  /** From adding, changing and removing balls, those of the scene included. */
  editWork: number;
  /** Potential energy from changes of gravity and bounds. */
  settingsWork: number;
  /** Potential energy from passing through wrapping edges. */
  wrapWork: number;
  /** Potential energy from pushing apart what edits or `separate` overlap. */
  overlapWork: number;
  handImpulse: Vec2;
  editImpulse: Vec2;
  /** With that of the balls' own accelerations. */
  gravityImpulse: Vec2;
  /** From walls, edges and fixed balls, in impacts and in lasting contact. */
  wallImpulse: Vec2;
  dragImpulse: Vec2;
}

/** From one impact to the next, by the solver for lasting contact, or not at all. */
export type Method = 'exact' | 'contact' | 'asleep' | 'fixed';

/** Why a ball is in lasting contact. */
export type Reason = 'none' | 'resting' | 'collapse' | 'crowded' | 'held' | 'touched';

export interface BallStatus {
  method: Method;
  reason: Reason;
}

/** How many balls each method has, and the commonest reason among those in lasting contact. */
export interface Status extends Record<Method, number> {
  reason: Reason;
}

/** A held ball follows its grip. It bats what it hits, pushes with a limited force, and stops at walls. */
export interface Grip {
  moveTo(x: number, y: number): void;
  /** The ball keeps its velocity. Releasing twice, or a ball that has gone, does nothing. */
  release(): void;
}

/** A moment of a world, kept in the engine's memory. */
export interface Snapshot {
  readonly time: number;
  /** Frees its memory now, rather than when it is collected. */
  dispose(): void;
}
