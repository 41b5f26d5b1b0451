// What Carom has built in and the other engines need added: edges, ids and a bulk read.

/**
 * Thick slabs around solid bounds, by centre and half extents.
 * @type {(scene: import('../scenes.js').Scene) => { x: number, y: number, halfWidth: number, halfHeight: number }[]}
 */
export function edgeSlabs({ bounds: { width, height, edges } }) {
  if (edges === 'open') return [];
  const half = 10;
  return [
    ...[-half, height + half].map((y) => ({
      x: width / 2,
      y,
      halfWidth: width / 2 + 2 * half,
      halfHeight: half,
    })),
    ...[-half, width + half].map((x) => ({
      x,
      y: height / 2,
      halfWidth: half,
      halfHeight: height / 2 + 2 * half,
    })),
  ];
}

/** @type {(wall: import('../scenes.js').Wall) => { x: number, y: number, length: number, angle: number }} */
export function poseOf({ x1, y1, x2, y2 }) {
  const [dx, dy] = [x2 - x1, y2 - y1];
  return { x: x1 + dx / 2, y: y1 + dy / 2, length: Math.hypot(dx, dy), angle: Math.atan2(dy, dx) };
}

/**
 * @template Body
 * @param {import('../scenes.js').Ball[]} balls
 * @param {object} engine
 * @param {() => void} engine.step
 * @param {() => void} engine.free
 * @param {(ball: import('../scenes.js').Ball) => Body} engine.create
 * @param {(body: Body) => void} engine.destroy
 * @param {(body: Body, x: number, y: number) => void} engine.push
 * @param {(body: Body) => number[]} engine.read
 * @returns {import('./index.js').Simulation}
 */
export function simulationOf(balls, { step, free, create, destroy, push, read }) {
  const bodies = new Map(balls.map((ball, id) => [id, create(ball)]));
  const body = (/** @type {number} */ id) => /** @type {Body} */ (bodies.get(id));
  let nextId = balls.length;
  return {
    step,
    free,
    add: (ball) => bodies.set(nextId++, create(ball)),
    remove(id) {
      destroy(body(id));
      bodies.delete(id);
    },
    push: (id, x, y) => push(body(id), x, y),
    read(state = new Float64Array(4 * bodies.size)) {
      let offset = 0;
      for (const each of bodies.values()) state.set(read(each), 4 * offset++);
      return state;
    },
  };
}
