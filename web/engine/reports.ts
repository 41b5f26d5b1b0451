import type { Ball, Contact, Hit, Impact, Method, Reason, Settings, Target, Vec2, Wall } from './types.js';

// Each list is in the order of its C++ enum.
const edges = ['left', 'right', 'bottom', 'top'] as const;
const reasons = ['none', 'resting', 'collapse', 'crowded', 'held', 'touched'] as const;
const methods = ['exact', 'contact', 'asleep', 'fixed'] as const;

/** Reads a reply's numbers in the order in which src/bindings put them. */
export class Report {
  readonly #numbers: Float64Array;
  #next = 0;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  /** Reads one item after another, to the end. */
  list<Item>(read: (report: Report) => Item): Item[] {
    const items: Item[] = [];
    while (this.#next < this.#numbers.length) items.push(read(this));
    return items;
  }

  number(): number {
    return this.#numbers[this.#next++];
  }

  /** NaN stands for none. */
  optional(): number | null {
    const number = this.number();
    return Number.isNaN(number) ? null : number;
  }

  /** A number for each of the names. */
  named<Name extends string>(...names: Name[]): Record<Name, number> {
    return Object.fromEntries(names.map((name) => [name, this.number()])) as Record<Name, number>;
  }

  vector(): Vec2 {
    return { x: this.number(), y: this.number() };
  }

  method(): Method {
    return methods[this.number()];
  }

  reason(): Reason {
    return reasons[this.number()];
  }

  target(): Target {
    const kind = (['ball', 'wall', 'edge'] as const)[this.number()];
    return kind === 'edge' ? { kind, id: edges[this.number()] } : { kind, id: this.number() };
  }

  settings(): Settings {
    return {
      bounds: { ...this.named('width', 'height'), edges: (['solid', 'wrap', 'open'] as const)[this.number()] },
      gravity: [this.number(), this.number()],
      ...this.named('restitution', 'drag'),
      response: (['detect', 'separate', 'bounce'] as const)[this.number()],
      sleep: this.number() > 0,
    };
  }

  ball(): Omit<Ball, 'color' | 'label'> {
    return {
      ...this.named('x', 'y', 'vx', 'vy', 'ax', 'ay', 'radius', 'mass'),
      restitution: this.optional(),
      fixed: this.number() > 0,
    };
  }

  wall(): Wall {
    return { ...this.named('x1', 'y1', 'x2', 'y2', 'radius'), restitution: this.optional() };
  }

  contact(): Contact {
    return {
      ball: this.number(),
      other: this.target(),
      point: this.vector(),
      normal: this.vector(),
      depth: this.number(),
    };
  }

  impact(): Impact {
    return {
      time: this.number(),
      ball: this.number(),
      other: this.target(),
      impulse: this.number(),
      restitution: this.number(),
      point: this.vector(),
      normal: this.vector(),
      ballBefore: this.vector(),
      ballAfter: this.vector(),
      otherBefore: this.vector(),
      otherAfter: this.vector(),
    };
  }

  hit(): Hit | null {
    if (this.#numbers.length === 0) return null;
    return { target: this.target(), distance: this.number(), point: this.vector(), normal: this.vector() };
  }
}
