import { mainClip } from '../state/viewerState';
import { trackShare } from '../timeline/eventMarks';
import type { Viewer } from '../viewer';
import { moveEventToFrame } from './eventEdits';

/**
 * Lets an event's triangle be dragged along the timeline. The scrubber moves the playhead as in any drag, so the
 * scene shows the pose; the triangle follows the playhead, and the event moves there on release.
 */
export function listenToEventDrags(viewer: Viewer): void {
  const { store } = viewer;
  window.addEventListener('pointerdown', ({ target: mark, button, shiftKey }) => {
    const clip = mainClip(store.state);
    if (!clip || button !== 0 || shiftKey) return;
    if (!(mark instanceof HTMLElement) || mark.dataset.event === undefined) return;
    const event = Number(mark.dataset.event);
    // The press has reached the scrubber first, which has paused on the event.
    const pressedIndex = store.state.frameIndex;
    const restingStyle = mark.style.cssText;

    const listening = new AbortController();
    const unwatch = store.watch(['frameIndex', 'figures'], () => {
      if (mainClip(store.state) !== clip) end();
      else mark.style.setProperty('--at', String(trackShare(store.state.frameIndex, clip)));
    });
    const end = (): void => {
      listening.abort();
      unwatch();
      mark.style.cssText = restingStyle;
    };
    const drop = (): void => {
      end();
      const { frameIndex } = store.state;
      if (frameIndex !== pressedIndex) moveEventToFrame(viewer, clip, event, frameIndex);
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
