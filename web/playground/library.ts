// Opening the user's own scenes: from a file, by drop, or from the autosaves.
import { h } from '../common/dom';
import type { Desk } from './desk';
import { deleteDraft, listDrafts, type Draft } from './drafts';
import { action, iconAction, report, showDialog } from './page';

export function acceptDrops(desk: Desk): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    document.querySelector('dialog')?.close();
    desk.openFile(file).catch(report);
  });
}

export async function showLibrary(desk: Desk): Promise<void> {
  const problem = h('p', { class: 'error', role: 'alert' });
  const complain = (error: Error) => (problem.textContent = error.message);
  const attempt = (open: () => unknown) => Promise.resolve().then(open).then(() => dialog.close(), complain);

  const picker = h('input', { type: 'file', accept: '.json,application/json,text/plain', hidden: '' });
  picker.onchange = () => {
    const file = picker.files![0];
    picker.value = '';
    return attempt(() => desk.openFile(file));
  };

  function row(draft: Draft): HTMLElement {
    const title = draft.title || 'Untitled';
    const open = action('', () => attempt(() => desk.openDraft(draft)), 'draft');
    const when = new Date(draft.saved).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
    open.append(h('strong', {}, title), h('small', {}, when));
    const confirm = action('Delete for good', () => deleteDraft(draft.id).then(() => line.remove(), complain));
    const remove = iconAction(`Delete ${title}`, 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13', () => {
      remove.replaceWith(confirm);
      confirm.focus();
    });
    const line = h('div', { class: 'row' }, open, remove);
    return line;
  }

  const drafts = await listDrafts();
  const dialog = showDialog(
    'Your scenes',
    action('Open a file', () => picker.click(), 'primary'),
    picker,
    problem,
    h('p', {}, 'Every scene that you change is kept here, in this browser.'),
    ...drafts.map(row),
  );
}
