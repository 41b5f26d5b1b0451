// carom.standalone.js: defines <carom-figure> from a classic script that has the wasm inside.
import packed from '#wasm/carom.wasm';
import { instantiate } from '../engine/instantiate.js';
import { define } from './element.js';
import { Site } from './site.js';

async function unpack(): Promise<ArrayBuffer> {
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

const script = (document.currentScript as HTMLScriptElement | null)?.src || location.href;
define(new Site(script, () => unpack().then(instantiate)));
