// The two instruments that show their working: the overlap test and the impact inspector.
import { button, h, setText } from '../common/dom.js';
import type { Host, Panel } from '../common/panel.js';
import type { Page, Row } from '../sandbox/types.js';
import { noImpact } from './time.js';

function rowElement(host: Host, { key, name, formula, working, result, value }: Row): HTMLElement {
  const subscripted = formula.replace(/(?<=[a-z])[12]/g, (digit) => '₀₁₂'[Number(digit)]);
  const steps = [subscripted, working].filter(Boolean).flatMap((step) => [h('span', {}, step), ' = ']);
  return h(
    'div',
    { part: `row ${key}` },
    h('dt', {}, host.word(`row-${key}`, name)),
    h('dd', {}, ...steps, h('data', { part: 'value', value }, result)),
  );
}

/** The elements of one page of working. `show` rewrites them if the page has changed. */
function sheet(host: Host) {
  const title = h('b', { part: 'title' });
  const text = h('p', { part: 'text' });
  const rows = h('dl', { class: 'rows' });
  let shown = '';
  const show = (page?: Page) => {
    const content = JSON.stringify(page ?? null);
    if (content === shown) return;
    shown = content;
    setText(title, page ? host.word(`page-${page.key}`, page.title) : '');
    setText(text, page ? host.word(`page-${page.key}-text`, page.text) : '');
    rows.replaceChildren(...(page?.rows ?? []).map((row) => rowElement(host, row)));
  };
  return { title, text, rows, show };
}

export function overlap(host: Host): Panel {
  const { title, rows, show } = sheet(host);
  const element = h('div', { class: 'instrument overlap', part: 'panel overlap' }, title, rows);
  return {
    element,
    update() {
      const reading = host.sandbox.overlapReading();
      show(reading?.page);
      const before = element.dataset.verdict;
      if (!reading || reading.verdict === before) return;
      element.dataset.verdict = reading.verdict;
      if (before) host.announce(title.textContent);
    },
  };
}

export function inspector(host: Host): Panel {
  const { title, text, rows, show } = sheet(host);
  const place = h('span', { part: 'place' });
  const status = h('span', { role: 'status' });

  const inspect = () => setText(status, host.sandbox.inspect() ? '' : noImpact(host));
  /** Past the last page comes the next impact. */
  const turn = (by: number) => {
    const inspection = host.sandbox.inspection();
    if (inspection && inspection.page + by < inspection.pages.length) {
      host.sandbox.showInspectionPage(Math.max(inspection.page + by, 0));
    } else inspect();
  };
  const tool = (key: string, english: string, action: () => void, path?: string) =>
    button(key, host.word(key, english), action, path);
  const open = tool('inspect', 'Inspect the next impact', inspect);
  const previous = tool('inspect-previous', 'Previous page', () => turn(-1), 'M15 5l-7 7 7 7');
  const onward = tool('inspect-next', 'Next page', () => turn(1), 'M9 5l7 7-7 7');
  const close = tool('inspect-close', 'Close', () => host.sandbox.closeInspection(), 'M6 6l12 12M18 6 6 18');

  // The buttons come first, so that they stay under the finger whatever the length of the page.
  const heading = h('div', { class: 'heading' }, h('div', {}, place, title), previous, onward, close);
  const pages = h('div', { hidden: '' }, heading, text, rows);
  const closed = h('div', { class: 'heading' }, open, status);
  const element = h('div', { class: 'instrument inspector', part: 'panel inspector' }, closed, pages);

  return {
    element,
    update() {
      const inspection = host.sandbox.inspection();
      if (pages.hidden !== !inspection) {
        const focused = element.matches(':focus-within');
        pages.hidden = !inspection;
        closed.hidden = !pages.hidden;
        if (focused) (inspection ? onward : open).focus({ preventScroll: true });
      }
      if (host.sandbox.playing) setText(status, '');
      const before = title.textContent;
      show(inspection?.pages[inspection.page]);
      if (!inspection) return;
      const values = { page: inspection.page + 1, pages: inspection.pages.length };
      setText(place, host.word('inspect-place', '{page} of {pages}', values));
      previous.ariaDisabled = String(inspection.page === 0);
      if (title.textContent !== before) host.announce(`${title.textContent}. ${text.textContent}`);
    },
  };
}
