// Writes build/lint/compile_commands.json, which lets clang-tidy read the native and the wasm-only sources.
// Usage: node scripts/lint-commands.js EMSCRIPTEN_INCLUDE_FOLDER
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

/** @typedef {{ directory: string, command: string, file: string }} Entry */

/** @type {(build: string) => Entry[]} */
const read = (build) => JSON.parse(readFileSync(`build/${build}/compile_commands.json`, 'utf8'));

/**
 * Emscripten's C++ library is too new for a distribution's clang-tidy, so a wasm-only source is read as if for
 * the host, with Emscripten's and SDL's headers behind the host's own.
 * @type {(entry: Entry) => Entry}
 */
function forHost(entry) {
  const headers = process.argv[2];
  const kept = entry.command.match(/(?<= )(-isystem |-[IDW]|-std=)("[^"]*"|\S)+/g) ?? [];
  const added = `-D__EMSCRIPTEN__ -idirafter "${headers}" -idirafter "${headers}/SDL2"`;
  return { ...entry, command: `c++ ${kept.join(' ')} ${added} -c "${entry.file}"` };
}

const native = read('native');
const known = new Set(native.map((entry) => entry.file));
const wasmOnly = read('wasm').filter((entry) => !known.has(entry.file));

mkdirSync('build/lint', { recursive: true });
writeFileSync('build/lint/compile_commands.json', JSON.stringify([...native, ...wasmOnly.map(forHost)]));
