// What scripts/bundle.js makes of imports that are not code.

declare module '*.css' {
  const text: string;
  export default text;
}

declare module '*.svg' {
  const markup: string;
  export default markup;
}

declare module '*.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
