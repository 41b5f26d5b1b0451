// A sandbox that a figure owns and feeds. The other half is src/bindings/sandbox_figure.cpp.
import { type Label, roles } from '../common/labels.js';
import type { Core } from '../engine/core.js';
import { Report } from '../engine/reports.js';
import type { Impact, Vec2 } from '../engine/types.js';
import { readText, Sandbox } from '../sandbox/index.js';
import { type Overlay, overlayNames } from '../sandbox/types.js';
import type { Viewport } from './view.js';

// Each list is in the order of its C++ enum.
const actions = ['next', 'previous', 'left', 'right', 'up', 'down', 'shoot', 'cancel'] as const;
const phases = ['down', 'move', 'up'] as const;
const pointerKinds = ['mouse', 'touch', 'pen'];
const cursors = ['', 'grab', 'grabbing', 'crosshair', 'move'];
const eventTypes = ['grab', 'release', 'shot', 'change', 'collision'] as const;

export type Action = (typeof actions)[number];

export interface Options {
  palette: number[];
  show: Overlay[];
  tool: 'drag' | 'cue';
  speed: number;
  wireframe: boolean;
  locked: boolean;
  reducedMotion: boolean;
  charts: boolean;
}

/** What goes with the shapes that WebGL has just drawn. The size is in device pixels. */
export interface Picture {
  width: number;
  height: number;
  slowed: boolean;
  labels: Label[];
}

/** For a figure that is loaded but never put on the page, and so never taken off it. */
const forgotten = new FinalizationRegistry<() => void>((free) => free());

export class FigureSandbox extends Sandbox {
  options: Readonly<Options> = {
    palette: [],
    show: [],
    tool: 'drag',
    speed: 1,
    wireframe: false,
    locked: false,
    reducedMotion: false,
    charts: false,
  };
  /** None until the figure has had a size. */
  viewport?: Viewport;
  #waiting = false;

  constructor(core: Core, wake: () => void) {
    super(core, core.number('figure_create'), wake);
    forgotten.register(this, core.call.bind(core, 'figure_free', this.address), this);
  }

  dispose(): void {
    forgotten.unregister(this);
    this.read('figure_free');
    this.forget();
  }

  configure(changes: Partial<Options>): void {
    const { palette, show, tool, speed, ...flags } = (this.options = { ...this.options, ...changes });
    const overlays = show.reduce((bits, name) => bits | (1 << overlayNames.indexOf(name)), 0);
    const { wireframe, locked, reducedMotion, charts } = flags;
    this.change('figure_configure', palette, overlays, tool === 'cue', speed, wireframe, locked, reducedMotion, charts);
  }

  setViewport(viewport: Viewport): void {
    this.viewport = viewport;
    this.change('figure_viewport', viewport.width, viewport.height, viewport.pixelRatio);
  }

  // Playing

  /** Pauses until the reader takes or shoots a ball. Whoever plays, pauses or steps first has taken charge. */
  waitForTouch(): void {
    super.pause();
    this.#waiting = true;
  }

  override pause(): void {
    this.#waiting = false;
    super.pause();
  }

  togglePlay(): void {
    if (this.playing) this.pause();
    else this.play();
  }

  // Frames

  get needsFrame(): boolean {
    return this.read('figure_status')[0] > 0;
  }

  frame(seconds: number): void {
    this.read('figure_frame', seconds);
  }

  draw(): Picture {
    const report = new Report(this.read('figure_draw'));
    const byte = () => report.number().toString(16).padStart(2, '0');
    return {
      ...report.named('width', 'height'),
      slowed: report.number() > 0,
      labels: report.list(() => ({
        role: roles[report.number()],
        text: readText(report),
        ...report.named('x', 'y', 'size'),
        color: `#${byte()}${byte()}${byte()}${byte()}`,
      })),
    };
  }

  takeEvents(): { type: string; detail: Impact | { ball: number } | null }[] {
    const events = new Report(this.read('figure_events')).list((report) => {
      const type = eventTypes[report.number()];
      return { type, detail: type === 'collision' ? report.impact() : type === 'change' ? null : report.named('ball') };
    });
    if (this.#waiting && events.some(({ type }) => type === 'grab' || type === 'shot')) {
      this.#waiting = false;
      if (this.time === 0) this.play();
    }
    return events;
  }

  // Input

  /** Whether the sandbox took a pointer that went down. */
  pointer(phase: (typeof phases)[number], event: PointerEvent, { x, y }: Vec2): boolean {
    const kind = Math.max(pointerKinds.indexOf(event.pointerType), 0);
    const time = event.timeStamp / 1000;
    return this.change('figure_pointer', phases.indexOf(phase), event.pointerId, kind, event.button & 2, x, y, time);
  }

  cancelPointer(id: number): void {
    this.change('figure_cancel_pointer', id);
  }

  act(action: Action): boolean {
    return this.change('figure_act', actions.indexOf(action));
  }

  get cursor(): string {
    return cursors[this.read('figure_status')[1]];
  }

  /** The ball last touched, or picked by keyboard. */
  get picked(): number | null {
    return this.read('figure_status').at(2) ?? null;
  }

  /** The velocity that the cue would give, while it aims. */
  get aim(): Vec2 | undefined {
    return new Report(this.read('figure_aim')).list((report) => report.vector()).at(0);
  }
}
