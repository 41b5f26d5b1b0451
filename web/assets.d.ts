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
  const gzipped: Uint8Array<ArrayBuffer>;
  export default gzipped;
}
