import type { LanguageSupport } from '../formats/text/language';
import type { Lines, ReadOptions } from '../formats/text/textModel';
import type { Clip } from '../model/clip';
import type { Steps } from '../model/slices';
import { chunksOf } from './slicedRead';

const WINDOW_CHARACTERS = 1 << 13;
/** A partial parse gives up on a text whose first frames lie further in. */
const MAX_CHUNKS = 64;
/** How far from the cursor, or from the window's end, the start of a frame is sought. */
const MAX_SOUGHT_LINES = 1000;

export interface PartialParse {
  /** A few frames, numbered as in the file. */
  readonly clip: Clip;
  /** Whether it begins with the cursor's frame, as opposed to the file's first. */
  readonly isAtCursor: boolean;
}

/** Reads just the header and the frames from a line on, for a pose to show while the whole text is read. */
export function* partialParseAt(
  language: LanguageSupport,
  options: ReadOptions,
  lines: Lines,
  line: number,
): Steps<PartialParse | undefined> {
  const head = language.createReader(options);
  let opening: Clip | undefined;
  let chunkCount = 0;
  for (const chunk of chunksOf(lines, WINDOW_CHARACTERS)) {
    head.push(chunk);
    opening = head.peek();
    yield;
    if (opening || ++chunkCount === MAX_CHUNKS) break;
  }
  if (!opening?.frameCount) return undefined;
  const [headerLineCount] = head.finish().sourceMap.frameLines(0);
  if (line < headerLineCount) return { clip: opening, isAtCursor: false };

  const { frameOpening } = language;
  const beginsFrame = (at: number): boolean => (frameOpening ?? /\d/).test(lines.lineAt(at));
  let first = line;
  while (first > headerLineCount && !beginsFrame(first))
    if (line - --first > MAX_SOUGHT_LINES) return undefined;
  let end = first;
  for (let size = 0; end < lines.lineCount && size < WINDOW_CHARACTERS; end++)
    size += lines.lineAt(end).length + 1;
  const limit = Math.min(lines.lineCount, end + MAX_SOUGHT_LINES);
  while (end < limit && !beginsFrame(end)) end++;

  const reader = language.createReader(options);
  for (let at = 0; at < headerLineCount; at++) reader.push(`${lines.lineAt(at)}\n`);
  for (let at = first; at < end; at++) reader.push(`${lines.lineAt(at)}\n`);
  const { clip } = reader.finish();
  yield;
  if (clip.frameCount === 0) return undefined;
  // Rows are numbered by their line here, so blank lines among them put the numbers off until the full read.
  const firstFrame = frameOpening ? clip.firstFrame : clip.firstFrame + first - headerLineCount;
  return { clip: { ...clip, firstFrame }, isAtCursor: true };
}
