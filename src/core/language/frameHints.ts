import { t } from '@vscode/l10n';
import type { Lines, TextModel } from '../formats/text/textModel';
import { frameNumberOf, type Fact } from '../model/clip';
import type { TextPosition } from '../model/textRange';
import { framesIn, type LineSpan } from './visibleFrames';
import { rateText, secondsText } from './wording';

export interface FrameHint {
  readonly position: TextPosition;
  readonly label: string;
  /** The side of the frame's text that it stands on. */
  readonly side: 'before' | 'after';
}

/** VS Code displays no more. */
const MAX_HINTS = 1500;
const NO_BREAK_SPACE = '\u00a0';

/** A row gets its frame number, padded so that rows stay aligned. A frame that writes its number gets its time. */
export function frameHints(model: TextModel, lines: Lines, span: LineSpan, rate: Fact<number>): FrameHint[] {
  const { clip, sourceMap } = model;
  const first = sourceMap.rangeOf(lines, { frameIndex: 0 });
  const writesNumbers = first && sourceMap.locate(lines, first.start).token?.kind === 'frame';
  const width = String(frameNumberOf(clip, clip.frameCount - 1)).length;
  return framesIn(model, [span], MAX_HINTS).flatMap((frameIndex): FrameHint[] => {
    const [line] = sourceMap.frameLines(frameIndex);
    if (line < span[0]) return [];
    if (!writesNumbers) {
      const number = String(frameNumberOf(clip, frameIndex)).padStart(width, NO_BREAK_SPACE);
      // The editor's own padding is a hair space, after which `86` and `-1.28` read as one number.
      return [{ position: { line, character: 0 }, label: number + NO_BREAK_SPACE, side: 'before' }];
    }
    const position = { line, character: lines.lineAt(line).length };
    return [
      {
        position,
        label: NO_BREAK_SPACE + t`${secondsText(frameIndex, rate)} s at ${rateText(rate)}`,
        side: 'after',
      },
    ];
  });
}
