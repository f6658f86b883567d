import { t } from '@vscode/l10n';
import type { C3dEdit } from '../../../src/core/formats/c3d/edits/c3dEdit';
import type { TypedEdit, WireClip } from '../../../src/protocol';
import { secondsAt } from '../../figure/clipFacts';
import { trackShare } from '../../shell/timelineMarks';
import { post } from '../../state/host';
import { mainClip, state } from '../../state/viewerState';
import { parseTypedNumber } from '../../ui/fields';
import { onChange } from '../../ui/signals';

/** `event` is an index into the trial's list, here and below. */
function moveToFrame(clip: WireClip, event: number, frameIndex: number): C3dEdit {
  return { kind: 'moveEvent', event, time: secondsAt(clip, frameIndex) };
}

export function deleteEvent({ revision }: WireClip, event: number): void {
  post({ type: 'edit', revision, edit: { kind: 'deleteEvents', events: [event] } });
}

export function moveEventToFrame(clip: WireClip, event: number, frameIndex: number): void {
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

/**
 * Lets an event's triangle be dragged along the timeline. The scrubber moves the playhead as in any drag, so the
 * scene shows the pose; the triangle follows the playhead, and the event moves there on release.
 */
export function listenToEventDrags(): void {
  window.addEventListener('pointerdown', ({ target: mark, button, shiftKey }) => {
    const clip = mainClip();
    if (!clip || button !== 0 || shiftKey) return;
    if (!(mark instanceof HTMLElement) || mark.dataset.event === undefined) return;
    const event = Number(mark.dataset.event);
    // The press has reached the scrubber first, which has paused on the event.
    const pressedIndex = state.frameIndex;
    const restingStyle = mark.style.cssText;

    const listening = new AbortController();
    const unwatch = onChange(
      () => [state.frameIndex, state.figures],
      () => {
        if (mainClip() !== clip) end();
        else mark.style.setProperty('--at', String(trackShare(state.frameIndex, clip)));
      },
    );
    const end = (): void => {
      listening.abort();
      unwatch();
      mark.style.cssText = restingStyle;
    };
    const drop = (): void => {
      end();
      const { frameIndex } = state;
      if (frameIndex !== pressedIndex) moveEventToFrame(clip, event, frameIndex);
    };
    const onKey = (press: KeyboardEvent): void => {
      if (press.key !== 'Escape') return;
      press.preventDefault();
      end();
    };
    const options = { signal: listening.signal, capture: true };
    window.addEventListener('pointerup', drop, options);
    window.addEventListener('pointercancel', end, options);
    window.addEventListener('keydown', onKey, options);
  });
}
