// The HTML inside a figure.
import { h, setText } from '../common/dom.js';
import type { Host, Panel, Plugin } from '../common/panel.js';
import { instrumentControls, instrumentReadouts, instrumentStyles } from '../instruments/index.js';
import { overlayNames } from '../sandbox/types.js';
import { basicControls } from './controls.js';
import { keyHelp } from './keys.js';
import type { FigureSandbox } from './sandbox.js';
import styles from './styles.css';
import { Theme } from './theme.js';

type Plugins = Record<string, Plugin<FigureSandbox>>;

/** Made once, and allowed by a content security policy that forbids <style>. */
let sheet: CSSStyleSheet | undefined;

export class Shell {
  readonly labels = h('div', { class: 'labels', 'aria-hidden': 'true' });
  readonly picture = h('div', {
    class: 'picture',
    part: 'picture',
    role: 'application',
    tabindex: 0,
    'aria-describedby': 'description keys',
  });
  readonly stage = h('div', { class: 'stage' }, this.picture);
  readonly description = h('p', { id: 'description', class: 'unseen' });
  readonly announcer = h('p', { class: 'unseen', 'aria-live': 'polite' });
  readonly message = h('p', { class: 'message', part: 'message', role: 'alert' });
  readonly slowed = h('p', { class: 'slowed', part: 'slowed', hidden: '' });
  readonly caption = h('slot', { class: 'caption', part: 'caption' });
  readonly theme: Theme;
  /** Whether any panel reads the sandbox's series. */
  charts = false;

  readonly #keys = h('p', { id: 'keys', class: 'keys', part: 'keys', 'aria-hidden': 'true' });
  readonly #places = {
    buttons: h('div', { class: 'group buttons', part: 'buttons' }),
    sliders: h('div', { class: 'group sliders', part: 'sliders' }),
    panels: h('div', { class: 'group panels', part: 'panels' }),
  };
  readonly #bar = h('div', { class: 'bar', part: 'controls' }, ...Object.values(this.#places));
  #panels: Panel[] = [];

  constructor(element: HTMLElement, canvas: HTMLCanvasElement, themeChanged: () => void) {
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(styles + instrumentStyles);
    }
    const root = element.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    this.picture.append(canvas, this.labels, this.#keys);
    this.stage.append(this.slowed, this.message);
    const frame = h('div', { class: 'frame', part: 'frame' });
    frame.append(this.stage, this.description, this.announcer, this.#bar, this.caption);
    root.append(frame);
    this.theme = new Theme(root, frame, themeChanged);
    // A failed load leaves the old scene running under its message.
    canvas.addEventListener('pointerdown', () => this.#bar.inert || setText(this.message, ''));
    this.enabled = false;
  }

  /** The controls hold their place, but do nothing, until there is a scene. */
  set enabled(enabled: boolean) {
    this.#bar.inert = !enabled;
  }

  /** Makes the panels that the two attributes name. */
  furnish(controls: string[], show: string[], host: Host<FigureSandbox>): void {
    const plugins = [
      ...choose('controls', controls, { ...basicControls, ...instrumentControls }),
      ...choose('show', show, instrumentReadouts, overlayNames),
    ];
    this.charts = plugins.some((plugin) => plugin.charts);
    for (const place of Object.values(this.#places)) place.replaceChildren();
    this.#panels = plugins.map((plugin) => {
      const panel = plugin.create(host);
      this.#places[plugin.place].append(panel.element);
      return panel;
    });
    this.picture.ariaRoleDescription = host.word('figure', 'interactive figure');
    setText(this.#keys, host.word('keys', keyHelp));
    setText(this.slowed, host.word('slowed', 'Slowed down to suit this device'));
  }

  update(): void {
    for (const panel of this.#panels) panel.update?.();
  }
}

/** The named plugins, each once. A name that is neither one of them nor among `others` gets a warning. */
function choose(attribute: string, names: string[], plugins: Plugins, others: readonly string[] = []) {
  const known = new Set([...Object.keys(plugins), ...others]);
  for (const name of names) {
    if (!known.has(name))
      console.warn(`carom-figure: ${attribute} has no "${name}". It takes: ${[...known].join(' ')}`);
  }
  return new Set(names.filter((name) => Object.hasOwn(plugins, name)).map((name) => plugins[name]));
}
