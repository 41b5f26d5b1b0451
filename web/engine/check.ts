// Wasm would turn any value into some number, so arguments are checked before they cross.

function refuse(name: string, rule: string, value: unknown): never {
  const shown = typeof value === 'string' ? JSON.stringify(value) : typeof value === 'object' && value ? 'an object' : String(value);
  throw new TypeError(`${name} must be ${rule}, not ${shown}`);
}

export function finite(value: unknown, name: string): number {
  return Number.isFinite(value) ? (value as number) : refuse(name, 'a finite number', value);
}

/** An id or a count. */
export function whole(value: unknown, name = 'id'): number {
  if (typeof value === 'number' && value === value >>> 0) return value;
  return refuse(name, 'a whole number from 0 to 4294967295', value);
}

/** The named members of a point, circle or region. It may have others, so that a ball serves as a circle. */
export function members(value: unknown, name: string, keys = ['x', 'y']): number[] {
  if (typeof value !== 'object' || !value) refuse(name, `an object with ${keys.join(', ')}`, value);
  return keys.map((key) => finite((value as Record<string, unknown>)[key], `${name}.${key}`));
}
