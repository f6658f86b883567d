import { t } from '@vscode/l10n';
import { chosenFrames } from '../../../model/chosen';
import type { FrameSpan } from '../../../model/frames';
import type { MarkerTrial } from '../../../model/markerTrial';
import { rotationFrameBytes } from '../c3dFile';
import { readBaseline } from '../plates';
import { assemble } from './bytes/assemble';
import { Draft } from './bytes/draft';
import { setFrameNumbers } from './bytes/statedLayout';
import { type Edited, type EditOf, type EditSource, refuseEdit } from './c3dEdit';

const ZERO = 'FORCE_PLATFORM:ZERO';

/** Left alone, ZERO would name frames in which a plate may be loaded. */
function followBaseline(draft: Draft, { start, end }: FrameSpan, hasPlates: boolean): void {
  const parameter = draft.find(ZERO);
  const { firstIndex = 0, frameCount = 0 } = readBaseline(draft.before) ?? {};
  const last = firstIndex + frameCount;
  if (!parameter || frameCount === 0 || (start === 0 && last <= end)) return;
  const kept = Math.min(last, end) - Math.max(firstIndex, start);
  draft.overwrite(
    parameter,
    kept > 0 ? [Math.max(0, firstIndex - start) + 1, Math.min(last, end) - start] : [0, 0],
  );
  if (!hasPlates || kept === frameCount) return;
  draft.notes.push(
    kept > 0
      ? t`The force plates' baseline keeps ${kept} of its ${frameCount} frames.`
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
