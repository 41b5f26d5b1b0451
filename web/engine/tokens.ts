// Flattens a value for the scene reader in C++, which judges it by the rules of a scene file. Unlike JSON,
// this keeps NaN, -0 and wrong types for it to see. The other half is src/bindings/tokens.cpp.

/** In the order of carom::Token::Kind. */
const enum Kind {
  Null,
  Boolean,
  Number,
  Text,
  Key,
  Object,
  List,
  End,
  Other,
}

// Both are beyond any legal scene, so the reader refuses what is cut short.
const maxDepth = 8;
const maxNumbers = 30e6;
const maxTextLength = 20_000;

const encoder = new TextEncoder();
const bytes = new Uint8Array(3 * maxTextLength); // a UTF-16 unit takes at most three

/** Pairs of kind and number. A text's number counts the distinct texts; its bytes follow its first use. */
export function tokens(root: unknown): number[] {
  const numbers: number[] = [];
  const texts = new Map<string, number>();

  function put(kind: Kind, number = 0): void {
    numbers.push(kind, number);
  }

  function putText(kind: Kind, text: string): void {
    const known = texts.get(text);
    put(kind, known ?? texts.size);
    if (known !== undefined) return;
    texts.set(text, texts.size);
    const { written } = encoder.encodeInto(text.slice(0, maxTextLength), bytes);
    numbers.push(written);
    for (let i = 0; i < written; i++) numbers.push(bytes[i]);
  }

  function walk(value: unknown, depth: number): void {
    if (typeof value === 'number') return put(Kind.Number, value);
    if (typeof value === 'boolean') return put(Kind.Boolean, Number(value));
    if (typeof value === 'string') return putText(Kind.Text, value);
    if (value === null) return put(Kind.Null);
    const type = Object.prototype.toString.call(value).slice(8, -1);
    if (depth > maxDepth || (type !== 'Object' && type !== 'Array')) return putText(Kind.Other, type);
    if (Array.isArray(value)) {
      put(Kind.List, value.length);
      for (let i = 0; i < value.length && numbers.length < maxNumbers; i++) walk(value[i], depth + 1);
    } else {
      put(Kind.Object);
      for (const key in value as object) {
        const member = (value as Record<string, unknown>)[key];
        if (member === undefined || numbers.length >= maxNumbers) continue;
        putText(Kind.Key, key);
        walk(member, depth + 1);
      }
    }
    if (numbers.length < maxNumbers) put(Kind.End);
  }

  walk(root, 0);
  return numbers;
}
