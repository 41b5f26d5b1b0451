// Controls a carom::sandbox::Sandbox, in a figure or in the playground. The other half is
// src/bindings/sandbox.cpp.
import { finite, whole } from '../engine/check.js';
import type { Argument, Core } from '../engine/core.js';
import { readScene } from '../engine/handle.js';
import { Report } from '../engine/reports.js';
import type { Scene, Vec2 } from '../engine/types.js';
import { World } from '../engine/world.js';
import { sampleFields } from './types.js';
import type * as T from './types.js';

const decoder = new TextDecoder();

/** What `putText` wrote. */
export function readText(report: Report): string {
  return decoder.decode(Uint8Array.from({ length: report.number() }, () => report.number()));
}

function readPage(report: Report): T.Page {
  const texts = <Name extends string>(...names: Name[]) =>
    Object.fromEntries(names.map((name) => [name, readText(report)])) as Record<Name, string>;
  const readRow = () => ({ ...texts('key', 'name', 'formula', 'working', 'result'), value: report.number() });
  return { ...texts('key', 'title', 'text'), rows: Array.from({ length: report.number() }, readRow) };
}

export class Sandbox implements T.Instruments {
  /** The same object from scene to scene. */
  readonly world: World;
  protected readonly core: Core;
  readonly #wake: () => void;
  #address: number;

  /** The host owns the sandbox at `address`. `wake` is called after anything that may need a frame. */
  constructor(core: Core, address: number, wake: () => void) {
    this.core = core;
    this.#address = address;
    this.#wake = wake;
    const scene = () => this.read('sandbox_scene')[0];
    this.world = new World(core, {
      get address() {
        return scene();
      },
      changed: () => void this.change('sandbox_touch'),
    });
  }

  // The scene

  /** Takes an object or JSON text. If it throws, the old scene goes on. */
  load(scene: Scene | string): void {
    this.change('sandbox_load', readScene(this.core, scene));
  }

  /** The scene as it is now, or with `start` as `reset` would make it. */
  sceneText(start = false): string {
    return this.core.text('sandbox_write', this.address, start);
  }

  reset(): void {
    this.change('sandbox_reset');
  }

  sliders(): T.Sliders {
    const { restitution, gravity, drag } = this.world.settings();
    return { restitution, gravity: 0 - gravity[1], drag };
  }

  /** Unlike an edit through `world`, this and `setMass` outlast `reset`. */
  setSlider(name: keyof T.Sliders, value: number): void {
    const sliders = this.sliders();
    sliders[name] = finite(value, name);
    this.change('sandbox_set_sliders', sliders.restitution, sliders.gravity, sliders.drag);
  }

  setMass(id: number, mass: number): void {
    this.change('sandbox_set_mass', whole(id), finite(mass, 'mass'));
  }

  /** From metres in the world to CSS pixels from the canvas's top left corner. */
  toScreen(x: number, y: number): Vec2 {
    return new Report(this.read('sandbox_to_screen', finite(x, 'x'), finite(y, 'y'))).vector();
  }

  // Time

  get time(): number {
    return this.world.time;
  }

  get collisionCount(): number {
    return this.world.collisionCount;
  }

  get playing(): boolean {
    return this.read('sandbox_playing')[0] > 0;
  }

  play(): void {
    this.change('sandbox_play', true);
  }

  pause(): void {
    this.change('sandbox_play', false);
  }

  step(): void {
    this.change('sandbox_step', false);
  }

  stepBack(): void {
    this.change('sandbox_step', true);
  }

  nextCollision(): boolean {
    return this.change('sandbox_next_impact');
  }

  seek(time: number): void {
    this.change('sandbox_seek', finite(time, 'time'), false);
  }

  scrub(time: number): void {
    this.change('sandbox_seek', finite(time, 'time'), true);
  }

  history(): { start: number; end: number } {
    return new Report(this.read('sandbox_history')).named('start', 'end');
  }

  // Instruments

  overlapReading(): T.OverlapReading | null {
    const [reading] = new Report(this.read('sandbox_overlap')).list((report) => ({
      ...report.named('distance', 'radii'),
      verdict: (['apart', 'touching', 'overlapping'] as const)[report.number()],
      page: readPage(report),
    }));
    return reading ?? null;
  }

  inspect(): boolean {
    return this.change('sandbox_inspect');
  }

  inspection(): T.Inspection | null {
    const [inspection] = new Report(this.read('sandbox_inspection')).list((report) => ({
      page: report.number(),
      pages: report.list(readPage),
    }));
    return inspection ?? null;
  }

  showInspectionPage(page: number): void {
    this.change('sandbox_show_page', whole(page, 'page'));
  }

  closeInspection(): void {
    this.change('sandbox_close_inspection');
  }

  series(): T.Series {
    const numbers = this.read('sandbox_series');
    const stride = sampleFields.length;
    const columns = sampleFields.map((name, field) => {
      const column = new Float64Array(numbers.length / stride);
      for (let i = 0; i < column.length; i++) column[i] = numbers[i * stride + field];
      return [name, column];
    });
    return Object.fromEntries(columns) as T.Series;
  }

  seriesCsv(): string {
    return this.core.text('sandbox_csv', this.address);
  }

  speedHistogram(bins = 24): T.Histogram {
    const [maxSpeed, ...counts] = this.read('sandbox_histogram', whole(bins, 'bins'));
    const expected = counts.splice(counts.length / 2);
    return { maxSpeed, counts, expected };
  }

  // For this class and the figure's

  protected get address(): number {
    if (!this.#address) throw new Error('this figure has left the page, and its world has been disposed of');
    return this.#address;
  }

  protected forget(): void {
    this.#address = 0;
  }

  protected read(name: string, ...args: Argument[]): Float64Array {
    return this.core.numbers(name, this.address, ...args);
  }

  /** Returns the export's yes or no, if it gives one. */
  protected change(name: string, ...args: Argument[]): boolean {
    const answer = this.read(name, ...args)[0] > 0;
    this.#wake();
    return answer;
  }
}
