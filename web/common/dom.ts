// Small helpers for building HTML. Text always goes in as text.

type Child = Node | string;

/** A new element. An attribute that is `false` is left out. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number | false> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** Leaves the page alone if the text is already there. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Up to four significant digits, with a true minus sign. */
export function format(value: number): string {
  return String(Number(value.toPrecision(4))).replace('-', '−');
}

/** A line drawing from SVG path data on a 24 by 24 grid. */
export function icon(path: string): SVGElement {
  const [svg, line] = ['svg', 'path'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  line.setAttribute('d', path);
  svg.append(line);
  return svg;
}

/** With `path`, it shows that icon and `label` becomes its name. `part` joins "button" in its `::part` names. */
export function button(part: string, label: string, action: () => void, path?: string): HTMLButtonElement {
  const naming = path ? { 'aria-label': label, title: label } : undefined;
  const element = h('button', { type: 'button', part: `button ${part}`, ...naming }, path ? icon(path) : label);
  element.addEventListener('click', action);
  return element;
}

/** Has the browser save `text` as a file. */
export function saveText(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h('a', { href, download: name }).click();
  // Safari reads the address only once the user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
