// <carom-figure>: its attributes, its members, and the loading of its scene.
import { setText } from '../common/dom.js';
import type { Host } from '../common/panel.js';
import type { Vec2 } from '../engine/types.js';
import type { World } from '../engine/world.js';
import { overlayNames, type Sliders } from '../sandbox/types.js';
import { shareLink } from '../share.js';
import * as attributes from './attributes.js';
import type { AddListener } from './events.js';
import type { Painter } from './painter.js';
import { Player } from './player.js';
import type { FigureSandbox } from './sandbox.js';
import { Shell } from './shell.js';
import type { Site } from './site.js';
import { aspectRatio, inlineText, namesScene, readScene, type Source } from './sources.js';
import { View } from './view.js';

const texts = ['scene', 'src', 'alt', 'controls', 'show'] as const;
const flags = ['autoplay', 'locked', 'wireframe'] as const;
const sliders = ['restitution', 'gravity', 'drag'] as const;

const reducedMotion = () => matchMedia('(prefers-reduced-motion)');

/** So that the module can be imported where there is no DOM. */
const Base = globalThis.HTMLElement ?? Object;

let site: Site;

/** Does nothing where there is no DOM, or if the page has loaded the script already. */
export function define(from: Site): void {
  site = from;
  if (globalThis.customElements && !customElements.get('carom-figure'))
    customElements.define('carom-figure', CaromFigure);
}

export class CaromFigure extends Base {
  static readonly observedAttributes = [...texts, ...flags, ...sliders, 'speed', 'tool', 'words', 'paused'];

  // These mirror the attributes of the same names.
  declare scene: string | null;
  declare src: string | null;
  declare alt: string | null;
  declare controls: string | null;
  declare show: string | null;
  declare autoplay: boolean;
  declare locked: boolean;
  declare wireframe: boolean;

  static {
    attributes.mirror(this.prototype, texts, flags);
  }

  declare addEventListener: AddListener;

  readonly #view = new View();
  readonly #shell = new Shell(this, this.#view.canvas, () => this.#configure());
  readonly #host: Host<FigureSandbox>;
  #word = attributes.reword();
  #player?: Player;
  #onPage?: AbortController;
  /** The latest load. Any earlier one gives way to it. */
  #loading?: Promise<void>;
  /** What `load` was last given, until the attributes name another scene. */
  #given?: Source;
  #inline?: string;
  #sceneSliders?: Sliders;
  /** Set by `play` and `pause` before there is a sandbox to tell. */
  #wantsPlay?: boolean;

