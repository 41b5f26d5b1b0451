// Calls into the wasm module. The other half is src/bindings/reply.hpp.

/** What Emscripten makes of a module that links carom::bindings. */
export interface WasmModule {
  HEAPU8: Uint8Array;
  _malloc(bytes: number): number;
  _free(address: number): void;
  [exported: `_${string}`]: (...args: number[]) => number | void;
}

/** A string or an array reaches C++ as two arguments: its address and its length. */
export type Argument = number | boolean | string | Float64Array;

const textReply = 1;
const errorReply = 2;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Each method calls the export of that name, and throws an Error if C++ threw. */
export class Core {
  constructor(readonly module: WasmModule) {}

  call(name: string, ...args: Argument[]): void {
    this.#reply(name, args);
  }

  number(name: string, ...args: Argument[]): number {
    return this.numbers(name, ...args)[0];
  }

  /** A view of the module's memory: read or copy it before the next call. */
  numbers(name: string, ...args: Argument[]): Float64Array {
    return this.#reply(name, args) as Float64Array;
  }

  text(name: string, ...args: Argument[]): string {
    return this.#reply(name, args) as string;
  }

  #reply(name: string, args: Argument[]): Float64Array | string {
    const { module } = this;
    const blocks: number[] = [];
    const lowered: number[] = [];
    try {
      for (const arg of args) {
        if (typeof arg === 'number' || typeof arg === 'boolean') {
          lowered.push(Number(arg));
          continue;
        }
        const array = typeof arg === 'string' ? encoder.encode(arg) : arg;
        const block = module._malloc(array.byteLength + 1);
        if (!block) throw new Error('out of memory');
        blocks.push(block);
        module.HEAPU8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), block);
        lowered.push(block, array.length);
      }
      const reply = module[`_${name}`](...lowered) as number;
      // Only now: the call may have grown the memory, which replaces its buffer.
      const { buffer } = module.HEAPU8;
      const [kind, data, size] = new Uint32Array(buffer, reply, 3);
      if (kind !== textReply && kind !== errorReply) return new Float64Array(buffer, data, size);
      const text = decoder.decode(new Uint8Array(buffer, data, size));
      if (kind === errorReply) throw new Error(text);
      return text;
    } finally {
      for (const block of blocks) module._free(block);
    }
  }
}
