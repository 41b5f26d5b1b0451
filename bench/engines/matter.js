// Matter.js with its default iterations. It works in pixels and steps, and its circles are polygons.
import Matter from 'matter-js';
import { dt, massOf } from '../scenes.js';
import { edgeSlabs, poseOf, simulationOf } from './peer.js';

const { Bodies, Body, Composite, Engine, Resolver } = Matter;
const metre = 40; // pixels
const metrePerSecond = metre * dt; // pixels a step
const usualThreshold = Resolver._restingThresh;

/** @type {import('./index.js').Simulate} */
export async function simulate({ gravity, restitution, ...scene }) {
  Resolver._restingThresh = restitution > 0 ? 0 : usualThreshold; // global, so worlds must take turns
  const engine = Engine.create({ gravity: { x: gravity[0], y: gravity[1], scale: metre / 1000 ** 2 } });
  /** @type {(x: number, y: number, width: number, height: number, angle?: number) => void} */
  function addSlab(x, y, width, height, angle = 0) {
    const slab = Bodies.rectangle(x * metre, y * metre, width * metre, height * metre, {
      isStatic: true,
      angle,
    });
    Composite.add(engine.world, slab);
  }

  for (const { x, y, halfWidth, halfHeight } of edgeSlabs(scene))
    addSlab(x, y, 2 * halfWidth, 2 * halfHeight);
  for (const wall of scene.walls) {
    const { x, y, length, angle } = poseOf(wall);
    addSlab(x, y, length, 2 * wall.radius, angle);
  }

  /** @type {(body: Matter.Body, x: number, y: number) => void} */
  function accelerate(body, x, y) {
    const now = Body.getVelocity(body);
    Body.setVelocity(body, { x: now.x + x * metrePerSecond, y: now.y + y * metrePerSecond });
  }

  return simulationOf(scene.balls, {
    step: () => Engine.update(engine, 1000 * dt),
    create(ball) {
      const surface = { restitution, friction: 0, frictionStatic: 0, frictionAir: 0 };
      const body = Bodies.circle(ball.x * metre, ball.y * metre, ball.radius * metre, surface);
      Body.setMass(body, massOf(ball));
      Body.setInertia(body, Infinity);
      accelerate(body, ball.vx, ball.vy);
      Composite.add(engine.world, body);
      return body;
    },
    destroy: (body) => Composite.remove(engine.world, body),
    push: (body, x, y) => accelerate(body, x / body.mass, y / body.mass),
    read(body) {
      const [position, velocity] = [body.position, Body.getVelocity(body)];
      return [
        position.x / metre,
        position.y / metre,
        velocity.x / metrePerSecond,
        velocity.y / metrePerSecond,
      ];
    },
    free: () => Engine.clear(engine),
  });
}
