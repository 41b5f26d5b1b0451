// The buttons and sliders that `controls` can name, besides the instruments.
import { button, format, h, setText } from '../common/dom.js';
import type { Host, Panel, Plugin } from '../common/panel.js';
import type { Sliders } from '../sandbox/types.js';
import type { FigureSandbox } from './sandbox.js';

type Control = Plugin<FigureSandbox>;

const icons = {
  play: 'M8 5v14l11-7z',
  pause: 'M7 5h2v14H7zM15 5h2v14h-2z',
  step: 'M6 5v14l9-7zM19 5v14',
  reset: 'M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15',
};

function simple(name: 'step' | 'reset', english: string): Control {
  return {
    place: 'buttons',
    create: (host) => ({ element: button(name, host.word(name, english), () => host.sandbox[name](), icons[name]) }),
  };
}

function play(host: Host<FigureSandbox>): Panel {
  const element = button('play', host.word('play', 'Play'), () => host.sandbox.togglePlay(), icons.play);
  let playing = false;
  const update = () => {
    if (playing === host.sandbox.playing) return;
    playing = !playing;
    element.ariaLabel = element.title = playing ? host.word('pause', 'Pause') : host.word('play', 'Play');
    element.querySelector('path')?.setAttribute('d', playing ? icons.pause : icons.play);
  };
  return { element, update };
}

function tool(host: Host<FigureSandbox>): Panel {
  const choices = (['drag', 'cue'] as const).map((name) => {
    const label = host.word(`tool-${name}`, name === 'drag' ? 'Drag' : 'Shoot');
    return { name, element: button('tool', label, () => host.sandbox.configure({ tool: name })) };
  });
  const attributes = { class: 'group', role: 'group', 'aria-label': host.word('tool', 'Tool') };
  return {
    element: h('div', attributes, ...choices.map(({ element }) => element)),
    update() {
      for (const { name, element } of choices) {
        const pressed = String(name === host.sandbox.options.tool);
        if (element.ariaPressed !== pressed) element.ariaPressed = pressed;
      }
    },
  };
}

interface Scale {
  name: string;
  english: string;
  /** Follows the number. */
  unit: string;
  /** The values that the slider offers, in rising order. */
  stops: number[];
}

/** The slider counts stops, so that it can be uneven and still land on round numbers. */
function slider(host: Host<FigureSandbox>, scale: Scale, read: () => number, write: (value: number) => void): Panel {
  const { name, english, unit, stops } = scale;
  const input = h('input', { type: 'range', part: `slider ${name}`, max: stops.length - 1 });
  const readout = h('span', { part: 'value', 'aria-hidden': 'true' });
  input.addEventListener('input', () => write(stops[input.valueAsNumber]));
  let shown: number;
  return {
    element: h('label', { class: 'slider', part: 'control' }, h('span', {}, host.word(name, english)), input, readout),
    update() {
      const value = read();
      if (value === shown) return;
      shown = value;
      const stop = stops.findIndex((candidate) => candidate >= value);
      input.valueAsNumber = stop < 0 ? stops.length - 1 : stop;
      input.ariaValueText = host.word(`${name}-value`, `{value}${unit}`, { value: format(value) });
      setText(readout, input.ariaValueText);
    },
  };
}

/** 0 to `max`, in `count` equal steps. */
const evenly = (max: number, count: number) => Array.from({ length: count + 1 }, (_, i) => (i * max) / count);

function setting(name: keyof Sliders, english: string, unit: string, stops: number[]): Control {
  const create = (host: Host<FigureSandbox>) =>
    slider(
      host,
      { name, english, unit, stops },
      () => host.sandbox.sliders()[name],
      (value) => host.sandbox.setSlider(name, value),
    );
  return { place: 'sliders', create };
}

function speed(host: Host<FigureSandbox>): Panel {
  return slider(
    host,
    { name: 'speed', english: 'Speed', unit: '×', stops: [0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4] },
    () => host.sandbox.options.speed,
    (value) => host.sandbox.configure({ speed: value }),
  );
}

/** Of the ball last touched, or at first of the first ball. */
function mass(host: Host<FigureSandbox>): Panel {
  const stops = [0.1, 0.2, 0.5, 1, 1.5, 2, 3, 4, 5, 7, 10, 20, 50, 100, 1000, 10000];
  let id: number | undefined;
  const read = () => {
    const { picked, world } = host.sandbox;
    id = picked ?? (id !== undefined && world.hasBall(id) ? id : world.ballIds().at(0));
    return id === undefined ? 0 : world.ball(id).mass;
  };
  return slider(
    host,
    { name: 'mass', english: 'Mass', unit: ' kg', stops },
    read,
    (value) => id !== undefined && host.sandbox.setMass(id, value),
  );
}

export const basicControls: Record<string, Control> = {
  play: { place: 'buttons', create: play },
  step: simple('step', 'Step'),
  reset: simple('reset', 'Reset'),
  tool: { place: 'buttons', create: tool },
  speed: { place: 'sliders', create: speed },
  mass: { place: 'sliders', create: mass },
  restitution: setting('restitution', 'Restitution', '', evenly(1, 20)),
  gravity: setting('gravity', 'Gravity', ' m/s²', evenly(20, 40)),
  drag: setting('drag', 'Air drag', ' /s', evenly(2, 40)),
};
