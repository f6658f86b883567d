import type { Lines, TextModel, TextReader } from '../formats/text/textModel';
import { type MayContinue, runAtOnce, runSliced, type Steps } from '../model/slices';

const CHUNK_CHARACTERS = 1 << 15;
const SAMPLED_LINES = 1000;

/** The text in pieces that end with a whole line; each but the first begins with the line break before it. */
export function* chunksOf(lines: Lines, characters = CHUNK_CHARACTERS): Generator<string, void, undefined> {
  for (let line = 0; line < lines.lineCount;) {
    const parts = line === 0 ? [] : [''];
    for (let size = 0; line < lines.lineCount && size < characters; line++) {
      const text = lines.lineAt(line);
      parts.push(text);
      size += text.length + 1;
    }
    yield parts.join('\n');
  }
}

/** A text's length, from a sample of its lines if they are many. It errs upwards, as it sizes storage. */
export function roughLengthOf(lines: Lines): number {
  const { lineCount } = lines;
  const count = Math.min(lineCount, SAMPLED_LINES);
  let sum = 0;
  for (let index = 0; index < count; index++) {
    // Steps of the golden ratio fall in with no frame's period.
    const line = count === lineCount ? index : Math.floor(((index * 0.618_033_988_75) % 1) * lineCount);
    sum += lines.lineAt(line).length + 1;
  }
  return count === lineCount ? sum : Math.ceil((1.08 * sum * lineCount) / count);
}

export function* readSteps(reader: TextReader, lines: Lines): Steps<TextModel> {
  for (const chunk of chunksOf(lines)) yield reader.push(chunk);
  return reader.finish();
}

/** Undefined once `mayContinue` says no, and `lines` is not touched again, as it may have changed. */
export function readSliced(
  reader: TextReader,
  lines: Lines,
  mayContinue: MayContinue,
): Promise<TextModel | undefined> {
  return runSliced(readSteps(reader, lines), mayContinue);
}

export function readAtOnce(reader: TextReader, lines: Lines): TextModel {
  return runAtOnce(readSteps(reader, lines));
}
