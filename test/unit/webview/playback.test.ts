import { readFileSync } from 'node:fs';
import { afterEach, expect, it, vi } from 'vitest';
import { bvhFormat } from '../../../src/core/formats/bvh/header';
import { readText } from '../../../src/core/formats/text/readText';
import { describeClip, sliceFrames } from '../../../src/extension/viewer/wireClip';
import { secondsAt } from '../../../webview/figure/clipFacts';
import { keepPlace } from '../../../webview/features/files/keepPlace';
import { receive } from '../../../webview/state/hostMessages';
import { playback } from '../../../webview/state/playback';
import { poseCount, state } from '../../../webview/state/viewerState';
import { onChange } from '../../../webview/ui/signals';

const initial = { ...state };
let stopDrawing;

afterEach(() => {
  stopDrawing();
  state.set(initial);
  vi.unstubAllGlobals();
});

/** A playing clip on a display that refreshes when told, with a scene that asks to draw as `SceneView` does. */
function play(changes = {}) {
  const due = new Map();
  let lastId = 0;
  let nowMs = 0;
  vi.stubGlobal('requestAnimationFrame', (callback) => (due.set(++lastId, callback), lastId));
  vi.stubGlobal('cancelAnimationFrame', (id) => due.delete(id));
  const clip = { ...readText(bvhFormat, readFileSync('samples/walk.bvh', 'utf8')).clip, ...changes };

  const wire = describeClip(clip, { source: 'walk', revision: 1, title: 'walk', problems: [] });
  receive({ type: 'clip', clip: wire, frames: sliceFrames(clip, 0, clip.frameCount) });
  const drawn = [];
  let request;
  stopDrawing = onChange(
    () => [poseCount.value],
    () => {
      request ??= requestAnimationFrame(() => {
        request = undefined;
        drawn.push(state.frameIndex);
      });
    },
  );
  playback.seek(0);
  playback.toggle();
  /** Each refresh lasts one frame of the clip, and a hair more. */
  const refresh = (count) => {
    for (let i = 0; i < count; i++) {
      nowMs += 1000.001 / wire.placement.frameRate.value;
      for (const [id, callback] of [...due]) if (due.delete(id)) callback(nowMs);
    }
  };
  return { drawn, due, refresh };
}

it('lets the scene draw on every display frame', () => {
  const { drawn, refresh } = play();
  refresh(8);
  expect(drawn.filter((frameIndex) => frameIndex > 0)).toEqual([1, 2, 3, 4, 5, 6]);
});

it('holds the pose through a gap in the frame numbers', () => {
  const { refresh } = play({ frameCount: 3, frameNumbers: [1, 5, 6] });
  const shown = Array.from({ length: 8 }, () => (refresh(1), state.frameIndex));
  expect(shown).toEqual([0, 0, 0, 0, 1, 2, 0, 0]);
  const { clip } = state.figures[0];
  expect(secondsAt(clip, 1)).toBe(4 / clip.placement.frameRate.value);
});

it('asks for no more display frames once it has stopped at the end', () => {
  const { due, refresh } = play();
  state.set({ loop: false, range: { start: 0, end: 3 } });
  refresh(8);
  expect(state).toMatchObject({ playing: false, frameIndex: 2 });
  expect(due.size).toBe(0);
});

it('stays on its frame number through a crop and its undoing', () => {
  play();
  const whole = state.figures[0].clip;
  keepPlace();
  playback.seek(14);
  playback.seek(15);
  receive({ type: 'clip', clip: { ...whole, revision: 2, firstFrame: 11, frameCount: 8 } });
  expect(state.frameIndex).toBe(5);
  receive({ type: 'clip', clip: { ...whole, revision: 3 } });
  expect(state.frameIndex).toBe(15);
});
