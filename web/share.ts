// Share links. The scene travels in the fragment, which browsers send to no server:
// `#scene=VERSION.DATA`, where version 1's data is the scene's JSON, deflated (zlib) and in base64url.
import { readAtMost } from './common/streams.js';

const version = 1;
/** Browsers take far more, but mail and chat programs cut long links. */
const maxCharacters = 32_000;
const maxUnpackedBytes = 4_000_000;
const tooLong = 'This scene is too large for a link. Save it as a file instead.';

/** The fragment, without its "#". */
async function encodeShare(sceneText: string): Promise<string> {
  const text = new Blob([sceneText]);
  if (text.size > maxUnpackedBytes) throw new Error(tooLong);
  const packed = await readAtMost(text.stream().pipeThrough(new CompressionStream('deflate')), (maxCharacters * 3) / 4);
  if (!packed) throw new Error(tooLong);
  const base64 = btoa(String.fromCharCode(...new Uint8Array(await packed.arrayBuffer())));
  return `scene=${version}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

export async function shareLink(sceneText: string, page: string | URL): Promise<string> {
  const url = new URL(page);
  url.hash = await encodeShare(sceneText);
  return url.href;
}

/** The scene's text from `location.hash`, or null if that holds no scene. */
export async function decodeShare(hash: string): Promise<string | null> {
  const value = new URLSearchParams(hash.replace(/^#/, '')).get('scene');
  if (value === null) return null;
  // What follows the data is punctuation, caught from the sentence that the link stood in.
  const [, written, data = ''] = /^(\d+)\.([\w-]*)/.exec(value) ?? [];
  if (Number(written) > version) throw new Error('This link was made by a newer version of Carom.');
  if (data.length > maxCharacters) throw new Error(`This link is over the limit of ${maxCharacters} characters.`);

  let bytes;
  try {
    const packed = Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
    bytes = await readAtMost(stream, maxUnpackedBytes);
  } catch (cause) {
    throw new Error('This link is damaged. Was part of it cut off?', { cause });
  }
  if (!bytes) throw new Error(`This link's scene is over the limit of ${maxUnpackedBytes / 1e6} MB.`);
  return bytes.text();
}