  constructor() {
    super();
    const sandbox = () => this.sandbox;
    this.#host = {
      get sandbox() {
        return sandbox();
      },
      word: (...key) => this.#word(...key),
      announce: (text) => setText(this.#shell.announcer, text),
    };
    new MutationObserver(() => this.#readChildren()).observe(this, {
      childList: true,
      characterData: true,
      subtree: true,
    });
  }

  /** Settles when the scene last asked for is showing, or has failed. Reading it starts the figure. */
  get ready(): Promise<void> {
    this.#readChildren();
    return this.#loading ?? this.#start();
  }

  /** Undefined until `ready`. It stays the same object from scene to scene, and edits to it are drawn. */
  get world(): World | undefined {
    return this.#player?.sandbox.world;
  }

  /** The timeline and the instruments' numbers. */
  get sandbox(): FigureSandbox {
    if (!this.#player) throw new Error('This figure has no scene yet: await its `ready` first.');
    return this.#player.sandbox;
  }

  get playing(): boolean {
    return this.#player?.sandbox.playing ?? false;
  }

  /** Takes an object, JSON text, or a promise of either. If it is refused, the scene that was running goes on. */
  load(scene: Source | Promise<Source>): Promise<void> {
    this.#readChildren();
    return this.#start(scene ?? Promise.reject(new TypeError('load needs a scene')));
  }

  play(): void {
    this.#wantsPlay = true;
    this.#player?.sandbox.play();
  }

  pause(): void {
    this.#wantsPlay = false;
    this.#player?.sandbox.pause();
  }

  /** Pauses, and moves on by 1/60 s. */
  step(): void {
    this.sandbox.step();
  }

  stepBack(): void {
    this.sandbox.stepBack();
  }

  /** Pauses just after the next impact. False if none comes soon. */
  nextCollision(): boolean {
    return this.sandbox.nextCollision();
  }

  /** Pauses at an earlier moment, in seconds. */
  seek(time: number): void {
    this.sandbox.seek(time);
  }

  reset(): void {
    this.sandbox.reset();
  }

  /** From metres in the world to CSS pixels in the viewport. */
  toClient(x: number, y: number): Vec2 {
    this.#measure();
    return this.#view.toClient(this.sandbox.toScreen(x, y));
  }

  /** A link that opens the scene, as it is now, in the playground. */
  async shareLink(): Promise<string> {
    if (!this.#player) await this.ready;
    const page = this.getAttribute('playground') ?? new URL('index.html', site.script).href;
    return shareLink(this.sandbox.sceneText(), new URL(page, document.baseURI));
  }

  connectedCallback(): void {
    if (this.#onPage) return;
    const { signal } = (this.#onPage = new AbortController());
    attributes.adoptEarlyProperties(this, [...texts, ...flags]);
    this.#readChildren();
    this.#furnish();
    this.#shell.theme.followPage();
    this.#configure();
    this.#player?.listen();
    const start = () => void this.ready;
    this.#view.watch(start, () => this.#measure(), signal);
    addEventListener('beforeprint', start, { signal });
    reducedMotion().addEventListener('change', () => this.#calmDown(), { signal });
  }

  disconnectedCallback(): void {
    // A figure that is only being moved is back by then, and keeps its state.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#onPage?.abort();
      this.#player?.dispose();
      this.#onPage = this.#player = this.#loading = undefined;
      this.#shell.enabled = false;
      setText(this.#shell.message, '');
      this.#view.canvas.width = 0;
    });
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (name === 'scene' || name === 'src') return this.#sourceChanged();
    if (this.#player) setText(this.#shell.message, '');
    if (this.#onPage && (name === 'controls' || name === 'show' || name === 'words')) this.#furnish();
    if (!this.#player) return this.#name();
    if (name === 'autoplay' && this.#startsPlaying()) this.sandbox.play();
    if (name === 'paused' && now !== null) this.sandbox.pause();
    this.#apply(name);
    this.#configure();
  }

  #readChildren(): void {
    const isCaption = (node: Node) => !['SCRIPT', '#comment'].includes(node.nodeName) && node.textContent?.trim();
    this.#shell.caption.classList.toggle('captioned', [...this.childNodes].some(isCaption));
    const inline = inlineText(this);
    if (inline !== this.#inline) {
      this.#inline = inline;
      this.#sourceChanged();
    }
  }

  #sourceChanged(): void {
    this.#given = undefined;
    if (this.#onPage) this.#reserveSpace();
    if (this.#loading) void this.#start();
  }

  #reserveSpace(): void {
    this.#shell.stage.style.setProperty('--scene-aspect', String(aspectRatio(this)));
  }

  #start(given: Source | Promise<Source> | undefined = this.#given): Promise<void> {
    if (this.#loading) setText(this.#shell.message, '');
    this.#shell.stage.classList.toggle('loading', !this.#player);
    const finish = (action: () => void) => {
      if (this.#loading !== loading) return this.#loading;
      this.#shell.stage.classList.remove('loading');
      return action();
    };
    const loading: Promise<void> = Promise.all([site.painter(), given ?? readScene(this)])
      .then(([painter, scene]) => finish(() => this.#open(painter, scene, given !== undefined)))
      .catch((error: unknown) =>
        finish(() => {
          this.#fail(error);
          throw error;
        }),
      );
    // The figure shows the message, so an author need not catch it.
    loading.catch(() => {});
    return (this.#loading = loading);
  }

  #open(painter: Painter, scene: Source, given: boolean): void {
    const first = !this.#player;
    const player = this.#player ?? this.#createPlayer(painter);
    try {
      player.sandbox.load(scene);
    } catch (error) {
      if (first) player.dispose();
      throw error;
    }
    this.#player = player;
    this.#given = given ? scene : undefined;
    this.#sceneSliders = player.sandbox.sliders();
    if (first) {
      if (this.#wantsPlay ?? this.#startsPlaying()) player.sandbox.play();
      else if (this.#wantsPlay === false || this.hasAttribute('paused')) player.sandbox.pause();
      else player.sandbox.waitForTouch();
      this.#shell.enabled = true;
      if (this.#onPage) player.listen();
    }
    for (const name of first ? [...sliders, 'speed', 'tool'] : sliders) {
      if (this.hasAttribute(name)) this.#apply(name);
    }
    this.#configure();
    this.#measure();
    player.draw();
    this.#emit('load');
  }

  #createPlayer(painter: Painter): Player {
    return new Player(painter, {
      view: this.#view,
      shell: this.#shell,
      host: this.#host,
      emit: (type, detail) => this.#emit(type, detail),
      fail: (error) => this.#fail(error),
    });
  }

  #startsPlaying(): boolean {
    const bare = !namesScene(this) && !this.#given && !this.hasAttribute('paused');
    return (this.autoplay || bare) && !reducedMotion().matches;
  }

  #calmDown(): void {
    if (reducedMotion().matches) this.#player?.sandbox.pause();
    this.#configure();
  }

  #furnish(): void {
    this.#attempt(() => (this.#word = attributes.wording(this)));
    this.#shell.furnish(attributes.names(this, 'controls'), attributes.names(this, 'show'), this.#host);
    this.#reserveSpace();
  }

  /** For the attributes whose values a reader can also change: each is applied only when the author sets it. */
  #apply(name: string): void {
    this.#attempt(() => {
      if (name === 'speed') this.sandbox.configure({ speed: attributes.speed(this) });
      if (name === 'tool') this.sandbox.configure({ tool: attributes.tool(this) });
      const slider = sliders.find((candidate) => candidate === name);
      if (slider && this.#sceneSliders)
        this.sandbox.setSlider(slider, attributes.number(this, name) ?? this.#sceneSliders[slider]);
    });
  }

  #name(): void {
    this.#shell.picture.ariaLabel =
      this.alt || this.#player?.sandbox.world.title || this.#word('name', 'Colliding balls');
  }

  #configure(): void {
    this.#name();
    const show = attributes.names(this, 'show');
    this.#player?.sandbox.configure({
      show: overlayNames.filter((name) => show.includes(name)),
      palette: this.#shell.theme.palette(),
      wireframe: this.wireframe,
      locked: this.locked,
      reducedMotion: reducedMotion().matches,
      charts: this.#shell.charts,
    });
  }

  #measure(): void {
    const viewport = this.#player && this.#view.viewport();
    if (viewport) this.sandbox.setViewport(viewport);
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    setText(this.#shell.message, this.#word('error', '{message}', { message }));
    this.#emit('error', { message });
  }

  #emit(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'carom-figure': CaromFigure;
  }
}
