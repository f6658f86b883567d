import { expect, it } from 'vitest';
import { frameClockOf } from '../../src/core/model/frameClock';
import { planCapture } from '../../webview/features/capture/capturePlan';

const SCREEN = { width: 1001, height: 500 };
const plan = (format, size = {}, captureRate = 30, span = { start: 10, end: 130, frameRate: 120 }) =>
  planCapture(
    format,
    { captureSizes: { [format]: size }, captureRate, captureTransparent: true },
    SCREEN,
    span,
  );

it('keeps real time, dropping frames but never repeating them', () => {
  const dropping = plan('video');
  expect(dropping.frameCount).toBe(30);
  expect([0, 1, 29].map(dropping.clipIndexAt)).toEqual([10, 14, 126]);
  const slow = plan('video', {}, 30, { start: 0, end: 4, frameRate: 12.5 });
  expect(slow).toMatchObject({ frameRate: 12.5, frameCount: 4 });
  expect([0, 1, 2, 3].map(slow.clipIndexAt)).toEqual([0, 1, 2, 3]);
  expect(plan('gif', {}, 60)).toMatchObject({ frameRate: 50, frameCount: 50, transparent: false });
});

it('holds the pose through a gap in the frame numbers', () => {
  const clock = frameClockOf({ frameNumbers: [1, 2, 6] });
  const { frameCount, clipIndexAt } = plan('video', {}, 10, { start: 0, end: 3, frameRate: 10, clock });
  expect(Array.from({ length: frameCount }, (_, index) => clipIndexAt(index))).toEqual([0, 1, 1, 1, 1, 2]);
});

it("takes a side that is left out from the view's shape, and makes a video's even", () => {
  expect(plan('png')).toMatchObject(SCREEN);
  expect(plan('png', { height: 1000 })).toMatchObject({ width: 2002, height: 1000 });
  expect(plan('gif')).toMatchObject({ width: 640, height: 320 });
  expect(plan('video', { width: 333, height: 99 })).toMatchObject({ width: 334, height: 100 });
});

it('refuses what is past a limit, and nothing short of it', () => {
  expect(plan('png', { width: 4096, height: 16 }).refusal).toBeUndefined();
  expect(plan('png', { width: 4097 }).refusal).toContain('16 to 4096');
  expect(plan('png', { width: 0 }).refusal).toContain('16 to 4096');
  expect(plan('gif', {}, 30, { start: 0, end: 1800, frameRate: 30 }).refusal).toBeUndefined();
  expect(plan('gif', {}, 30, { start: 0, end: 1801, frameRate: 30 }).refusal).toContain('limit is 1800');
});
