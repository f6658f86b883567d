import { t } from '@vscode/l10n';
import { counted } from '../formats/text/phrases';
import {
  type JointRun,
  jointRunsOf,
  type Lines,
  type MotionPlace,
  type ParsedText,
} from '../formats/text/textModel';
import { type Clip, frameNumberOf } from '../model/clip';
import type { Fact } from '../model/clipBase';
import { tickCountOf } from '../model/frameClock';
import { namesOf } from '../model/positions';
import type { Steps } from '../model/slices';
import type { TextPosition, TextRange } from '../model/textRange';
import { channelNamesOf, rateText, secondsText, shownName } from '../model/wording';

/** Both ends are included. */
export type LineSpan = readonly [first: number, last: number];

/** The indices of the frames with text in the spans, each once and `limit` at most. Earlier spans come first. */
function framesIn({ clip, sourceMap }: ParsedText, spans: readonly LineSpan[], limit: number): number[] {
  const frames = new Set<number>();
  for (const [first, last] of spans) {
    const end = Math.min(sourceMap.frameIndexAt(last) + 1, clip.frameCount);
    for (
      let index = Math.max(0, sourceMap.frameIndexAt(first));
      index < end && frames.size < limit;
      index++
    ) {
      const [, lastLine] = sourceMap.frameLines(index);
      if (lastLine >= first && sourceMap.frameIndexAt(lastLine) === index) frames.add(index);
    }
  }
  return [...frames];
}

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
export function frameHints(model: ParsedText, lines: Lines, span: LineSpan, rate: Fact<number>): FrameHint[] {
  const { clip, sourceMap } = model;
  if (sourceMap.hasTimes) return [];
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
        label: NO_BREAK_SPACE + t`${secondsText(clip, frameIndex, rate)} s at ${rateText(rate)}`,
        side: 'after',
      },
    ];
  });
}

/** Frame · time · joint · channel, as plain text. In the header, the clip's length stands for the first two. */
export function placeStatus(clip: Clip, place: MotionPlace, rate: Fact<number>): string {
  const { frameIndex, jointIndex = -1, channelIndex = -1, signalIndex = -1 } = place;
  const inFrame = frameIndex !== undefined && frameIndex < clip.frameCount;
  const seconds = inFrame ? secondsText(clip, frameIndex, rate) : (tickCountOf(clip) / rate.value).toFixed(3);
  const names: (string | undefined)[] = [
    namesOf(clip)[jointIndex],
    clip.analog?.channels[signalIndex]?.name ?? channelNamesOf(clip, jointIndex)[channelIndex],
  ];
  return [
    inFrame ? t`Frame ${frameNumberOf(clip, frameIndex)}` : counted(clip.frameCount, 'frame'),
    `${seconds} s${rate.source === 'stated' ? '' : ` (${rateText(rate)})`}`,
    ...names.flatMap((name) => (name === undefined ? [] : shownName({ name }))),
  ].join(' · ');
}

/** A frame's values by joint, in text order, with what they were worked out from. */
export interface SplitFrame {
  /** The clip's joints or points. A fresh read makes them anew, and an edit of frames keeps them. */
  readonly owners: object;
  readonly firstLine: number;
  readonly texts: readonly string[];
  readonly runs: readonly JointRun[];
}

/** By frame index, the visible frames first. */
export type SplitFrames = ReadonlyMap<number, SplitFrame>;

/** Lines beyond each end of the view that are marked too, so that a short scroll shows no bare rows. */
const MARGIN_LINES = 12;
const MAX_FRAMES = 300;
/** Splitting stops after the frame that passes this: 200 rows of 600 columns. */
const MAX_VALUES = 120_000;
const MAX_TINTS = 10_000;

/** Splits the frames in and just around the view. Those of `earlier` whose text is the same are reused. */
export function* splitVisibleFrames(
  model: ParsedText,
  lines: Lines,
  visible: readonly LineSpan[],
  earlier?: SplitFrames,
): Steps<SplitFrames> {
  const frames = new Map<number, SplitFrame>();
  if (visible.length === 0) return frames;
  const top = visible[0][0];
  const bottom = visible[visible.length - 1][1];
  const spans: LineSpan[] = [...visible, [bottom, bottom + MARGIN_LINES], [top - MARGIN_LINES, top]];
  const { clip } = model;
  const [owners, columnCount] =
    clip.kind === 'skeleton'
      ? [clip.skeleton, clip.skeleton.columnCount]
      : [clip.points, 3 * clip.points.length];
  const width = Math.max(columnCount, clip.analog?.channels.length ?? 0);
  const limit = Math.min(MAX_FRAMES, Math.ceil(MAX_VALUES / width));
  for (const frameIndex of framesIn(model, spans, limit)) {
    const [firstLine, lastLine] = model.sourceMap.frameLines(frameIndex);
    const texts = Array.from({ length: lastLine - firstLine + 1 }, (_, i) => lines.lineAt(firstLine + i));
    const known = earlier?.get(frameIndex);
    const isSame =
      known?.owners === owners &&
      known.firstLine === firstLine &&
      known.texts.length === texts.length &&
      known.texts.every((text, i) => text === texts[i]);
    frames.set(
      frameIndex,
      isSame
        ? known
        : { owners, firstLine, texts, runs: jointRunsOf(model.sourceMap.valuesOf(lines, frameIndex)) },
    );
    if (!isSame) yield;
  }
  return frames;
}

/** Whether marks made from one are right for the other. */
export function isSameSplit(a: SplitFrames, b: SplitFrames): boolean {
  return a.size === b.size && [...a].every(([frameIndex, frame]) => b.get(frameIndex) === frame);
}

/** Every second joint that has values. Past the cap the rows lose their right ends, all alike. */
export function tintRanges(frames: SplitFrames): TextRange[] {
  const runsPerFrame = 2 * Math.floor(MAX_TINTS / frames.size);
  return [...frames.values()].flatMap(({ runs }) =>
    runs.filter((_, index) => index % 2 === 1 && index < runsPerFrame).map(rangeOfRun),
  );
}

/** In each frame, the values of a place's joint, and the value of its channel. */
export function highlightRanges(
  frames: SplitFrames,
  { jointIndex, channelIndex }: MotionPlace,
): { joint: TextRange[]; channel: TextRange[] } {
  const runs = [...frames.values()].flatMap(({ runs }) =>
    runs.filter((run) => run.jointIndex === jointIndex),
  );
  const values = runs.flatMap(({ values }) => values.filter((value) => value.channelIndex === channelIndex));
  return { joint: runs.map(rangeOfRun), channel: values.map(({ range }) => range) };
}

function rangeOfRun({ values }: JointRun): TextRange {
  return { start: values[0].range.start, end: values[values.length - 1].range.end };
}
