// The lesson's own readings, controls and sketches. They reach the figures only through the public element.
import type { BallDefinition, Vec2, World } from '../engine.js';
import type { CaromFigure } from '../figure.js';
import { format, setText } from '../common/dom.js';

const framesPerSecond = 60;

const find = <Type extends Element>(selector: string) => document.querySelector(selector) as Type;

/** Calls `show` after each of the figure's pictures, and puts any text that it returns under the figure. */
function follow(id: string, show: (world: World, figure: CaromFigure) => string | void): () => void {
  const figure = find<CaromFigure>(`#${id}`);
  const update = () => {
    const text = figure.world && show(figure.world, figure);
    if (text) setText(find(`#${id}-reading`), text);
  };
  figure.addEventListener('frame', update);
  update();
  return update;
}

/** Draws on the SVG that lies over a figure, from points in the figure's metres. */
function sketch(figure: CaromFigure) {
  const svg = find(`#${figure.id}-sketch`);
  const corner = svg.getBoundingClientRect();
  const [origin, unit] = [figure.toClient(0, 0), figure.toClient(1, 0)];
  const scale = unit.x - origin.x;
  const at = ({ x, y }: Vec2) => `${origin.x - corner.x + x * scale} ${origin.y - corner.y - y * scale}`;
  const draw = (name: string, path: string) => svg.querySelector(`.${name}`)?.setAttribute('d', path);
  return {
    lines: (name: string, lines: Vec2[][]) => draw(name, lines.map((line) => `M${line.map(at).join(' ')}`).join('')),
    ring: (name: string, centre: Vec2, radius: number) => {
      const r = radius * scale;
      draw(name, `M${at(centre)}m${r} 0a${r} ${r} 0 0 0 ${-2 * r} 0a${r} ${r} 0 0 0 ${2 * r} 0`);
    },
  };
}

// Motion and drag

follow('glide', (world) => {
  const { vx, vy } = world.ball(0);
  const { drag, gravity } = world.settings();
  const speed = Math.hypot(vx, vy);
  const now = `The ball moves at ${speed.toFixed(2)} m/s.`;
  if (drag === 0) return `${now} With no drag, nothing takes its energy away.`;
  if (gravity[1] !== 0) return `${now} Drag would balance gravity in a fall at ${format(-gravity[1] / drag)} m/s.`;
  return `${now} It has ${speed.toFixed(2)} ÷ ${format(drag)} = ${(speed / drag).toFixed(2)} m left to glide.`;
});

// Walls

follow('wall', (world, figure) => {
  const ball = world.ball(0);
  const { x1, y1, x2, y2, radius } = world.wall(0);
  const [dx, dy] = [x2 - x1, y2 - y1];
  const fraction = Math.min(Math.max(((ball.x - x1) * dx + (ball.y - y1) * dy) / (dx * dx + dy * dy), 0), 1);
  const nearest = { x: x1 + fraction * dx, y: y1 + fraction * dy };
  const { lines, ring } = sketch(figure);
  lines('line', [[ball, nearest]]);
  ring('ring', nearest, radius);
});

// Why fast balls tunnel

const snapshots = find<CaromFigure>('#snapshots');
const bulletSpeed = find<HTMLInputElement>('#bullet-speed');
const bullet = { y: 1.75, radius: 0.25, fixed: true };

/** Ball 0 is the target, and the others are the bullet at each frame. */
function laySnapshots(): void {
  bulletSpeed.ariaValueText = `${bulletSpeed.value} m/s`;
  setText(find('#bullet-value'), bulletSpeed.ariaValueText);
  const { world } = snapshots;
  if (!world) return;
  for (const id of world.ballIds().slice(1)) world.removeBall(id);
  const stride = bulletSpeed.valueAsNumber / framesPerSecond;
  const { width } = world.settings().bounds;
  for (let x = 0.5; x + bullet.radius < width; x += stride) world.addBall({ ...bullet, x });
}
bulletSpeed.addEventListener('input', laySnapshots);
snapshots.addEventListener('load', laySnapshots);
laySnapshots();

