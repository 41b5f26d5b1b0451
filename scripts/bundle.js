// Fills dist/ from web/ and from what the wasm build left in build/wasm/web/.
// `node scripts/bundle.js [FILE...]` makes only the named files of dist/.
import { execFileSync } from 'node:child_process';
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { gzipAsync } from '@gfx/zopfli';
import { build, transform } from 'esbuild';
import { minify } from 'terser';
import { notices } from './notices.js';
import { tutorial, tutorialFonts } from './tutorial.js';

/**
 * Bundles, by their names in dist/. `import '#wasm/NAME'` reaches build/wasm/web/NAME.
 * @type {Record<string, import('esbuild').BuildOptions>}
 */
const bundles = {
  'engine.js': { entryPoints: ['web/engine.ts'], minify: false },
  'carom.js': { entryPoints: ['web/figure.ts'] },
  'carom.standalone.js': { entryPoints: ['web/figure/standalone.ts'], format: 'iife' },
  'embed.js': { entryPoints: ['web/figure/embed.ts'], format: 'iife' },
  'playground.js': { entryPoints: ['web/playground.ts'] },
  'playground.css': { entryPoints: ['web/playground/styles.css'], plugins: [] },
  'tutorial.js': { entryPoints: ['web/tutorial/live.ts'] },
  'tutorial.css': { entryPoints: ['web/tutorial/style.css'], plugins: [], external: ['*.woff2'] },
};

/** What a figure downloads. A second minifier takes another 6% off, gzipped. */
const squeezed = ['carom.js', 'carom.standalone.js', 'embed.js'];

/**
 * Files and folders that are copied as they are, by their names in dist/.
 * @type {Record<string, string>}
 */
const copies = {
  'carom.wasm': 'build/wasm/web/carom.wasm',
  'scene.schema.json': 'web/scene.schema.json',
  'embed.html': 'web/figure/embed.html',
  'index.html': 'shell.html',
  'playground.wasm': 'build/wasm/web/playground.wasm',
};

/**
 * Files that a function makes, by their names in dist/.
 * @type {Record<string, () => string | Promise<Buffer>>}
 */
const generated = { 'tutorial.html': tutorial, ...tutorialFonts, 'NOTICES.txt': notices };

/**
 * Imports that are not code, as web/assets.d.ts declares them.
 * @type {import('esbuild').Plugin}
 */
const assets = {
  name: 'assets',
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: 'css', minify: true });
      return { contents: code, loader: 'text' };
    });
    // Packed first, because a server's gzip does badly on base64. Zopfli's is 5% smaller than zlib's.
    bundler.onLoad({ filter: /\.wasm$/ }, async ({ path }) => ({
      contents: await gzipAsync(await readFile(path), { numiterations: 3 }),
      loader: 'binary',
    }));
  },
};

/** @type {import('esbuild').BuildOptions} */
const defaults = {
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  loader: { '.svg': 'text' },
  plugins: [assets],
  logLevel: 'warning',
};

const named = process.argv.slice(2);
/** @param {[string, unknown]} entry */
const wanted = ([name]) => named.length === 0 || named.includes(name);

await mkdir('dist', { recursive: true });
for (const [name, make] of Object.entries(generated).filter(wanted)) {
  await writeFile(`dist/${name}`, await make());
}
for (const [name, source] of Object.entries(copies).filter(wanted)) {
  await cp(source, `dist/${name}`, { recursive: true });
}
for (const [name, options] of Object.entries(bundles).filter(wanted)) {
  const outfile = `dist/${name}`;
  await build({ ...defaults, outfile, ...options });
  if (!squeezed.includes(name)) continue;
  const { code = '' } = await minify(await readFile(outfile, 'utf8'), {
    ecma: 2020,
    module: !options.format,
    compress: { passes: 2 },
  });
  await writeFile(outfile, code);
}
if (wanted(['engine.d.ts', null])) {
  execFileSync('node_modules/.bin/tsc', ['-p', 'tsconfig.types.json'], { stdio: 'inherit' });
}
