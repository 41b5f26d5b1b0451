// The built-in scenes by name, in the gallery's order.
import type { Scene } from '../engine/types.js';
import bigGas from './big-gas.json';
import brownian from './brownian.json';
import chainPush from './chain-push.json';
import classic from './classic.json';
import cradle from './cradle.json';
import galton from './galton.json';
import gasMixing from './gas-mixing.json';
import hourglass from './hourglass.json';
import largeAndSmall from './large-and-small.json';
import pi from './pi.json';
import pit from './pit.json';
import poolBreak from './pool-break.json';
import twoBalls from './two-balls.json';
import welcome from './welcome.json';

// TypeScript widens what it reads from JSON: a pair to a list, and "wrap" to any string.
export const scenes = {
  welcome,
  'two-balls': twoBalls,
  'large-and-small': largeAndSmall,
  classic,
  'chain-push': chainPush,
  cradle,
  'pool-break': poolBreak,
  pi,
  galton,
  'gas-mixing': gasMixing,
  brownian,
  hourglass,
  pit,
  'big-gas': bigGas,
} as unknown as Record<string, Scene>;
