// Makes the lesson from web/tutorial/: `$TeX$` and `$$TeX$$` become MathML, and each <engine-code> becomes
// the function that it names, as src/core has it now.
import { readFileSync, readdirSync } from 'node:fs';
import hljs from 'highlight.js/lib/core';
import cpp from 'highlight.js/lib/languages/cpp';
import subsetFont from 'subset-font';
import temml from 'temml';

const folder = 'web/tutorial';
hljs.registerLanguage('cpp', cpp);

/** @param {string} path */
const read = (path) => readFileSync(path, 'utf8');

/**
 * The definition of a function, with the comment above it. It relies on clang-format's layout.
 * @param {string} path
 * @param {string} name
 * @param {number} overload counting from 1
 */
export function definition(path, name, overload = 1) {
  const above = String.raw`(?:\1(?://|template ).*\n)*`;
  const signature = String.raw`\1[\w\[][^\n(=]* ${name}\([^;{]*\{`;
  const body = String.raw`(?:.*\}$|[^]*?\n\1\}$)`;
  const pattern = new RegExp(String.raw`^(?=( *)\S)${above}${signature}${body}`, 'gm');
  const match = [...read(path).matchAll(pattern)][overload - 1];
  if (!match) throw new Error(`The lesson quotes ${name}, but ${path} has no such function`);
  return match[0].replaceAll(new RegExp(`^${match[1]}`, 'gm'), '');
}

/**
 * @param {string} path
 * @param {string} code
 */
function listing(path, code) {
  // The page wraps lines to fit the reader's screen, so the source's own wrapping is undone.
  const lines = code
    .replace(/,\n {8,}/g, ', ')
    .replace(/^( *\/\/+ .*[^.:])\n *\/\/+ /gm, '$1 ')
    .split('\n')
    .map((line) => {
      const indent = ' '.repeat(Math.max(line.search(/\S/), 0));
      const { value } = hljs.highlight(line.trim(), { language: 'cpp' });
      return `<span><span>${indent}</span><span>${value}\n</span></span>`;
    });
  return `<figure class="listing"><figcaption>${path}</figcaption><pre><code>${lines.join('')}</code></pre></figure>`;
}

/**
 * @param {string} tex
 * @param {boolean} displayMode
 */
function math(tex, displayMode) {
  const markup = temml.renderToString(tex, { displayMode, throwOnError: true, wrap: 'none' });
  // Browsers need neither, and a strict content security policy would complain of the style.
  return markup.replace(/ (class|style)="[^"]*"/g, '');
}

/** @param {string} html */
function expand(html) {
  return html
    .replace(/\$\$([^$]+)\$\$/g, (_, tex) => math(tex, true))
    .replace(/\$([^$]+)\$([.,:]?)/g, (_, tex, stop) => `<span class="unbroken">${math(tex, false)}${stop}</span>`)
    .replace(/<engine-code ([^>]*)><\/engine-code>/g, (_, /** @type {string} */ text) => {
      const attributes = Object.fromEntries([...text.matchAll(/(\w+)="(.*?)"/g)].map((match) => match.slice(1)));
      const path = `src/core/${attributes.file}`;
      return listing(path, definition(path, attributes.function, attributes.overload));
    });
}

/** The text of dist/tutorial.html. */
export function tutorial() {
  const parts = readdirSync(`${folder}/parts`)
    .sort()
    .map((file) => ({ id: `part-${file.replace(/^\d+-|\.html$/g, '')}`, html: read(`${folder}/parts/${file}`) }));
  const links = parts.map(({ id, html }) => `<li><a href="#${id}">${html.match(/<h2>(.*)<\/h2>/)?.[1]}</a></li>`);
  const sections = parts.map(({ id, html }) => `<section class="part" id="${id}">\n${expand(html)}</section>`);
  return read(`${folder}/page.html`)
    .replace('<!-- contents -->', () => `<ol>${links.join('')}</ol>`)
    .replace('<!-- parts -->', () => sections.join('\n'));
}

/** Fonts cut down to what the lesson needs, by their names in dist/. */
export const tutorialFonts = {
  'tutorial-text.woff2': () => textFont('400Regular'),
  'tutorial-italic.woff2': () => textFont('400Regular_Italic'),
  'tutorial-bold.woff2': () => textFont('600SemiBold'),
  'tutorial-math.woff2': mathFont,
};

/** @type {(first: number, last: number) => string[]} */
const characters = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => String.fromCodePoint(first + i));

/** @type {(path: string, text: string) => Promise<Buffer>} */
const subset = (path, text) => subsetFont(readFileSync(`node_modules/${path}`), text, { targetFormat: 'woff2' });

/** @param {string} style */
function textFont(style) {
  const text = `${characters(0x20, 0x7e).join('')}’–−×÷·²₁₂′√π`;
  return subset(`@expo-google-fonts/inter/${style}/Inter_${style}.ttf`, text);
}

/** Roots and brackets stretch only in a font made for it, which not every phone has. */
function mathFont() {
  const signs = (tutorial().match(/<math[^]*?<\/math>/g) ?? []).join('').replace(/<.*?>/g, '');
  // Browsers draw a lone letter with its twin among Unicode's mathematical italics, Latin or Greek.
  const italics = [...characters(0x1d434, 0x1d467), 'ℎ', ...characters(0x1d6e2, 0x1d714)];
  const twins = italics.filter((twin) => signs.includes(twin.normalize('NFKC')));
  return subset('@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2', `${signs}${twins.join('')}√<>`);
}
