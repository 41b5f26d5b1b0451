// Markdown output.

/**
 * Three significant digits.
 * @type {(number: number) => string}
 */
export const short = (number) => Number(number).toLocaleString('en', { maximumSignificantDigits: 3 });

/** @type {(number: number) => string} */
export const count = (number) => number.toLocaleString('en');

/** @type {(fraction: number) => string} */
export const percent = (fraction) => `${(100 * fraction).toFixed(1)}%`;

/** @type {(title: string, headings: string[], rows: string[][]) => void} */
export function printTable(title, headings, rows) {
  const widths = headings.map((heading, i) =>
    Math.max(heading.length, ...rows.map((row) => row[i]?.length ?? 0)),
  );
  /** @type {(cells: string[], filler?: string) => string} */
  const line = (cells, filler) =>
    `| ${widths.map((width, i) => (cells[i] ?? '').padEnd(width, filler)).join(' | ')} |`;
  console.log(
    [`\n### ${title}\n`, line(headings), line([], '-'), ...rows.map((row) => line(row))].join('\n'),
  );
}
