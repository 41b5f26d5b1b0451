// carom.js: defines <carom-figure>. Where there is no DOM it does nothing.
import { loadCore } from './engine/load.js';
import { define } from './figure/element.js';
import { Site } from './figure/site.js';

export { CaromFigure } from './figure/element.js';
export type { FigureEvents } from './figure/events.js';

define(new Site(import.meta.url, loadCore));
