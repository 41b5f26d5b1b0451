import type { Core } from './core.js';
import { tokens } from './tokens.js';

const forgotten = new FinalizationRegistry<() => void>((free) => free());

/** Owns a carom::Scene in the module's memory, until it is disposed of or collected. */
export class Handle {
  #address: number;
  readonly #name: string;
  readonly #free: () => void;

  constructor(core: Core, address: number, name: string) {
    this.#address = address;
    this.#name = name;
    this.#free = core.call.bind(core, 'scene_free', address);
    forgotten.register(this, this.#free, this);
  }

  get address(): number {
    if (!this.#address) throw new Error(`this ${this.#name} has been disposed of`);
    return this.#address;
  }

  dispose(): void {
    if (forgotten.unregister(this)) this.#free();
    this.#address = 0;
  }
}

/** Reads a scene from its JSON text or its object, and returns the address of a new carom::Scene. */
export function readScene(core: Core, scene: unknown): number {
  if (typeof scene !== 'string') return core.number('scene_read', tokens(scene));
  // The reader counts bytes, and there are at least as many. What is sure to be refused is not copied.
  core.call('scene_check_size', scene.length);
  return core.number('scene_parse', scene);
}
