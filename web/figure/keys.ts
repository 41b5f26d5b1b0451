// The keys of a figure whose picture has the focus. Tab always moves on.
import type { Host } from '../common/panel.js';
import { describeAction } from './description.js';
import type { Action, FigureSandbox } from './sandbox.js';

export const keyHelp =
  'N, P: next, previous ball · Arrows: move · Enter: aim, then shoot · Esc: cancel · Space: play, pause';

const actions: Partial<Record<string, Action>> = {
  n: 'next',
  p: 'previous',
  arrowleft: 'left',
  arrowright: 'right',
  arrowup: 'up',
  arrowdown: 'down',
  enter: 'shoot',
  escape: 'cancel',
};

/** A keyboard with another alphabet has no N or P, so there the key's place counts. */
const keyOf = ({ key, code }: KeyboardEvent) => (/^[^ -~]$/.test(key) ? code.replace('Key', '') : key).toLowerCase();

export function listenToKeys(target: HTMLElement, host: Host<FigureSandbox>, signal: AbortSignal): void {
  const { sandbox } = host;

  function press(key: string): boolean {
    if (key === ' ') {
      sandbox.togglePlay();
      host.announce(sandbox.playing ? host.word('playing', 'Playing') : host.word('paused', 'Paused'));
      return true;
    }
    const action = actions[key];
    // A second try goes round from the last ball to the first.
    const cycles = action === 'next' || action === 'previous';
    if (!action || !(sandbox.act(action) || (cycles && sandbox.act(action)))) return false;
    host.announce(describeAction(host));
    return true;
  }

  target.addEventListener(
    'keydown',
    (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !press(keyOf(event))) return;
      event.preventDefault();
      // Slide decks and documentation sites give these keys meanings of their own.
      event.stopPropagation();
    },
    { signal },
  );

  // Arriving by keyboard shows at once which ball the keys will move.
  const showPick = () => target.matches(':focus-visible') && !sandbox.act('next') && sandbox.act('next');
  target.addEventListener('focus', () => sandbox.picked === null && showPick(), { signal });
  // Leaving drops the aim, and then the ball.
  target.addEventListener('blur', () => sandbox.act('cancel') && sandbox.act('cancel'), { signal });
  if (target.matches(':focus')) showPick();
}
