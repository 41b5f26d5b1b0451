import { finite, members, whole } from './check.js';
import type { Argument, Core } from './core.js';
import { Handle } from './handle.js';
import { Report } from './reports.js';
import { tokens } from './tokens.js';
import type * as T from './types.js';

/** A figure or playground that lends its scene to a World. */
export interface Host {
  /** Of its carom::Scene. The getter may throw, once the scene has gone. */
  readonly address: number;
  /** Called after each edit or step through the World. */
  changed(): void;
}

const snapshots = new WeakMap<T.Snapshot, { core: Core; handle: Handle }>();

/**
 * A world of balls and walls. Lists are in id order. A call with a bad argument or a stale id throws an Error
 * and changes nothing.
 */
export class World {
  readonly #core: Core;
  readonly #scene: Handle | Host;

  /** Use `createWorld`, or a figure's `world`. */
  constructor(core: Core, scene: Handle | Host) {
    this.#core = core;
    this.#scene = scene;
  }

  // Time

  /** Returns the seconds advanced: less than asked only when the work limit is hit. */
  step(seconds: number): number {
    return this.#edit('world_step', finite(seconds, 'seconds'));
  }

  /** Like `step`, but stops just after the next impact. `collisionCount` tells whether there was one. */
  stepToImpact(maxSeconds: number): number {
    return this.#edit('world_step_to_impact', finite(maxSeconds, 'maxSeconds'));
  }

  get time(): number {
    return this.#read('world_summary')[0];
  }

  /** Impacts so far, with balls, walls and edges. */
  get collisionCount(): number {
    return this.#read('world_summary')[1];
  }

  get ballCount(): number {
    return this.#read('world_summary')[2];
  }

  get wallCount(): number {
    return this.#read('world_summary')[3];
  }

  /** Nothing will move until the world is edited. */
  get atRest(): boolean {
    return this.#read('world_at_rest')[0] > 0;
  }

  // Edits. An update changes only the fields that it names.

  updateSettings(changes: T.SettingsChanges): void {
    this.#edit('world_update_settings', tokens(changes));
  }

  /** Returns its id. */
  addBall(ball: T.BallDefinition): number {
    return this.#edit('world_add_ball', tokens(ball));
  }

  /** Adds all or none. Returns the first id; the others follow it. */
  addBalls(balls: readonly T.BallDefinition[]): number {
    return this.#edit('world_add_balls', tokens(balls));
  }

  updateBall(id: number, changes: T.BallChanges): void {
    this.#edit('world_update_ball', whole(id), tokens(changes));
  }

  removeBall(id: number): void {
    this.#edit('world_remove_ball', whole(id));
  }

  /** Changes the ball's momentum by (x, y). */
  applyImpulse(id: number, x: number, y: number): void {
    this.#edit('world_apply_impulse', whole(id), finite(x, 'x'), finite(y, 'y'));
  }

  /** Returns its id. */
  addWall(wall: T.WallDefinition): number {
    return this.#edit('world_add_wall', tokens(wall));
  }

  updateWall(id: number, changes: Partial<T.Wall>): void {
    this.#edit('world_update_wall', whole(id), tokens(changes));
  }

  removeWall(id: number): void {
    this.#edit('world_remove_wall', whole(id));
  }

  /** Pushes overlapping balls apart now, rather than when time next moves. */
  untangle(): void {
    this.#edit('world_untangle');
  }

  /** Holds a ball that is not fixed. The grip starts at its centre. */
  grab(id: number): T.Grip {
    this.#edit('world_grab', whole(id));
    let held = true;
    return {
      moveTo: (x, y) => {
        if (!held) throw new Error('this grip has been released');
        this.#edit('world_move_grip', id, finite(x, 'x'), finite(y, 'y'));
      },
      release: () => {
        if (held) this.#edit('world_release', id);
        held = false;
      },
    };
  }

  isHeld(id: number): boolean {
    return this.#read('world_is_held', whole(id))[0] > 0;
  }

  // Reading

  /** x, y, vx, vy for each ball: in a new array, or in `out`, whose length must be 4 * `ballCount`. */
  state(out?: Float64Array): Float64Array {
    const state = this.#read('world_state');
    if (out === undefined) return state.slice();
    if (!(out instanceof Float64Array) || out.length !== state.length) {
      throw new TypeError(`out must be a Float64Array of length ${state.length}`);
    }
    out.set(state);
    return out;
  }

