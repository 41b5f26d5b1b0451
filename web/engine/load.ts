import type { Core } from './core.js';
import { instantiate } from './instantiate.js';

let loading: Promise<Core> | undefined;

/** The one instance of the carom.wasm that lies beside this script. After a failure it tries again. */
export function loadCore(): Promise<Core> {
  // Bundlers know this form, and copy the file.
  const url = new URL('./carom.wasm', import.meta.url);
  loading ??= read(url)
    .then(instantiate)
    .catch((cause: Error) => {
      loading = undefined;
      throw new Error(`cannot load ${url.href}: ${cause.message}`, { cause });
    });
  return loading;
}

async function read(url: URL): Promise<BufferSource> {
  // Node cannot fetch a file. An import of node:fs would trouble bundlers that build for browsers.
  if (url.protocol === 'file:' && globalThis.process) {
    return process.getBuiltinModule('node:fs').promises.readFile(url);
  }
  // As bytes, since streaming would refuse a host that serves wasm under the wrong type.
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}
