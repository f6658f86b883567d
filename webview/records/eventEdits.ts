import { t } from '@vscode/l10n';
import type { C3dEdit } from '../../src/core/formats/c3d/edits/c3dEdit';
import type { TypedEdit, WireClip } from '../../src/protocol';
import { secondsAt } from '../figure/clipFacts';
import type { Viewer } from '../viewer';
import { parseTypedNumber } from './typedNumber';

/** `event` is an index into the trial's list, here and below. */
function moveToFrame(clip: WireClip, event: number, frameIndex: number): C3dEdit {
  return { kind: 'moveEvent', event, time: secondsAt(clip, frameIndex) };
}

export function deleteEvent({ post }: Viewer, { revision }: WireClip, event: number): void {
  post({ type: 'edit', revision, edit: { kind: 'deleteEvents', events: [event] } });
}

export function moveEventToFrame({ post }: Viewer, clip: WireClip, event: number, frameIndex: number): void {
  post({ type: 'edit', revision: clip.revision, edit: moveToFrame(clip, event, frameIndex) });
}

export function readTypedFrame(clip: WireClip, event: number, typed: string): TypedEdit {
  const { firstFrame, frameCount } = clip;
  const lastFrame = firstFrame + frameCount - 1;
  const frame = parseTypedNumber(typed) ?? NaN;
  return Number.isInteger(frame) && frame >= firstFrame && frame <= lastFrame
    ? { edit: moveToFrame(clip, event, frame - firstFrame) }
    : { complaint: t`"${typed}" is not a frame from ${firstFrame} to ${lastFrame}.` };
}

/** A time is within the trial if its nearest frame is, so the ends can be typed as they are shown. */
export function readTypedTime(clip: WireClip, event: number, typed: string): TypedEdit {
  const time = parseTypedNumber(typed);
  if (time === undefined) return { complaint: t`"${typed}" is not a time in seconds.` };
  const lastIndex = clip.frameCount - 1;
  if (time >= secondsAt(clip, -0.5) && time < secondsAt(clip, lastIndex + 0.5))
    return { edit: { kind: 'moveEvent', event, time } };
  const [first, last] = [0, lastIndex].map((frameIndex) => secondsAt(clip, frameIndex).toFixed(3));
  return { complaint: t`${time} s is outside the trial, which runs from ${first} s to ${last} s.` };
}
