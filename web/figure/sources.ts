// Where a figure's scene comes from.
import { fileText, readAtMost } from '../common/streams.js';
import type { Scene } from '../engine/types.js';
import { scenes } from '../scenes/index.js';

/** A scene, or its JSON text. */
export type Source = Scene | string;

/** As `limits::sceneBytes`, so that an endless download is cut off. */
const maxBytes = 128_000_000;

/** For a figure that names none: the playground's opening scene, made wide enough for a column of text. */
const opening = { ...scenes.welcome, bounds: { width: 20, height: 12 } };

export function inlineText(element: Element): string | undefined {
  return element.querySelector(':scope > script[type="application/json"]')?.textContent ?? undefined;
}

export function namesScene(element: Element): boolean {
  return !!(element.getAttribute('src') || element.getAttribute('scene')) || inlineText(element) !== undefined;
}

/** The scene that needs no download: a built-in one, or the JSON inside the element. */
function localScene(element: Element): Source {
  const name = element.getAttribute('scene');
  if (!name) return inlineText(element) ?? opening;
  if (Object.hasOwn(scenes, name)) return scenes[name];
  throw new Error(`There is no scene called "${name}". The scenes are ${Object.keys(scenes).join(', ')}.`);
}

export async function readScene(element: Element): Promise<Source> {
  const url = element.getAttribute('src');
  if (url) return download(url);
  // The parser may not have reached the element's children yet.
  if (document.readyState === 'loading' && !element.nextSibling) {
    await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve, { once: true }));
  }
  return localScene(element);
}

async function download(url: string): Promise<string> {
  const response = await fetch(url).catch((cause: unknown) => {
    throw new Error(`Could not fetch ${url}. Is it out of reach, or on a site that does not allow CORS?`, { cause });
  });
  if (!response.ok || !response.body) throw new Error(`Could not fetch ${url}: HTTP ${response.status}.`);
  const bytes = await readAtMost(response.body, maxBytes);
  if (!bytes) throw new Error(`${url} is over the limit of ${maxBytes / 1e6} MB.`);
  return fileText(bytes);
}

/**
 * The shape for the picture. It is settled before anything loads, so that the page never jumps: the scene's own
 * if that can be seen at once, within what suits a column of text.
 */
export function aspectRatio(element: Element): number {
  let [width, height] = [16, 9];
  try {
    const scene = element.getAttribute('src') ? {} : localScene(element);
    const { bounds } = (typeof scene === 'string' ? JSON.parse(scene) : scene) as { bounds?: Record<string, number> };
    ({ width = 16, height = 9 } = bounds ?? {});
  } catch {
    // Loading the scene will say what is wrong with it, if anything is.
  }
  return Math.min(Math.max(width / height || 1, 0.8), 4);
}
