// Rapier 2D with its default solver.
import Rapier from '@dimforge/rapier2d-compat';
import { dt, massOf } from '../scenes.js';
import { edgeSlabs, poseOf, simulationOf } from './peer.js';

await Rapier.init();
const { ColliderDesc, RigidBodyDesc, World } = Rapier;

/** @type {import('./index.js').Simulate} */
export async function simulate(scene, { bullets = false } = {}) {
  const world = new World({ x: scene.gravity[0], y: scene.gravity[1] });
  world.timestep = dt;
  /** @type {(shape: Rapier.ColliderDesc, body?: Rapier.RigidBody) => void} */
  const addShape = (shape, body) =>
    world.createCollider(shape.setFriction(0).setRestitution(scene.restitution), body);

  for (const { x, y, halfWidth, halfHeight } of edgeSlabs(scene)) {
    addShape(ColliderDesc.cuboid(halfWidth, halfHeight).setTranslation(x, y));
  }
  for (const wall of scene.walls) {
    const { x, y, length, angle } = poseOf(wall);
    const upright = ColliderDesc.capsule(length / 2, wall.radius);
    addShape(upright.setTranslation(x, y).setRotation(angle - Math.PI / 2));
  }

  return simulationOf(scene.balls, {
    step: () => world.step(),
    create(ball) {
      const kind = RigidBodyDesc.dynamic().lockRotations().setCanSleep(false).setCcdEnabled(bullets);
      const body = world.createRigidBody(kind.setTranslation(ball.x, ball.y).setLinvel(ball.vx, ball.vy));
      addShape(ColliderDesc.ball(ball.radius).setMass(massOf(ball)), body);
      return body;
    },
    destroy: (body) => world.removeRigidBody(body),
    push: (body, x, y) => body.applyImpulse({ x, y }, true),
    read(body) {
      const [position, velocity] = [body.translation(), body.linvel()];
      return [position.x, position.y, velocity.x, velocity.y];
    },
    free: () => world.free(),
  });
}
