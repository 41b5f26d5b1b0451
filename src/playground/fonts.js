// Cuts Inter and the Lucide icons down to what the panel shows, and writes them as a C++ header.
// Usage: node fonts.js HEADER
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import subsetFont from 'subset-font';

const require = createRequire(import.meta.url);

const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i));
const letters = `${ascii}·×²’−`;
const icons = `blend chart-column chevron-left chevron-right chevrons-right circle-dot circle-plus copy
  crosshair download ellipsis eraser file-plus folder-open gamepad-2 grip hand hourglass keyboard microscope
  mouse-pointer-2 pause pi play plus redo-2 rotate-ccw scale scan slash sparkles step-back step-forward
  trash-2 triangle undo-2 waypoints wind`.split(/\s+/);

/** @type {Record<string, number>} */
const codePoints = require('lucide-static/font/codepoints.json');

/** @type {(name: string, file: string, text: string) => Promise<string>} */
async function fontArray(name, file, text) {
  const bytes = await subsetFont(await readFile(require.resolve(file)), text, {
    targetFormat: 'sfnt',
    // Dear ImGui neither hints nor shapes text.
    noHinting: true,
    keepFeatures: [],
    dropTables: ['GPOS', 'GSUB', 'GDEF', 'STAT'],
  });
  return `inline unsigned char ${name}[] = {${bytes.join(',')}};`;
}

/** @type {(name: string) => string} */
const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

const inter = '@expo-google-fonts/inter';
const iconText = String.fromCodePoint(...icons.map((name) => codePoints[name]));
await writeFile(
  process.argv[2],
  `#pragma once
namespace carom::playground::ttf {
${await fontArray('regular', `${inter}/400Regular/Inter_400Regular.ttf`, letters)}
${await fontArray('strong', `${inter}/600SemiBold/Inter_600SemiBold.ttf`, letters)}
${await fontArray('icons', 'lucide-static/font/lucide.ttf', iconText)}
}
namespace carom::playground {
enum class Icon : unsigned short {
  none = 0,
${icons.map((name) => `  ${camelCase(name)} = ${codePoints[name]},`).join('\n')}
};
}
`,
);
