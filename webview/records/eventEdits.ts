import type { WireClip } from '../../src/protocol';
import { focusOf, mainClip } from '../state/viewerState';
import type { Viewer } from '../viewer';

export function isC3d(clip: WireClip | undefined): boolean {
  return clip?.format === 'c3d';
}

/** The host asks for the label and the context. */
export function addEvent({ store, post }: Viewer): void {
  const clip = mainClip(store.state);
  if (clip) post({ type: 'prompt', revision: clip.revision, kind: 'addEvents', focus: focusOf(store.state) });
}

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
