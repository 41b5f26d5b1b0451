// The engine, for pages, workers and Node.
import { type Geometry, geometryOf } from './engine/geometry.js';
import { Handle, readScene } from './engine/handle.js';
import { loadCore } from './engine/load.js';
import type { Scene } from './engine/types.js';
import { World } from './engine/world.js';

export type * from './engine/types.js';
export type { Geometry, Overlap, Round } from './engine/geometry.js';
export type { World };

/** Takes a scene as an object or as JSON text. Rejects with an Error that names the field at fault. */
export async function createWorld(scene: Scene | string = {}): Promise<World> {
  const core = await loadCore();
  return new World(core, new Handle(core, readScene(core, scene), 'world'));
}

/** `const { overlap, collides } = await loadGeometry();` */
export async function loadGeometry(): Promise<Geometry> {
  return geometryOf(await loadCore());
}
