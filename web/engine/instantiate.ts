import createModule from '#wasm/carom.cjs';
import { Core } from './core.js';

/** Starts carom.wasm from its bytes. */
export function instantiate(bytes: BufferSource): Promise<Core> {
  return new Promise((resolve, reject) => {
    createModule({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(bytes, imports)
          .then(({ instance }) => receive(instance))
          .catch(reject);
      },
    }).then((module) => resolve(new Core(module)), reject);
  });
}
