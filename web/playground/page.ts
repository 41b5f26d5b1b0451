// The parts of shell.html, and the notices and dialogs shown over them.
import { h, icon, saveText } from '../common/dom';

export const byId = (id: string) => document.getElementById(id)!;
export const canvas = byId('canvas') as HTMLCanvasElement;

let noticeTimer = 0;

/** Shows a message until it is tapped, or long enough to read it. */
export function say(message: string): void {
  const notice = byId('notice');
  const clear = () => notice.replaceChildren();
  notice.textContent = message;
  notice.onclick = clear;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(clear, 3000 + 80 * message.length);
}

export function report(error: unknown): void {
  say((error as Error).message);
}

export function action(label: string, run: () => unknown, className: string | false = false): HTMLButtonElement {
  const button = h('button', { type: 'button', class: className }, label);
  button.onclick = run;
  return button;
}

export function iconAction(label: string, path: string, run: () => unknown): HTMLButtonElement {
  const drawing = icon(path);
  drawing.style.cssText = 'fill:none;stroke:currentColor;stroke-width:2;stroke-linecap:round';
  const button = h('button', { type: 'button', class: 'square', 'aria-label': label, title: label }, drawing);
  button.onclick = run;
  return button;
}

/** Opens a modal dialog, which removes itself when closed. */
export function showDialog(title: string, ...content: Node[]): HTMLDialogElement {
  const close = iconAction('Close', 'M6 6l12 12M18 6L6 18', () => dialog.close());
  const body = h('div', { tabindex: -1, autofocus: '' }, h('div', { class: 'row' }, h('h2', {}, title), close), ...content);
  body.style.outline = 'none';
  const dialog = h('dialog', { 'aria-label': title }, body);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Saves `text` under a name made from the scene's title. */
export function download(title: string, extension: string, type: string, text: string): void {
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join('-').slice(0, 60) ?? 'scene';
  saveText(`${name}.${extension}`, type, text);
}
