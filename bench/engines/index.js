// Every engine runs on one thread, with no friction, spin, sleep or least speed for a bounce.

/**
 * @typedef {import('../scenes.js').Ball} Ball
 * @typedef {import('../scenes.js').Scene} Scene
 * @typedef {object} Simulation Ids count from 0, in the order added.
 * @property {() => void} step Advances 1/60 s.
 * @property {(out?: Float64Array) => Float64Array} read x, y, vx, vy for each ball in id order, in `out` or a new array.
 * @property {(ball: Ball) => void} add
 * @property {(id: number) => void} remove
 * @property {(id: number, x: number, y: number) => void} push Applies an impulse.
 * @property {() => void} free
 * @typedef {(scene: Scene, options?: { bullets?: boolean }) => Promise<Simulation>} Simulate
 * `bullets` asks for continuous collision, in engines that make it optional.
 */

/** @type {Record<string, string>} */
export const engineTitles = { carom: 'Carom', box2d: 'Box2D v3', rapier: 'Rapier', matter: 'Matter.js' };

/** @type {(name: string) => Promise<Simulate>} */
export const loadEngine = async (name) => (await import(`./${name}.js`)).simulate;
