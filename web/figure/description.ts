// A figure in words, for a screen reader.
import { format } from '../common/dom.js';
import type { Host } from '../common/panel.js';
import type { FigureSandbox } from './sandbox.js';

/** More would be tiring to hear. The keys reach the rest. */
const listed = 8;

/** Rounded for the ear. */
const spoken = (value: number) => format(Math.round(value * 1000) / 1000);

function describeBall({ sandbox, word }: Host<FigureSandbox>, id: number): string {
  const ball = sandbox.world.ball(id);
  const name = ball.label || word('ball', 'Ball {number}', { number: id + 1 });
  const values = Object.fromEntries((['x', 'y', 'vx', 'vy', 'mass'] as const).map((key) => [key, spoken(ball[key])]));
  return word('ball-state', '{name}: {mass} kg, at x {x}, y {y} m, velocity {vx}, {vy} m/s.', { name, ...values });
}

export function describeScene(host: Host<FigureSandbox>): string {
  const { sandbox, word } = host;
  const ids = sandbox.world.ballIds();
  const summary = word('summary', 'Balls: {balls}. Impacts: {impacts}. Time: {time} s.', {
    balls: ids.length,
    impacts: sandbox.collisionCount,
    time: spoken(sandbox.time),
  });
  return [sandbox.world.description, summary, ...Array.from(ids.slice(0, listed), (id) => describeBall(host, id))].join(
    ' ',
  );
}

/** What a key has just done. */
export function describeAction(host: Host<FigureSandbox>): string {
  const { aim, picked } = host.sandbox;
  if (aim) {
    const angle = Math.round((Math.atan2(aim.y, aim.x) * 180) / Math.PI);
    return host.word('aim', 'Aiming at {angle} degrees, {speed} m/s.', {
      angle,
      speed: spoken(Math.hypot(aim.x, aim.y)),
    });
  }
  return picked === null ? host.word('no-ball', 'No ball picked.') : describeBall(host, picked);
}
