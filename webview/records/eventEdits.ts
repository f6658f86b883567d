import type { WireClip } from '../../src/protocol';
import type { Viewer } from '../viewer';

/** `event` is an index into the trial's list, here and below. */
export function deleteEvent({ post }: Viewer, { revision }: WireClip, event: number): void {
  post({ type: 'edit', revision, edit: { kind: 'deleteEvents', events: [event] } });
}

export function moveEventToTime({ post }: Viewer, { revision }: WireClip, event: number, time: number): void {
  post({ type: 'edit', revision, edit: { kind: 'moveEvent', event, time } });
}

export function moveEventToFrame(viewer: Viewer, clip: WireClip, event: number, frameIndex: number): void {
  void viewer.answers.ask('eventRate', null).then((rate) => {
    if (rate) moveEventToTime(viewer, clip, event, (frameIndex + clip.firstFrame - 1) / rate);
  });
}
