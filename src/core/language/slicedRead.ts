import type { LineEdit, Lines, ParsedText, TextReader } from '../formats/text/textModel';
import { runAtOnce, type Steps } from '../model/slices';
import type { TextEdit } from '../model/textEdit';

const LINES_PER_STEP = 2000;

/** As `linesOf`. It keeps offsets, because millions of small strings make the collector's pauses long. */
export function* indexLines(text: string): Steps<Lines> {
  const breaks = /\r\n?|\n/g;
  let starts = new Uint32Array(LINES_PER_STEP);
  let lineCount = 1;
  while (breaks.test(text)) {
    if (lineCount === starts.length) {
      const grown = new Uint32Array(2 * lineCount);
      grown.set(starts);
      starts = grown;
    }
    starts[lineCount++] = breaks.lastIndex;
    if (lineCount % LINES_PER_STEP === 0) yield;
  }
  return {
    lineCount,
    lineAt(line) {
      if (line === lineCount - 1) return text.slice(starts[line]);
      const next = starts[line + 1];
      return text.slice(starts[line], next - (text[next - 1] === '\n' && text[next - 2] === '\r' ? 2 : 1));
    },
  };
}

/** The one edit that covers all the changes. Each change's range refers to the text that those before it leave. */
export function foldChanges(changes: readonly TextEdit[]): LineEdit | undefined {
  let folded: LineEdit | undefined;
  for (const { range, text } of changes) {
    const edit = {
      firstLine: range.start.line,
      removed: range.end.line - range.start.line + 1,
      inserted: (text.match(/\r\n?|\n/g)?.length ?? 0) + 1,
    };
    folded = folded ? compose(folded, edit) : edit;
  }
  return folded;
}

function compose(earlier: LineEdit, later: LineEdit): LineEdit {
  const firstLine = Math.min(earlier.firstLine, later.firstLine);
  // Counted in the text between the two edits.
  const covered = Math.max(earlier.firstLine + earlier.inserted, later.firstLine + later.removed) - firstLine;
  return {
    firstLine,
    removed: covered - earlier.inserted + earlier.removed,
    inserted: covered - later.removed + later.inserted,
  };
}

const CHUNK_CHARACTERS = 1 << 15;
const SAMPLED_LINES = 1000;

/** The text in chunks that end with a whole line; each but the first begins with the line break before it. */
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

export function* readSteps<Model extends ParsedText>(reader: TextReader<Model>, lines: Lines): Steps<Model> {
  for (const chunk of chunksOf(lines)) yield reader.push(chunk);
  return reader.finish();
}

export function readAtOnce<Model extends ParsedText>(reader: TextReader<Model>, lines: Lines): Model {
  return runAtOnce(readSteps(reader, lines));
}
