// Calls into the wasm module. The other half is src/bindings/reply.hpp.

/** What Emscripten makes of a module that links carom::bindings. */
export interface WasmModule {
  // Any call may grow the memory, which replaces these.
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  HEAPF64: Float64Array;
  _malloc(bytes: number): number;
  _free(address: number): void;
  [exported: `_${string}`]: (...args: number[]) => number | void;
}

/** A string or an array reaches C++ as two arguments: its address and its length. */
export type Argument = number | boolean | string | readonly number[];

/** Where its numbers or bytes are, and how many. */
interface Reply {
  data: number;
  size: number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true }); // or a label could lose its first character

/** Each method calls the export of that name, and throws an Error if C++ threw. */
export class Core {
  readonly #exports = new Map<string, WasmModule[`_${string}`]>();

  constructor(readonly module: WasmModule) {
    for (const name in module) {
      if (name.startsWith('_')) this.#exports.set(name.slice(1), module[name as `_${string}`]);
    }
  }

  call(name: string, ...args: Argument[]): void {
    this.#reply(name, args);
  }

  /** The reply's first number. It means nothing if the export gives none. */
  number(name: string, ...args: Argument[]): number {
    const { data } = this.#reply(name, args);
    return this.module.HEAPF64[data / 8];
  }

  /** A view of the module's memory: read or copy it before the next call. */
  numbers(name: string, ...args: Argument[]): Float64Array {
    const { data, size } = this.#reply(name, args);
    return this.module.HEAPF64.subarray(data / 8, data / 8 + size);
  }

  text(name: string, ...args: Argument[]): string {
    return this.#decode(this.#reply(name, args));
  }

  #decode({ data, size }: Reply): string {
    return decoder.decode(this.module.HEAPU8.subarray(data, data + size));
  }

  #reply(name: string, args: Argument[]): Reply {
    const { module } = this;
    const blocks: number[] = [];
    const lowered: number[] = [];
    try {
      for (const arg of args) {
        if (typeof arg === 'number' || typeof arg === 'boolean') {
          lowered.push(Number(arg));
          continue;
        }
        const isText = typeof arg === 'string';
        const array = isText ? encoder.encode(arg) : arg;
        const block = module._malloc(array.length * (isText ? 1 : 8) + 1);
        if (!block) throw new Error('out of memory');
        blocks.push(block);
        if (isText) module.HEAPU8.set(array, block);
        else module.HEAPF64.set(array, block / 8);
        lowered.push(block, array.length);
      }
      const at = (this.#exports.get(name)!(...lowered) as number) / 4;
      const words = module.HEAPU32;
      const reply = { data: words[at + 1], size: words[at + 2] };
      const failed = words[at];
      if (failed) throw new Error(this.#decode(reply));
      return reply;
    } finally {
      for (const block of blocks) module._free(block);
    }
  }
}
