// Fills dist/ from web/ and from what the wasm build left in build/wasm/web/.
// `node scripts/bundle.js [FILE...]` makes only the named files of dist/.
import { cp } from 'node:fs/promises';
import { build } from 'esbuild';

/**
 * Bundles, by their names in dist/. `import '#wasm/NAME'` reaches build/wasm/web/NAME.
 * @type {Record<string, import('esbuild').BuildOptions>}
 */
const bundles = {
  // 'engine.js': { entryPoints: ['web/engine.ts'] },
};

/**
 * Files and folders that are copied as they are, by their names in dist/.
 * @type {Record<string, string>}
 */
const copies = {
  // 'carom.wasm': 'build/wasm/web/carom.wasm',
};

/** @type {import('esbuild').BuildOptions} */
const defaults = {
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  loader: { '.css': 'text', '.svg': 'text', '.wasm': 'binary' },
  logLevel: 'warning',
};

const named = process.argv.slice(2);
/** @param {[string, unknown]} entry */
const wanted = ([name]) => named.length === 0 || named.includes(name);

for (const [name, source] of Object.entries(copies).filter(wanted)) {
  await cp(source, `dist/${name}`, { recursive: true });
}
for (const [name, options] of Object.entries(bundles).filter(wanted)) {
  await build({ ...defaults, outfile: `dist/${name}`, ...options });
}
