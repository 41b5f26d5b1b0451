// The script that Emscripten writes beside carom.wasm.
declare module '#wasm/carom.cjs' {
  export default function createModule(options: {
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  }): Promise<import('./core.js').WasmModule>;
}
