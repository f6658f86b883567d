import { t } from '@vscode/l10n';
import { frameNumberOf } from '../../../model/clip';
import { groupBy } from '../../../model/groupBy';
import type { TextEdit } from '../../../model/textEdit';
import type { Finding } from '../../text/findings';
import { doubtAboutGap, valuesBetween } from '../../text/fixes/estimate';
import { type Fix, type FixContext, type Fixers, INVENTS_VALUES, lengthyFix } from '../../text/fixes/fix';
import { VALUE_FIXERS } from '../../text/fixes/valueFixes';
import { counted } from '../../text/phrases';
import { deleteLines, indentOf, insertAbove, replaceSpan } from '../../text/spanEdits';
import { trimmedWord } from '../../text/words';
import { frameBonesOf, writeBoneLine } from './amcBoneFixes';

/** Where a file's gaps hold more values than this, filling them is not offered. */
const MAX_FILLED_VALUES = 500_000;
const FRAMES_PER_STEP = 200;

/** NaN past either end. */
function numberAt({ model: { clip } }: FixContext, frameIndex: number): number {
  return frameIndex >= 0 && frameIndex < clip.frameCount ? frameNumberOf(clip, frameIndex) : NaN;
}

function renumberAll(context: FixContext): Fix {
  return context.once('renumber', () => {
    const { model, lines } = context;
    const { frameCount, firstFrame } = model.clip;
    const title = t`Renumber the frames from ${firstFrame} to ${firstFrame + frameCount - 1}`;
    const doubt = 'the numbers may record the true timing or order';
    return lengthyFix({ method: 'renumber', title, doubt }, frameCount, function* () {
      const unnumbered = new Set(context.findingsOf('missing-frame-number').map(({ line }) => line));
      const edits: TextEdit[] = [];
      for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
        if (frameIndex % FRAMES_PER_STEP === 0) yield;
        const number = firstFrame + frameIndex;
        const range =
          numberAt(context, frameIndex) !== number && model.sourceMap.rangeOf(lines, { frameIndex });
        if (range && !unnumbered.has(range.start.line)) edits.push({ range, text: `${number}` });
      }
      return edits;
    });
  });
}

/** One wrong number between two that agree. */
function correctSlip(finding: Finding, context: FixContext): Fix[] {
  const frameIndex = context.frameIndexOf(finding);
  const number = numberAt(context, frameIndex - 1) + 1;
  if (numberAt(context, frameIndex + 1) !== number + 1 || numberAt(context, frameIndex) === number) return [];
  const edits = [replaceSpan(finding.line, finding, `${number}`)];
  return [
    {
      method: 'correctNumber',
      title: t`Change the number to ${number}`,
      titleForAll: t`Correct all single wrong numbers`,
      edits,
      doubt: doubtAboutSlip(context, frameIndex),
    },
  ];
}

function doubtAboutSlip(context: FixContext, frameIndex: number): string | undefined {
  if (repeatsPrevious(context, frameIndex)) return 'the frame is a copy that stands in for a missing one';
  const { frameCount, frameNumbers = [] } = context.model.clip;
  const uses = context.once('number uses', () => groupBy(Array.from(frameNumbers), (number) => number));
  const written = numberAt(context, frameIndex);
  const isWithin = numberAt(context, 0) < written && written < numberAt(context, frameCount - 1);
  return isWithin && uses.get(written)?.length === 1
    ? 'no other frame has its number, so the frame itself may be misplaced'
    : undefined;
}

function frameText({ model, lines }: FixContext, frameIndex: number): string[] {
  const [first, last] = model.sourceMap.frameLines(frameIndex);
  return Array.from({ length: last - first + 1 }, (_, i) => lines.lineAt(first + i));
}

function repeatsPrevious(context: FixContext, frameIndex: number): boolean {
  return frameText(context, frameIndex).join('\n') === frameText(context, frameIndex - 1).join('\n');
}

function removeRepeat(finding: Finding, context: FixContext): Fix {
  const frameIndex = context.frameIndexOf(finding);
  const isCopy = repeatsPrevious(context, frameIndex);
  // A writer that never counts up gives a held pose the same text, and those frames are time.
  const isAlone = ![-2, 1].some(
    (step) => numberAt(context, frameIndex + step) === numberAt(context, frameIndex),
  );
  return {
    method: 'removeFrame',
    title: t`Remove the repeated frame`,
    titleForAll: t`Remove all repeated frames`,
    edits: [deleteLines(context.lines, ...context.model.sourceMap.frameLines(frameIndex))],
    doubt: isCopy && isAlone ? undefined : 'the frame may be motion of its own',
  };
}

