import { PNG } from 'pngjs';

/**
 * What a page shows now: `at({ x, y })` is the `[r, g, b]` at a point in the viewport's CSS pixels, and
 * `device(x, y)` the same in device pixels, of which there are `ratio` to a CSS pixel.
 */
export async function picture(page) {
  return decodePicture(await page.screenshot(), page.viewportSize().width);
}

/** The same from the bytes of a PNG that is `cssWidth` CSS pixels wide. */
export function decodePicture(png, cssWidth) {
  const { width, height, data } = PNG.sync.read(png);
  const ratio = width / cssWidth;
  const device = (x, y) => {
    if (!(x >= 0 && x < width && y >= 0 && y < height)) throw new Error(`(${x}, ${y}) is off the picture`);
    const start = 4 * (Math.floor(y) * width + Math.floor(x));
    return [...data.subarray(start, start + 3)];
  };
  return { width, height, ratio, device, at: ({ x, y }) => device(x * ratio, y * ratio) };
}

/** The largest difference in any channel, from 0 to 255. */
export function colorDistance(a, b) {
  return Math.max(...a.map((channel, i) => Math.abs(channel - b[i])));
}