follow('snapshots', (world) => {
  const contact = world.contacts().find(({ ball, other }) => ball === 0 && other.kind === 'ball');
  if (contact) return `Caught, but late: the bullet is already ${contact.depth.toFixed(2)} m into the target.`;
  const target = world.ball(0);
  return Math.abs(target.y - bullet.y) < target.radius + bullet.radius
    ? 'Missed! The bullet went through the target, and no snapshot shows it.'
    : 'The target is out of the line of fire.';
});

follow('exact', ({ time }) =>
  time === 0
    ? 'The gap is 7 m, and closes at 300 m/s. When will they touch?'
    : `The clock reads ${time.toFixed(6)} s, which is ${(time * framesPerSecond).toFixed(2)} frames from the start.`,
);

// Too many pairs

const showSearch = follow('cells', (world, figure) => {
  const state = world.state();
  const balls = Array.from({ length: world.ballCount }, (_, id) => ({ x: state[4 * id], y: state[4 * id + 1] }));
  const useGrid = find<HTMLInputElement>('#search [value=grid]').checked;
  // The cells are a metre wide.
  const cellsApart = (a: number, b: number) => Math.abs(Math.floor(a) - Math.floor(b));
  const tested = (a: Vec2, b: Vec2) => !useGrid || (cellsApart(a.x, b.x) <= 1 && cellsApart(a.y, b.y) <= 1);
  const partners = (ball: Vec2, id: number) => balls.slice(id + 1).filter((other) => tested(ball, other));

  const { width, height } = world.settings().bounds;
  const columns = Array.from({ length: width - 1 }, (_, i) => [0, height].map((y) => ({ x: i + 1, y })));
  const rows = Array.from({ length: height - 1 }, (_, i) => [0, width].map((x) => ({ x, y: i + 1 })));
  const [red] = balls;
  const around = (at: number, size: number) => [Math.max(Math.floor(at) - 1, 0), Math.min(Math.floor(at) + 2, size)];
  const [[left, right], [bottom, top]] = [around(red.x, width), around(red.y, height)];
  const block = [bottom, top, top, bottom].map((y, corner) => ({ x: corner < 2 ? left : right, y }));
  const tests = partners(red, 0).map((other) => [red, other]);

  const { lines } = sketch(figure);
  lines('cells', useGrid ? [...columns, ...rows] : []);
  lines('near', useGrid ? [block] : []);
  lines('line', tests);
  return `Tests for the red ball: ${tests.length}. For all ${balls.length} balls: ${balls.flatMap(partners).length}.`;
});
find('#search').addEventListener('change', showSearch);

// The digits of pi

const pi = find<CaromFigure>('#pi');
const piScene = JSON.parse(find('#pi script').textContent) as { balls: BallDefinition[] };

find('#heavy').addEventListener('change', ({ target }) => {
  piScene.balls[1].mass = Number((target as HTMLInputElement).value);
  void pi.load(piScene).then(() => pi.play());
});

follow('pi', (world) => {
  const [light, heavy] = [world.ball(0), world.ball(1)];
  const ratio = Math.sqrt(light.mass / heavy.mass);
  const radius = 100; // in the drawing, of the heavy ball's starting speed of 1 m/s
  // An impact between the balls turns the point further round; one with the wall mirrors it.
  const corners = Array.from({ length: world.collisionCount + 1 }, (_, impact) => {
    const angle = 2 * Math.atan(ratio) * Math.ceil(impact / 2) * (impact % 2 ? 1 : -1);
    return `${(-radius * Math.cos(angle)).toFixed(1)} ${(radius * Math.sin(angle)).toFixed(1)}`;
  });
  find('#pi-circle .line').setAttribute('d', `M${corners.join(' ')}`);
  find('#pi-circle .now').setAttribute('cx', String(radius * heavy.vx));
  find('#pi-circle .now').setAttribute('cy', String(-radius * light.vx * ratio));
});
