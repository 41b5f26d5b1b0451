// What differs between the module and the standalone script, and what all of a page's figures share.
import type { Core } from '../engine/core.js';
import { Painter } from './painter.js';

export class Site {
  readonly #loadCore: () => Promise<Core>;
  #painter?: Promise<Painter>;

  /** `script` is the address of the script that defines the element. */
  constructor(
    readonly script: string,
    loadCore: () => Promise<Core>,
  ) {
    this.#loadCore = loadCore;
  }

  /** Nothing is downloaded until a figure asks. After a failure, the next to ask tries again. */
  painter(): Promise<Painter> {
    return (this.#painter ??= this.#loadCore()
      .then((core) => new Painter(core))
      .catch((error: unknown) => {
        this.#painter = undefined;
        throw error;
      }));
  }
}
