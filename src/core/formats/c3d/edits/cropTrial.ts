import { t } from '@vscode/l10n';
import { chosenFrames } from '../../../model/chosen';
import type { FrameSpan } from '../../../model/frames';
import type { MarkerTrial } from '../../../model/markerTrial';
import { assemble, rotationFrameBytes, setFrameNumbers } from './bytes/assemble';
import { Draft } from './bytes/draft';
import { type Edited, type EditOf, type EditSource, refuseEdit } from './c3dEdit';

const ZERO = 'FORCE_PLATFORM:ZERO';

/** ZERO counts stored frames from 1. Left alone, it would name frames in which a plate may be loaded. */
function followBaseline(draft: Draft, { start, end }: FrameSpan, hasPlates: boolean): void {
  const parameter = draft.find(ZERO);
  const [first = 0, last = 0] = draft.before.numbers(ZERO, 'unsigned').map(Math.round);
  const firstIndex = Math.max(0, first - 1);
  if (!parameter || last <= firstIndex || (start === 0 && last <= end)) return;
  const kept = Math.min(last, end) - Math.max(firstIndex, start);
  draft.overwrite(parameter, kept > 0 ? [Math.max(1, first - start), Math.min(last, end) - start] : [0, 0]);
  if (!hasPlates || kept === last - firstIndex) return;
  draft.notes.push(
    kept > 0
      ? t`The force plates' baseline keeps ${kept} of its ${last - firstIndex} frames.`
      : t`The force plates' baseline frames were cropped away, so ${ZERO} now names none.`,
  );
}

function noteOutsideEvents(draft: Draft, trial: MarkerTrial, { start, end }: FrameSpan): void {
  const count = trial.events.filter(({ frame }) => {
    const frameIndex = Math.round(frame) - trial.firstFrame;
    return frameIndex < start || frameIndex >= end;
  }).length;
  if (count === 1) draft.notes.push(t`1 event lies outside the remaining frames, and was kept.`);
  if (count > 1) draft.notes.push(t`${count} events lie outside the remaining frames, and were kept.`);
}

/** Frames keep their numbers, so event times stay as they are. */
export function cropTrial({ file, trial }: EditSource, { frames: range }: EditOf<'crop'>): Edited {
  const { bytes, layout } = file;
  const { start, end } = range;
  if (start === 0 && end === layout.frameCount) return { bytes };
  chosenFrames(trial, range);
  const { rotations } = layout;
  if (rotations && end > rotations.frameCount)
    refuseEdit(t`Cannot crop to ${start}:${end}: the file's rotations end at ${rotations.frameCount}.`);

  const draft = new Draft(file);
  const firstFrame = layout.firstFrame + start;
  const frameCount = end - start;
  setFrameNumbers(draft, firstFrame, frameCount);
  followBaseline(draft, range, trial.forcePlates.length > 0);
  noteOutsideEvents(draft, trial, range);
  const cut = (offset: number, frameBytes: number): Uint8Array =>
    bytes.subarray(offset + start * frameBytes, offset + end * frameBytes);
  return assemble(draft, {
    firstFrame,
    frameCount,
    frames: cut(layout.dataOffset, layout.frameBytes),
    rotations: rotations && cut(rotations.dataOffset, rotationFrameBytes(rotations)),
  });
}
