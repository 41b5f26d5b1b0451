/** All of a stream's bytes, or null as soon as it passes `limit`. */
export async function readAtMost(stream: ReadableStream<Uint8Array<ArrayBuffer>>, limit: number): Promise<Blob | null> {
  const reader = stream.getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > limit) {
      await reader.cancel();
      return null;
    }
    chunks.push(next.value);
  }
  return new Blob(chunks);
}

/** A file's text. Unlike `file.text()`, a FileReader also reads UTF-16, which Windows tools may write. */
export async function fileText(file: Blob): Promise<string> {
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file);
  });
  if (reader.error) throw reader.error;
  const text = reader.result as string;
  if (text.includes('\ufffd')) throw new Error('the file is not UTF-8 text');
  return text;
}