  ballIds(): Uint32Array {
    return new Uint32Array(this.#read('world_ball_ids'));
  }

  radii(): Float64Array {
    return this.#read('world_column', false).slice();
  }

  masses(): Float64Array {
    return this.#read('world_column', true).slice();
  }

  hasBall(id: number): boolean {
    return this.#read('world_has_ball', whole(id))[0] > 0;
  }

  ball(id: number): T.Ball {
    return {
      ...this.#report('world_ball', whole(id)).ball(),
      color: this.#core.text('world_color', this.#scene.address, id) || null,
      label: this.#core.text('world_label', this.#scene.address, id),
    };
  }

  wallIds(): Uint32Array {
    return new Uint32Array(this.#read('world_wall_ids'));
  }

  hasWall(id: number): boolean {
    return this.#read('world_has_wall', whole(id))[0] > 0;
  }

  wall(id: number): T.Wall {
    return this.#report('world_wall', whole(id)).wall();
  }

  settings(): T.Settings {
    return this.#report('world_settings').settings();
  }

  get title(): string {
    return this.#core.text('world_title', this.#scene.address);
  }

  get description(): string {
    return this.#core.text('world_description', this.#scene.address);
  }

  totals(): T.Totals {
    const report = this.#report('world_totals');
    const sums = report.named('mass', 'kineticEnergy', 'potentialEnergy');
    return { ...sums, momentum: report.vector(), centreOfMass: report.vector() };
  }

  ledger(): T.Ledger {
    const report = this.#report('world_ledger');
    return {
      ...report.named('ballLoss', 'wallLoss', 'contactLoss', 'dragLoss'),
      ...report.named('handWork', 'editWork', 'settingsWork', 'wrapWork', 'overlapWork'),
      handImpulse: report.vector(),
      editImpulse: report.vector(),
      gravityImpulse: report.vector(),
      wallImpulse: report.vector(),
      dragImpulse: report.vector(),
    };
  }

  /** Which methods move the balls, and why. */
  status(): T.Status {
    const report = this.#report('world_status');
    return { ...report.named('exact', 'contact', 'asleep', 'fixed'), reason: report.reason() };
  }

  ballStatus(id: number): T.BallStatus {
    const report = this.#report('world_ball_status', whole(id));
    return { method: report.method(), reason: report.reason() };
  }

  /** The scene as it is now, with defaults left out. Ids count from 0 again when it is loaded. */
  toScene(): T.Scene {
    return JSON.parse(this.toText()) as T.Scene;
  }

  /** The same as the text of a scene file. */
  toText(): string {
    return this.#core.text('scene_write', this.#scene.address);
  }

  // Queries

  /** The ball whose rim is nearest to the point, among those that hold it or come within `reach` of it. */
  ballAt(x: number, y: number, reach = 0): number | null {
    return this.#read('world_ball_at', finite(x, 'x'), finite(y, 'y'), finite(reach, 'reach')).at(0) ?? null;
  }

  /** The balls that touch or overlap the region. */
  ballsIn(region: T.Region): number[] {
    return [...this.#read('world_balls_in', ...members(region, 'region', ['x', 'y', 'width', 'height']))];
  }

  /** `heading` need not be a unit vector. What the ray starts inside is hit at distance 0. */
  castRay(origin: T.Vec2, heading: T.Vec2, maxDistance = Infinity): T.Hit | null {
    return this.#report('world_cast_ray', ...members(origin, 'origin'), ...path(heading, maxDistance)).hit();
  }

  /** Slides a circle along `heading`, past the ball `ignore`. */
  castCircle(circle: T.Circle, heading: T.Vec2, maxDistance = Infinity, ignore?: number): T.Hit | null {
    const start = members(circle, 'circle', ['x', 'y', 'radius']);
    const ignored = ignore === undefined ? -1 : whole(ignore, 'ignore');
    return this.#report('world_cast_circle', ...start, ...path(heading, maxDistance), ignored).hit();
  }

  /** Everything that touches now, up to `limit` contacts. */
  contacts(limit = 1_000_000): T.Contact[] {
    return this.#report('world_contacts', whole(limit, 'limit')).list((report) => report.contact());
  }

  // The log of impacts is off at first.

  /** Keeps the latest `capacity` impacts; 0 turns the log off. */
  logImpacts(capacity = 10_000): void {
    this.#owned('logImpacts');
    this.#read('world_log_impacts', whole(capacity, 'capacity'));
  }

  /** Empties the log, oldest first. */
  takeImpacts(): T.Impact[] {
    this.#owned('takeImpacts');
    return this.#report('world_take_impacts').list((report) => report.impact());
  }

  // Lifetime

  snapshot(): T.Snapshot {
    const handle = new Handle(this.#core, this.#read('scene_copy')[0], 'snapshot');
    const snapshot = { time: this.time, dispose: () => handle.dispose() };
    snapshots.set(snapshot, { core: this.#core, handle });
    return snapshot;
  }

  /**
   * Goes back to that moment, and on from it with the same bits. A snapshot can be restored many times. The log stays
   * on or off and starts empty, and a ball that has been let go since is let go there too.
   */
  restore(snapshot: T.Snapshot): void {
    const kept = snapshots.get(snapshot);
    if (kept?.core !== this.#core) throw new TypeError('snapshot must come from snapshot() of this engine');
    this.#edit('scene_restore', kept.handle.address);
  }

  /** Frees its memory now, rather than when it is collected. Any other use after this is an Error. */
  dispose(): void {
    this.#owned('dispose').dispose();
  }

  #owned(method: string): Handle {
    if (this.#scene instanceof Handle) return this.#scene;
    throw new Error(`${method} is only for a world from createWorld: this one belongs to a figure or playground`);
  }

  #read(name: string, ...args: Argument[]): Float64Array {
    return this.#core.numbers(name, this.#scene.address, ...args);
  }

  #report(name: string, ...args: Argument[]): Report {
    return new Report(this.#read(name, ...args));
  }

  #edit(name: string, ...args: Argument[]): number {
    const result = this.#core.number(name, this.#scene.address, ...args);
    if (!(this.#scene instanceof Handle)) this.#scene.changed();
    return result;
  }
}

function path(heading: T.Vec2, maxDistance: number): number[] {
  return [...members(heading, 'heading'), maxDistance === Infinity ? maxDistance : finite(maxDistance, 'maxDistance')];
}
