// What a figure tells its page.
import type { Impact } from '../engine/types.js';

export interface FigureEvents {
  load: CustomEvent<null>;
  error: CustomEvent<{ message: string }>;
  change: CustomEvent<null>;
  frame: CustomEvent<null>;
  grab: CustomEvent<{ ball: number }>;
  release: CustomEvent<{ ball: number }>;
  shot: CustomEvent<{ ball: number }>;
  collision: CustomEvent<Impact>;
}

export type AddListener = (<Type extends keyof FigureEvents>(
  type: Type,
  listener: (event: FigureEvents[Type]) => void,
  options?: boolean | AddEventListenerOptions,
) => void) &
  HTMLElement['addEventListener'];
