// The scene in hand: where it came from, how the address names it, and when it is saved.
import { setText } from '../common/dom';
import { fileText } from '../common/streams';
import type { Core } from '../engine/core';
import type { Scene } from '../engine/types';
import type { Sandbox } from '../sandbox';
import { scenes } from '../scenes';
import { decodeShare } from '../share';
import { allSaved, listDrafts, saveDraft, type Draft } from './drafts';
import { byId, report, say } from './page';

// Not randomUUID, which a page served over plain HTTP on a home network lacks.
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join('-');

/** Makes a square scene as tall or as wide as the screen has room for, with its balls still in the middle. */
function stretched(scene: Scene): Scene {
  const side = scene.bounds!.width!;
  const stretch = (ratio: number) => Math.round(side * (ratio > 1 ? Math.min(ratio, 1.6) : 1));
  // Less what the heading and the sidebar or sheet take, roughly, in CSS pixels.
  const width = stretch((innerWidth - 370) / (innerHeight - 150));
  const height = stretch((innerHeight - 260) / innerWidth);
  const balls = scene.balls!.map((ball) => ({ ...ball, x: ball.x + (width - side) / 2, y: ball.y + (height - side) / 2 }));
  return { ...scene, bounds: { width, height }, balls };
}

export class Desk {
  readonly #core: Core;
  readonly #sandbox: Sandbox;
  /** Every scene gets a draft of its own at its first edit, so opening one never overwrites another. */
  #draftId: string | undefined;
  #startTime = 0;

  constructor(core: Core, sandbox: Sandbox) {
    this.#core = core;
    this.#sandbox = sandbox;
    addEventListener('hashchange', () => void this.#followAddress().catch(report));
    addEventListener('beforeunload', (event) => allSaved() || event.preventDefault());
  }

  /** Opens what the address names, or else the latest draft, or else the welcome. */
  async start(): Promise<void> {
    const attempt = (open: Promise<boolean>) => open.catch((error) => (report(error), false));
    if ((await attempt(this.#followAddress())) || (await attempt(this.#resume()))) return;
    this.load(stretched(scenes.welcome), 'welcome');
    this.#run();
  }

  /** Throws for a bad scene, and then keeps the one in hand. */
  load(scene: object | string, builtInName = ''): void {
    this.#sandbox.load(scene);
    this.#draftId = undefined;
    this.#startTime = 0;
    this.#core.call('playground_present', builtInName);
    this.#showCaption();
  }

  /** Starts the scene, unless the user is building or has asked for less motion. */
  #run(): void {
    const still = matchMedia('(prefers-reduced-motion: reduce)').matches || this.#core.number('playground_building');
    this.#sandbox[still ? 'pause' : 'play']();
  }

  openBuiltIn(name: string): void {
    if (!Object.hasOwn(scenes, name)) throw new Error(`There is no built-in scene named “${name}”.`);
    this.load(name === 'welcome' ? stretched(scenes.welcome) : scenes[name], name);
    this.#setAddress(`?scene=${name}`);
    this.#run();
  }

  openNew(): void {
    const tall = innerHeight > innerWidth;
    this.load({ title: 'My scene', bounds: { width: tall ? 10 : 14, height: 9 } });
    this.#setAddress('');
    this.#run();
  }

  openDraft(draft: Draft): void {
    if (draft.version > 1) throw new Error('This scene was saved by a newer version of Carom.');
    this.load(draft.scene);
    this.#draftId = draft.id;
    this.#setAddress('');
    this.#run();
  }

  async openFile(file: File): Promise<void> {
    try {
      this.#core.call('scene_check_size', Math.min(file.size, 2 ** 31 - 1));
      this.load(await fileText(file));
    } catch (cause) {
      throw new Error(`Could not open ${file.name}: ${(cause as Error).message}`, { cause });
    }
    this.save();
    this.#run();
  }

  /** An edit made after playing moves the start to that moment. The earlier start keeps its draft. */
  save(startTime = 0): void {
    if (startTime !== this.#startTime) this.#draftId = undefined;
    this.#startTime = startTime;
    this.#draftId ??= newId();
    this.#setAddress('');
    this.#showCaption();
    const { title } = this.#sandbox.world;
    saveDraft({ version: 1, id: this.#draftId, title, saved: Date.now(), scene: this.#sandbox.sceneText(true) }).catch(
      () => say('This browser would not store your scene. To keep it, use Share and save a file.'),
    );
  }

  async #followAddress(): Promise<boolean> {
    const linked = await decodeShare(location.hash);
    const name = new URLSearchParams(location.search).get('scene');
    if (linked !== null) {
      this.load(linked);
      this.#run();
    } else if (name !== null && !location.hash) {
      this.openBuiltIn(name);
    } else {
      return false;
    }
    return true;
  }

  /** A tab that is reloaded goes back to its own draft, whatever other tabs have saved since. */
  async #resume(): Promise<boolean> {
    const drafts = await listDrafts();
    const own = drafts.find(({ id }) => id === (history.state as { draft?: string } | null)?.draft);
    if (drafts.length === 0) return false;
    // The tab that saved the latest may still be open, so edits here go to a copy.
    this.openDraft(own ?? { ...drafts[0], id: newId() });
    return true;
  }

  #setAddress(query: string): void {
    history.replaceState({ draft: this.#draftId }, '', location.pathname + query);
  }

  #showCaption(): void {
    const { title, description } = this.#sandbox.world;
    setText(byId('title'), title || 'Untitled');
    setText(byId('description'), description);
    document.title = title ? `${title} · Carom` : 'Carom';
  }
}
