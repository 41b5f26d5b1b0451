// embed.html: one figure that fills its frame, set up by the address.
import { h } from '../common/dom.js';
import { decodeShare } from '../share.js';
import { CaromFigure } from './element.js';
import './standalone.js';

const figure = h('carom-figure');
figure.style.cssText = 'position: fixed; inset: 0; overflow: auto; --carom-max-height: none';

// Anyone can write the address, so it may set these and nothing else.
const allowed = [...CaromFigure.observedAttributes, 'theme', 'lang'];
for (const [name, value] of new URLSearchParams(location.search)) {
  if (allowed.includes(name)) figure.setAttribute(name, value);
}

function openFragment(): void {
  if (location.hash.startsWith('#scene=')) void figure.load(decodeShare(location.hash) as Promise<string>);
}

document.body.append(h('main', {}, figure));
openFragment();
addEventListener('hashchange', openFragment);
