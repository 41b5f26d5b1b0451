// The Share dialog: a link, an embed snippet, a scene file, or a page that works offline.
import { h } from '../common/dom';
import type { Sandbox } from '../sandbox';
import { shareLink } from '../share';
import { action, download, showDialog } from './page';

export function linkTo(sceneText: string, page = location.pathname): Promise<string> {
  return shareLink(sceneText, new URL(page, location.href));
}

async function embedSnippet(sceneText: string, title: string): Promise<string> {
  const src = await linkTo(sceneText, 'embed.html?autoplay');
  const frame = { src, title: title || 'Carom', width: 640, height: 420, style: 'max-width:100%;border:0' };
  return h('iframe', { ...frame, loading: 'lazy' }).outerHTML;
}

async function offlinePage(sceneText: string, title: string, description: string): Promise<string> {
  const response = await fetch('carom.standalone.js');
  if (!response.ok) throw new Error(`Could not fetch carom.standalone.js: the server answered ${response.status}.`);
  // In JSON a "<" can stand only inside a string, where its escape means the same and cannot end the script.
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
${h('title', {}, title || 'Carom').outerHTML}
<style>body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; font-family: system-ui, sans-serif }</style>
${h('h1', {}, title).outerHTML}
${h('p', {}, description).outerHTML}
<carom-figure autoplay controls="play step reset speed tool" style="--carom-aspect: 4/3">
<script type="application/json">${sceneText.replaceAll('<', '\\u003c')}</script>
</carom-figure>
<script>${await response.text()}</script>
</html>
`;
}

export function showSharing(sandbox: Sandbox): void {
  const { title, description } = sandbox.world;
  const now = sandbox.sceneText();
  const start = sandbox.sceneText(true);
  const fromNow = h('input', { type: 'checkbox' });
  const sceneText = () => (fromNow.checked ? now : start);

  const status = h('p', { role: 'status' });
  const tell = (message: string, className = '') => Object.assign(status, { textContent: message, className });
  const complain = (error: Error) => tell(error.message, 'error');

  function copier(name: string, label: string, className: string | false) {
    const field = h('input', { type: 'text', readonly: '', 'aria-label': name });
    field.onfocus = () => field.select();
    // A frame, or a page on plain HTTP, may not have the clipboard.
    const copy = async () => navigator.clipboard.writeText(field.value);
    const selectInstead = () => (field.focus(), tell(`${name} selected: copy it from the box.`));
    const button = action(label, () => copy().then(() => tell(`${name} copied.`), selectInstead), className);
    button.style.width = '8.5em';
    return { field, row: h('div', { class: 'row', hidden: '' }, field, button) };
  }
  const link = copier('Link', 'Copy link', 'primary');
  const embed = copier('Embed snippet', 'Copy embed', false);

  const saveFile = action('Save scene file', () => download(title, 'json', 'application/json', sceneText()));
  const savePage = action('Save offline page', () =>
    offlinePage(sceneText(), title, description).then((html) => download(title, 'html', 'text/html', html), complain),
  );

  async function refresh(): Promise<void> {
    fromNow.disabled = true;
    let fits = true;
    try {
      link.field.value = await linkTo(sceneText());
      embed.field.value = await embedSnippet(sceneText(), title);
      tell('The link holds the whole scene. Nothing is uploaded.');
    } catch (error) {
      fits = false;
      complain(error as Error);
    }
    link.row.hidden = embed.row.hidden = !fits;
    saveFile.className = fits ? '' : 'primary';
    fromNow.disabled = false;
  }
  fromNow.onchange = refresh;
  void refresh();

  showDialog(
    'Share',
    link.row,
    embed.row,
    status,
    h('div', { class: 'pairs' }, saveFile, savePage),
    h('label', { class: 'row', hidden: now === start && '' }, h('span', {}, 'Begin at this moment, not at the start'), fromNow),
  );
}
