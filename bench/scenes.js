// The scenes of every benchmark, seeded. Each is a function of the number of balls.

/**
 * @typedef {{ x: number, y: number, radius: number, vx: number, vy: number, mass?: number }} Ball
 * @typedef {{ x1: number, y1: number, x2: number, y2: number, radius: number }} Wall
 * @typedef {object} Scene A scene file's contents, with nothing left to a default.
 * @property {{ width: number, height: number, edges: 'solid' | 'open' }} bounds
 * @property {number[]} gravity
 * @property {number} restitution
 * @property {boolean} sleep
 * @property {Ball[]} balls
 * @property {Wall[]} walls
 * @typedef {{ remove?: number, add?: Ball, push?: { id: number, x: number, y: number } }} Edit
 * @typedef {{ scene: Scene, edits: Edit[] }} Trial There is one edit, often empty, before each step.
 * @typedef {(low: number, high: number) => number} Random
 */

export const dt = 1 / 60;
export const falling = { gravity: [0, -10] };

/** @type {(ball: Ball) => number} */
export const massOf = ({ mass, radius }) => mass ?? Math.PI * radius ** 2;

/** @type {(x: number, y: number, rest?: Partial<Ball>) => Ball} */
export const ballAt = (x, y, rest) => ({ x, y, radius: 0.5, vx: 0, vy: 0, ...rest });

/** @type {(width: number, height: number, balls: Ball[], rest?: Partial<Scene>) => Scene} */
export function boxOf(width, height, balls, rest) {
  const bounds = { width, height, edges: /** @type {const} */ ('solid') };
  return { bounds, gravity: [0, 0], restitution: 1, sleep: false, balls, walls: [], ...rest };
}

/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
export const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));

/** @type {(scene: Scene, steps?: number, edit?: (step: number) => Edit) => Trial} */
const trialOf = (scene, steps = 300, edit = () => ({})) => ({ scene, edits: listOf(steps, edit) });

/**
 * C++'s minstd_rand.
 * @type {(seed: number) => Random}
 */
function seeded(seed) {
  const modulus = 2 ** 31 - 1;
  let state = seed * 7919 + 104729;
  return (low, high) => {
    state = (state * 48271) % modulus;
    return low + (high - low) * (state / modulus);
  };
}

/** @type {(random: Random, speed: number) => { vx: number, vy: number }} */
function anyHeading(random, speed) {
  const angle = random(0, 2 * Math.PI);
  return { vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) };
}

/**
 * A still ball, somewhere inside one cell of a square lattice.
 * @type {(random: Random, cell: number, columns: number, pitch: number, radius?: number) => Ball}
 */
function inCell(random, cell, columns, pitch, radius = 0.5) {
  const play = 0.95 * (pitch / 2 - radius);
  const x = ((cell % columns) + 0.5) * pitch + random(-play, play);
  const y = (Math.floor(cell / columns) + 0.5) * pitch + random(-play, play);
  return ballAt(x, y, { radius });
}

/**
 * Equal balls that cover the fraction `cover` of a square.
 * @type {(n: number, cover?: number, speed?: number) => Scene}
 */
export function gasOf(n, cover = 0.3, speed = 5) {
  const random = seeded(1);
  const columns = Math.ceil(Math.sqrt(n));
  const side = Math.max(Math.sqrt((n * Math.PI * 0.25) / cover), 1.02 * columns);
  const balls = listOf(n, (i) => ({
    ...inCell(random, i, columns, side / columns),
    ...anyHeading(random, speed),
  }));
  return boxOf(side, side, balls);
}

/**
 * Inelastic balls about to fall, in a block four times as wide as it is high.
 * @type {(n: number) => Scene}
 */
function pileOf(n) {
  const random = seeded(2);
  const pitch = 1.25;
  const columns = Math.round(2 * Math.sqrt(n));
  const balls = listOf(n, (i) => inCell(random, i, columns, pitch, random(0.4, 0.6)));
  return boxOf(columns * pitch, 2 * Math.ceil(n / columns) * pitch, balls, { ...falling, restitution: 0 });
}

/**
 * Drops balls at 5 m/s into free places of a square, in the order given.
 * @type {(radii: number[], cover: number) => Scene}
 */
