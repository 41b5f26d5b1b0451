// The script that Emscripten writes beside playground.wasm.
declare module '#wasm/playground.cjs' {
  export default function createModule(options: {
    canvas: HTMLCanvasElement;
    page: object;
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  }): Promise<import('../engine/core').WasmModule>;
}
