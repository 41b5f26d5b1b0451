// Moving through time, and counting the impacts on the way.
import { button, h, setText } from '../common/dom.js';
import type { Host, Panel } from '../common/panel.js';

/** Seconds between the timeline's stops. */
const frame = 1 / 60;

export function back(host: Host): Panel {
  const label = host.word('back', 'Step back');
  return { element: button('back', label, () => host.sandbox.stepBack(), 'M18 5v14l-9-7zM5 5v14') };
}

export const noImpact = (host: Host): string => host.word('no-impact', 'No impact is coming.');

export function next(host: Host): Panel {
  const jump = () => {
    if (!host.sandbox.nextCollision()) host.announce(noImpact(host));
  };
  return { element: button('next', host.word('next', 'Next impact'), jump) };
}

export function timeline(host: Host): Panel {
  const input = h('input', { type: 'range', part: 'slider timeline', max: 0 });
  const readout = h('span', { part: 'value', 'aria-hidden': 'true' });
  // While a long replay catches up, the thumb stays where the user put it.
  let held = false;
  input.addEventListener('pointerdown', () => (held = true));
  for (const type of ['pointerup', 'pointercancel']) input.addEventListener(type, () => (held = false));
  // Half a frame late, since recorded times are sums with rounding in them, and seeking rounds down.
  input.addEventListener('input', () => host.sandbox.scrub((input.valueAsNumber + 0.5) * frame));

  const name = h('span', {}, host.word('timeline', 'Time'));
  return {
    element: h('label', { class: 'slider timeline', part: 'control' }, name, input, readout),
    update() {
      const { time } = host.sandbox;
      const { start, end } = host.sandbox.history();
      input.min = String(Math.round(start / frame));
      input.max = String(Math.round(end / frame));
      if (!held) input.valueAsNumber = Math.round(time / frame);
      input.ariaValueText = host.word('timeline-value', '{value} s', { value: time.toFixed(2) });
      setText(readout, input.ariaValueText);
    },
  };
}

export function counter(host: Host): Panel {
  const count = h('b', { part: 'value' }, '0');
  return {
    element: h('p', { class: 'counter', part: 'counter' }, host.word('counter', 'Impacts'), ' ', count),
    update: () => setText(count, String(host.sandbox.collisionCount)),
  };
}