function swapFrames(finding: Finding, context: FixContext): Fix[] {
  const frameIndex = context.frameIndexOf(finding);
  const expected = numberAt(context, frameIndex - 1) + 1;
  if (numberAt(context, frameIndex) !== expected + 1 || numberAt(context, frameIndex + 1) !== expected)
    return [];
  const edits = [
    insertAbove(finding.line, frameText(context, frameIndex + 1)),
    deleteLines(context.lines, ...context.model.sourceMap.frameLines(frameIndex + 1)),
  ];
  const title = t`Move frame ${expected} above frame ${expected + 1}`;
  const doubt = 'either the frames or just their numbers are swapped';
  return [{ method: 'swapFrames', title, titleForAll: t`Put all swapped frames in order`, edits, doubt }];
}

function fillFrames(finding: Finding, context: FixContext): Fix[] {
  const { skeleton, held } = context.model.clip;
  const gapBefore = (index: number): number => numberAt(context, index) - numberAt(context, index - 1) - 1;
  const total = context.once('missing frames', () =>
    context.findingsOf('missing-frames').reduce((sum, gap) => sum + gapBefore(context.frameIndexOf(gap)), 0),
  );
  const to = context.frameIndexOf(finding);
  const count = gapBefore(to);
  if (count < 1 || total * Math.max(1, skeleton.columnCount) > MAX_FILLED_VALUES) return [];
  const { bones } = frameBonesOf(context, to);
  const indent = indentOf(context.lines, finding.line);
  let doubt = doubtAboutGap(context, count, total);
  if (held?.subarray((to - 1) * skeleton.columnCount, (to + 1) * skeleton.columnCount).includes(1))
    doubt ??= 'a frame beside the gap lacks values';
  if (context.has('frame-out-of-order', 'repeated-frame')) doubt ??= 'other frames are out of order';
  const title = t`Fill ${counted(count, 'missing frame')} by interpolation`;
  const description = {
    method: 'interpolate',
    title,
    titleForAll: t`Fill all missing frames by interpolation`,
    doubt,
    risk: INVENTS_VALUES,
  };
  const fix = lengthyFix(description, count * (1 + bones.length), function* () {
    const texts: string[] = [];
    for (let i = 1; i <= count; i++) {
      texts.push(`${indent}${numberAt(context, to - 1) + i}`);
      for (const bone of bones)
        texts.push(
          writeBoneLine(
            context,
            bone,
            valuesBetween(context, bone.jointIndex, [to - 1, to], i / (count + 1)),
          ),
        );
      yield;
    }
    return [insertAbove(finding.line, texts)];
  });
  return [fix];
}

function garbledFrames(context: FixContext): ReadonlySet<number> {
  return context.once('garbled frames', () => {
    const garbled = context.findingsOf('not-a-number').filter((finding) => opensLine(finding, context));
    return new Set(garbled.map((finding) => context.frameIndexOf(finding)));
  });
}

function opensLine({ line, start }: Finding, { lines }: FixContext): boolean {
  return trimmedWord(lines.lineAt(line)).start === start;
}

/** The reader has given the frame the number after its neighbour's. */
function supplyNumber(finding: Finding, context: FixContext, isGarbled: boolean): Fix[] {
  const frameIndex = context.frameIndexOf(finding);
  const number = numberAt(context, frameIndex);
  const next = numberAt(context, frameIndex + 1);
  const edit = isGarbled
    ? replaceSpan(finding.line, finding, `${number}`)
    : insertAbove(finding.line, [`${number}`]);
  const fits = Number.isNaN(next) || next === number + 1;
  let doubt = fits && number >= 0 ? undefined : 'the frames around it do not agree on its number';
  if ([-1, 1].some((step) => garbledFrames(context).has(frameIndex + step)))
    doubt = 'the frames may be labelled with times, which numbers would lose';
  return [
    {
      method: 'supplyNumber',
      title: t`Number this frame ${number}`,
      titleForAll: t`Number all such frames`,
      edits: [edit],
      doubt,
    },
  ];
}

export const AMC_FRAME_FIXERS: Fixers = {
  'missing-frames': (finding, context) => [...fillFrames(finding, context), renumberAll(context)],
  'frame-out-of-order': (finding, context) => [
    ...correctSlip(finding, context),
    ...swapFrames(finding, context),
    renumberAll(context),
  ],
  'repeated-frame'(finding, context) {
    const removal = removeRepeat(finding, context);
    const others = removal.doubt ? [renumberAll(context), removal] : [removal, renumberAll(context)];
    return [...correctSlip(finding, context), ...others];
  },
  'missing-frame-number': (finding, context) => supplyNumber(finding, context, false),
  'not-a-number': (finding, context) =>
    opensLine(finding, context)
      ? supplyNumber(finding, context, true)
      : VALUE_FIXERS['not-a-number'](finding, context),
};
