// Carries a figure's CSS colours to its canvas.
import { h } from '../common/dom.js';

/** The variables of styles.css, in the order of `Palette` in options.hpp, from `field` on. */
const variables =
  'field border grid wall ink accent contact velocity momentum normal tangent ball-1 ball-2 ball-3 ball-4 ball-5 ball-6'.split(
    ' ',
  );

export class Theme {
  readonly #host: HTMLElement;
  readonly #frame: HTMLElement;
  readonly #colors = h('i', { class: 'probe' });

  /**
   * No event tells of a changed CSS variable, but one tells of a finished transition. So one probe wears the
   * whole palette as shadows, and another, outside the frame, wears the page's colour scheme.
   */
  constructor(root: ShadowRoot, frame: HTMLElement, changed: () => void) {
    this.#host = root.host as HTMLElement;
    this.#frame = frame;
    // Mixing a colour with itself makes the browser convert it to sRGB.
    const shadows = variables.map((name) => `0 0 color-mix(in srgb,var(--${name}),var(--${name}))`);
    this.#colors.style.boxShadow = shadows.join();
    frame.append(this.#colors);
    root.append(h('i', { class: 'probe' }));
    root.addEventListener('transitionend', () => {
      this.followPage();
      changed();
    });
  }

  /** Takes the page's colour scheme if it states one, and otherwise the reader's. */
  followPage(): void {
    const stated =
      getComputedStyle(this.#host).colorScheme !== 'normal' || document.querySelector('meta[name=color-scheme]');
    this.#frame.style.colorScheme = stated ? '' : 'light dark';
  }

  /** Red, green, blue and alpha, from 0 to 1, for each colour. Empty if a variable holds no colour. */
  palette(): number[] {
    const colors = getComputedStyle(this.#colors).boxShadow.matchAll(/srgb (\S+) (\S+) ([^ )]+)(?: \/ ([^)]+))?/g);
    return [...colors].flatMap(([, red, green, blue, alpha = 1]) => [red, green, blue, alpha].map(Number));
  }
}
