// Box2D v3 with its recommended four substeps. In Node, the package loads its SIMD build.
import loadBox2d from 'box2d3-wasm';
import { dt, massOf } from '../scenes.js';
import { edgeSlabs, simulationOf } from './peer.js';

const b2 = await loadBox2d({ pthreadCount: 0 });
const vector = new b2.b2Vec2(0, 0);
const circle = new b2.b2Circle();
const capsule = new b2.b2Capsule();
circle.center.Set(0, 0);

/** @type {import('./index.js').Simulate} */
export async function simulate(scene, { bullets = false } = {}) {
  const [settings, body, shape] = [b2.b2DefaultWorldDef(), b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef()];
  settings.gravity.Set(scene.gravity[0], scene.gravity[1]);
  settings.enableSleep = false;
  settings.maximumLinearSpeed = 1e5;
  if (scene.restitution > 0) settings.restitutionThreshold = 0;
  shape.material.friction = 0;
  shape.material.restitution = scene.restitution;

  const world = b2.b2CreateWorld(settings);
  const ground = b2.b2CreateBody(world, body);
  for (const { x, y, halfWidth, halfHeight } of edgeSlabs(scene)) {
    vector.Set(x, y);
    const slab = b2.b2MakeOffsetBox(halfWidth, halfHeight, vector, b2.b2Rot_identity);
    b2.b2CreatePolygonShape(ground, shape, slab);
    slab.delete();
  }
  for (const { x1, y1, x2, y2, radius } of scene.walls) {
    capsule.center1.Set(x1, y1);
    capsule.center2.Set(x2, y2);
    capsule.radius = radius;
    b2.b2CreateCapsuleShape(ground, shape, capsule);
  }

  body.type = b2.b2BodyType.b2_dynamicBody;
  body.motionLocks.angularZ = true;
  return simulationOf(scene.balls, {
    step: () => b2.b2World_Step(world, dt, 4),
    create(ball) {
      body.position.Set(ball.x, ball.y);
      body.linearVelocity.Set(ball.vx, ball.vy);
      // Two bullets are not swept against each other, so only a fast ball is made one.
      body.isBullet = bullets && Math.hypot(ball.vx, ball.vy) * dt > ball.radius;
      shape.density = massOf(ball) / (Math.PI * ball.radius ** 2);
      circle.radius = ball.radius;
      const id = b2.b2CreateBody(world, body);
      b2.b2CreateCircleShape(id, shape, circle);
      return id;
    },
    destroy: b2.b2DestroyBody,
    push(id, x, y) {
      vector.Set(x, y);
      b2.b2Body_ApplyLinearImpulseToCenter(id, vector, true);
    },
    read(id) {
      const [position, velocity] = [b2.b2Body_GetPosition(id), b2.b2Body_GetLinearVelocity(id)];
      const numbers = [position.x, position.y, velocity.x, velocity.y];
      position.delete();
      velocity.delete();
      return numbers;
    },
    free() {
      b2.b2DestroyWorld(world);
      for (const definition of [settings, body, shape]) definition.delete();
    },
  });
}
