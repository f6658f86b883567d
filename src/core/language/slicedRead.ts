import type { Lines, TextModel, TextReader } from '../formats/text/textModel';

const CHUNK_CHARACTERS = 1 << 16;

/**
 * Feeds a text to a reader in chunks, and awaits `mayContinue` before each. The result is undefined once that
 * says no, and `lines` is not touched again, as it may have changed.
 */
export async function readSliced(
  reader: TextReader,
  lines: Lines,
  mayContinue: () => Promise<boolean>,
): Promise<TextModel | undefined> {
  let line = 0;
  while (await mayContinue()) {
    if (line >= lines.lineCount) return reader.finish();
    const parts = line === 0 ? [] : [''];
    for (let size = 0; line < lines.lineCount && size < CHUNK_CHARACTERS; line++) {
      const text = lines.lineAt(line);
      parts.push(text);
      size += text.length + 1;
    }
    reader.push(parts.join('\n'));
  }
  return undefined;
}
