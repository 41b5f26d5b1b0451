// Typing exact values. These are real inputs, because a canvas raises no keyboard on a phone.
import { h } from '../common/dom';
import type { Core } from '../engine/core';
import type { World } from '../engine/world';
import { showDialog } from './page';

interface Field {
  label: string;
  /** NaN shows as blank. */
  value: number | string;
  /** What a blank means, if the field may be left so. */
  blank?: string;
  /** A phone's number pad has no minus sign, so only fields that need none ask for it. */
  positive?: boolean;
  maxLength?: number;
}

function parseNumber(typed: string, { label, blank }: Field): number {
  const text = typed.normalize('NFKC').trim().replace(/[−–]/g, '-');
  if (text === '' && blank) return NaN;
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new Error(`${label}: “${text}” could mean ${text.replace(',', '')} or ${text.replace(',', '.')}. Type one of those.`);
  }
  if (!/^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text)) throw new Error(`${label} must be a number, such as 1.5.`);
  return Number(text.replace(',', '.'));
}

/** `apply` gets the values in the order of the fields. What it throws is shown, and the form stays open. */
function showForm(title: string, fields: Field[], apply: (values: (number | string)[]) => void): void {
  const inputs = fields.map(({ value, blank, positive, maxLength }) =>
    h('input', {
      type: 'text',
      value: typeof value === 'string' ? value : Number.isNaN(value) ? '' : Number(value.toPrecision(7)),
      placeholder: blank ?? false,
      inputmode: positive ? 'decimal' : false,
      maxlength: maxLength ?? false,
      autocomplete: 'off',
    }),
  );
  const rows = fields.map(({ label, value }, index) => {
    const input = inputs[index];
    if (typeof value === 'number') input.onfocus = () => input.select();
    return h('label', { class: typeof value === 'string' && 'wide' }, h('span', {}, label), input);
  });

  // A field that was left alone keeps the digits that it does not show.
  const read = (field: Field, index: number) => {
    const { value, defaultValue } = inputs[index];
    if (value === defaultValue.replace(/[\r\n]/g, '')) return field.value;
    return typeof field.value === 'string' ? value : parseNumber(value, field);
  };

  const problem = h('p', { class: 'error', role: 'alert' });
  const submit = h('button', { type: 'button', class: 'primary' }, 'Apply');
  // Not a <form>, which a sandboxed frame may not submit.
  const form = h('div', { class: 'pairs' }, ...rows);
  form.onkeydown = (event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    submit.click();
  };
  submit.onclick = () => {
    try {
      apply(fields.map(read));
      dialog.close();
    } catch (error) {
      problem.textContent = (error as Error).message;
    }
  };
  const dialog = showDialog(title, form, problem, submit);
}

const ownRestitution = (value: number | null): Field => ({
  label: 'Restitution',
  value: value ?? NaN,
  blank: 'The scene’s',
  positive: true,
});

export function editBall(core: Core, world: World, id: number): void {
  const ball = world.ball(id);
  const mass = core.number('playground_has_own_mass', id) ? ball.mass : NaN;
  const fields: Field[] = [
    { label: 'Label', value: ball.label },
    { label: 'x (m)', value: ball.x },
    { label: 'y (m)', value: ball.y },
    { label: 'Velocity x (m/s)', value: ball.vx },
    { label: 'Velocity y (m/s)', value: ball.vy },
    { label: 'Radius (m)', value: ball.radius, positive: true },
    { label: 'Mass (kg)', value: mass, blank: 'From its area', positive: true },
    { label: 'Acceleration x (m/s²)', value: ball.ax },
    { label: 'Acceleration y (m/s²)', value: ball.ay },
    ownRestitution(ball.restitution),
  ];
  showForm('Ball', fields, (values) => core.call('playground_set_ball', id, ...values));
}

export function editWall(core: Core, world: World, id: number): void {
  const wall = world.wall(id);
  const fields: Field[] = [
    ...(['x1', 'y1', 'x2', 'y2'] as const).map((name) => ({ label: `${name} (m)`, value: wall[name] })),
    { label: 'Radius (m)', value: wall.radius, positive: true },
    ownRestitution(wall.restitution),
  ];
  showForm('Wall', fields, (values) => core.call('playground_set_wall', id, ...values));
}

export function editScene(core: Core, world: World): void {
  const { bounds, gravity, restitution, drag } = world.settings();
  // The limits are in bytes, of which a character takes up to three.
  const fields: Field[] = [
    { label: 'Title', value: world.title, maxLength: 300 },
    { label: 'What to try', value: world.description, maxLength: 3000 },
    { label: 'Width (m)', value: bounds.width, positive: true },
    { label: 'Height (m)', value: bounds.height, positive: true },
    { label: 'Gravity x (m/s²)', value: gravity[0] },
    { label: 'Gravity y (m/s², up)', value: gravity[1] },
    { label: 'Restitution', value: restitution, positive: true },
    { label: 'Drag (1/s)', value: drag, positive: true },
  ];
  showForm('Scene', fields, (values) => core.call('playground_set_scene', ...values));
}
