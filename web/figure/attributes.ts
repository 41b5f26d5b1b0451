// Reads a figure's attributes. A value that makes no sense throws an Error that names the attribute.
import type { Word } from '../common/panel.js';
import type { Options } from './sandbox.js';

export function names(element: Element, attribute: 'controls' | 'show'): string[] {
  const fallback = attribute === 'controls' ? 'play reset' : 'contacts heading labels';
  return (element.getAttribute(attribute) ?? fallback).toLowerCase().match(/[^\s,]+/g) ?? [];
}

export function number(element: Element, attribute: string): number | undefined {
  const text = element.getAttribute(attribute)?.trim();
  if (!text) return undefined;
  if (!Number.isFinite(Number(text))) throw new Error(`${attribute} must be a number such as 0.5, not "${text}"`);
  return Number(text);
}

export function speed(element: Element): number {
  const value = number(element, 'speed') ?? 1;
  if (value < 0.001 || value > 16) throw new Error('speed must be from 0.001 to 16');
  return value;
}

export function tool(element: Element): Options['tool'] {
  const value = element.getAttribute('tool') || 'drag';
  if (value !== 'drag' && value !== 'cue') throw new Error(`tool must be "drag" or "cue", not "${value}"`);
  return value;
}

export function wording(element: Element): Word {
  let words: Map<string, unknown>;
  try {
    words = new Map(Object.entries(JSON.parse(element.getAttribute('words') || '{}') as object));
  } catch (cause) {
    throw new Error('words must be JSON such as {"play": "Lecture"}', { cause });
  }
  return reword(words);
}

export function reword(words = new Map<string, unknown>()): Word {
  return (key, english, values = {}) => {
    const text = words.get(key);
    return (typeof text === 'string' ? text : english).replace(/\{(\w+)\}/g, (blank, name: string) =>
      String(values[name] ?? blank),
    );
  };
}

/** Defines a property for each attribute, as built-in elements have. */
export function mirror(prototype: Element, texts: readonly string[], flags: readonly string[]): void {
  for (const name of [...texts, ...flags]) {
    const isFlag = flags.includes(name);
    Object.defineProperty(prototype, name, {
      get(this: Element) {
        return isFlag ? this.hasAttribute(name) : this.getAttribute(name);
      },
      set(this: Element, value?: string | boolean | null) {
        if (isFlag || value === null || value === undefined) this.toggleAttribute(name, !!value);
        else this.setAttribute(name, String(value));
      },
    });
  }
}

/** A property that was set before the element was defined hides the mirror of its name. */
export function adoptEarlyProperties(element: Element, properties: string[]): void {
  for (const name of properties.filter((property) => Object.hasOwn(element, property))) {
    const value: unknown = Reflect.get(element, name);
    Reflect.deleteProperty(element, name);
    Reflect.set(element, name, value);
  }
}