function scattered(radii, cover) {
  const random = seeded(3);
  const side = Math.sqrt(radii.reduce((area, radius) => area + Math.PI * radius ** 2, 0) / cover);
  const columns = Math.ceil(side);
  /** @type {Ball[][]} The balls that reach into each square metre. */
  const squares = listOf(columns ** 2, () => []);
  const balls = radii.map((radius) => {
    for (;;) {
      const [x, y] = [random(radius, side - radius), random(radius, side - radius)];
      const under = [];
      for (let row = Math.floor(y - radius); row < y + radius; row++) {
        for (let column = Math.floor(x - radius); column < x + radius; column++) {
          under.push(squares[row * columns + column]);
        }
      }
      if (under.flat().some((other) => Math.hypot(other.x - x, other.y - y) < other.radius + radius))
        continue;
      const ball = ballAt(x, y, { radius, ...anyHeading(random, 5) });
      for (const square of under) square.push(ball);
      return ball;
    }
  });
  return boxOf(side, side, balls);
}

/** @type {Record<string, (n: number) => Trial>} */
export const mainScenes = {
  gas: (n) => trialOf(gasOf(n)),

  /** Radii from 10 down to 0.1, whose frequency goes as the radius to the power -2.5. */
  mixed(n) {
    const [largest, smallest] = [10 ** -1.5, 0.1 ** -1.5];
    const radii = listOf(n, (i) => (largest + ((smallest - largest) * i) / (n - 1)) ** (-1 / 1.5));
    return trialOf({ ...scattered(radii, 0.4), restitution: 0.8 });
  },

  pile: (n) => trialOf(pileOf(n), 600),
};

/** @type {Record<string, (n: number) => Trial>} */
export const otherScenes = {
  dense: (n) => trialOf(gasOf(n, 0.65, 10)),

  cooling: (n) => trialOf({ ...gasOf(n, 0.4, 10), restitution: 0.5 }, 600),

  /** The pile's block falls through a funnel. */
  pouring(n) {
    const { bounds, balls } = pileOf(n);
    const { width } = bounds;
    const [neck, rim, halfGap] = [0.3 * width, 0.5 * width, Math.max(2, width / 16)];
    const walls = [-1, 1].map((side) => {
      return {
        x1: width / 2 + side * halfGap,
        y1: neck,
        x2: ((1 + side) * width) / 2,
        y2: rim,
        radius: 0.25,
      };
    });
    const raised = balls.map((ball) => ({ ...ball, y: ball.y + rim + 0.25 }));
    return trialOf(boxOf(width, rim + bounds.height, raised, { ...falling, restitution: 0.3, walls }), 600);
  },

  /** Balls fall among short, steep walls: one for every two balls. */
  walls(n) {
    const random = seeded(4);
    const pitch = 2.5;
    const columns = Math.ceil(Math.sqrt(1.5 * n));
    const scene = boxOf(columns * pitch, columns * pitch, [], { ...falling, restitution: 0.6 });
    for (let cell = 0; scene.balls.length < n; cell++) {
      const ball = inCell(random, cell, columns, pitch);
      const lean = random(-0.35, 0.35);
      const { x, y } = ball;
      if (cell % 3 === 2)
        scene.walls.push({ x1: x - lean, y1: y - 0.45, x2: x + lean, y2: y + 0.45, radius: 0.05 });
      else scene.balls.push(ball);
    }
    return trialOf(scene);
  },

  /** One ball has as much area as all the others. */
  giant: (n) => trialOf(scattered([0.25 * Math.sqrt(n), ...listOf(n - 1, () => 0.25)], 0.35)),

  /** One ball at 300 m/s among still ones. */
  bullet(n) {
    const scene = gasOf(n, 0.3, 0);
    Object.assign(scene.balls[0], { vx: 240, vy: 180 });
    return trialOf({ ...scene, restitution: 0.9 });
  },

  /** A large, dense ball is driven to and fro through the pile. */
  stirred(n) {
    const scene = pileOf(n - 1);
    const { width, height } = scene.bounds;
    const radius = height / 10;
    const mass = 4 * Math.PI * radius ** 2;
    scene.balls.push(ballAt(width / 2, height / 2 + radius, { radius, mass }));
    const impulse = (/** @type {number} */ step) => 20 * mass * dt * Math.cos((2 * Math.PI * step) / 240);
    return trialOf(scene, 600, (step) => ({ push: { id: n - 1, x: impulse(step), y: 0 } }));
  },

  /** A crowded gas with no edges spreads out. */
  open(n) {
    const scene = gasOf(n, 0.5, 10);
    scene.bounds.edges = 'open';
    return trialOf(scene, 600);
  },

  /** Before each step of the gas, the oldest ball goes and a new one is dropped anywhere. */
  churn(n) {
    const random = seeded(5);
    const scene = gasOf(n);
    const anywhere = () => random(0.5, scene.bounds.width - 0.5);
    return trialOf(scene, 300, (step) => ({
      remove: step,
      add: ballAt(anywhere(), anywhere(), anyHeading(random, 5)),
    }));
  },
};

export const scenes = { ...mainScenes, ...otherScenes };
