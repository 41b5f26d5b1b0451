// Starts playground.wasm. The other half is src/playground/exports.cpp and page.hpp.
import createModule from '#wasm/playground.cjs';
import { Core } from '../engine/core';

/** What C++ asks of the page. Each call has a text, perhaps empty, and then numbers. */
export type PageCalls = Record<
  | 'say'
  | 'cursor'
  | 'label'
  | 'drawn'
  | 'control'
  | 'leaveCanvas'
  | 'edited'
  | 'newScene'
  | 'openBuiltIn'
  | 'showLibrary'
  | 'downloadCsv'
  | 'editBall'
  | 'editWall'
  | 'editScene',
  (text: string, ...numbers: number[]) => void
>;

/** `page` may be filled in later, but before the first frame. */
export async function startWasm(canvas: HTMLCanvasElement, page: Partial<PageCalls>): Promise<Core> {
  if (typeof WebAssembly !== 'object') {
    throw new Error('Carom needs WebAssembly, which this browser does not offer or has turned off.');
  }
  let compiled: WebAssembly.Module;
  try {
    const response = await fetch('playground.wasm');
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // As bytes, since streaming would refuse a host that serves wasm under the wrong type.
    compiled = await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`Carom could not load playground.wasm: ${(cause as Error).message}`, { cause });
  }
  return new Promise((resolve, reject) => {
    createModule({
      canvas,
      page,
      instantiateWasm: (imports, receive) => void WebAssembly.instantiate(compiled, imports).then(receive, reject),
    }).then((module) => resolve(new Core(module)), reject);
  });
}

/** Gives the page the panel's fonts, which are already in the module. */
export function shareFonts(core: Core): void {
  const places = [...core.numbers('playground_fonts')];
  ['400', '600'].forEach((weight, index) => {
    const [start, size] = places.slice(2 * index);
    document.fonts.add(new FontFace('Inter', core.module.HEAPU8.slice(start, start + size), { weight }));
  });
}
