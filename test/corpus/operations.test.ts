import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { frameNumberOf } from '../../src/core/model/clip';
import { spreadIndices } from '../../src/core/model/frames';
import { withStillRoots } from '../../src/core/model/skeleton';
import { applyOperations } from '../../src/core/operations';
import { findCounterparts } from '../../src/core/operations/skeleton/counterparts';
import { ClipLoader } from '../../src/platform/clipLoader';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { framesOf, gapBetween, minus, pointsOf, worldOf, worstGap } from '../unit/operations/worldSpace';

const corpus = process.env.MOCAP_CORPUS;
const FRAMES = 6;
const files = ['bvh', 'acclaim', 'expmap'].flatMap((folder) =>
  readdirSync(join(corpus, folder), { recursive: true })
    .filter((name) => /\.(bvh|amc|txt)$/i.test(name))
    .map((name) => join(folder, name)),
);
const repair = (clip, ...requests) => applyOperations(clip, requests).clip;
async function load(file) {
  const { clip } = await new ClipLoader(nodeFiles).load(join(corpus, file));
  return clip.frameCount > FRAMES
    ? repair(clip, { kind: 'crop', lastFrame: frameNumberOf(clip, FRAMES - 1) })
    : clip;
}

/** How far each joint is from its counterpart's image, in the plane that fits best. */
function mirrorGap(clip, out) {
  const counterparts = findCounterparts(clip.skeleton);
  const gapAlong = (axis) => (frame) => {
    const [before, after] = [clip, out].map((each) => worldOf(each, frame).origins);
    const images = counterparts.map((other, i) =>
      other < 0 ? after[i] : before[other].with(axis, -before[other][axis]),
    );
    return gapBetween(after, images);
  };
  return Math.min(
    ...[0, 1, 2].map((axis) => Math.max(0, ...spreadIndices(clip.frameCount, 3).map(gapAlong(axis)))),
  );
}

describe('every repair, in world space', () => {
  it.each(files)('%s', async (file) => {
    const clip = await load(file);
    const { size, up, referenceJoints } = placeClip(clip);
    const exact = (gap, what) => expect.soft(gap / size, what).toBeLessThan(1e-4);
    const frames = spreadIndices(clip.frameCount, 3);
    const moves = (request, expected, from = clip) =>
      exact(worstGap(from, repair(clip, request), expected, frames), request.kind);

    moves({ kind: 'unwrap' });
    moves({ kind: 'setRate', frameRate: 25 });
    moves({ kind: 'scale', factor: 2.5 }, (point) => point.map((value) => value * 2.5));
    moves({ kind: 'zeroRoot' }, undefined, { ...clip, skeleton: withStillRoots(clip.skeleton) });
    if (clip.format !== 'expmap') moves({ kind: 'rotationOrder', order: 'YZX' });
    const turn = { kind: 'upAxis', from: { axis: 1, sign: 1 }, to: { axis: 2, sign: 1 } };
    if (!clip.hasRootSteps) moves(turn, ([x, y, z]) => [x, -z, y]);

    const mirror = { kind: 'mirror', keepSkeleton: false };
    exact(mirrorGap(clip, repair(clip, mirror)), 'mirror');
    exact(worstGap(clip, repair(clip, mirror, mirror), undefined, frames), 'mirror twice');
    expect(repair(clip, { kind: 'mirror', keepSkeleton: true }).skeleton).toEqual(clip.skeleton);
    if (clip.frameCount === 0) return expect(() => repair(clip, { kind: 'floor' })).toThrow('no frames');

    moves({ kind: 'dropPositions' });
    const periodsTo = (frame) =>
      file.includes('frame-gap') ? frameNumberOf(clip, frame) - clip.firstFrame : frame;
    const doubled = repair(clip, { kind: 'resample', frameRate: 2 * clip.frameRate.value });
    for (const frame of frames)
      exact(gapBetween(pointsOf(doubled, 2 * periodsTo(frame)), pointsOf(clip, frame)), 'resample');
    const last = clip.skeleton.joints.length - 1;
    if (last > 0) {
      const pruned = repair(clip, { kind: 'deleteJoint', joint: last });
      exact(gapBetween(worldOf(pruned, 0).origins, worldOf(clip, 0).origins.slice(0, last)), 'deleteJoint');
    }
    if (clip.frameCount >= 3) {
      const looped = repair(clip, { kind: 'inPlace' }, { kind: 'loop' });
      exact(gapBetween(pointsOf(looped, 0), pointsOf(looped, clip.frameCount - 1)), 'loop');
    }
    if (clip.hasRootSteps) return;

    const placed = applyOperations(clip, [{ kind: 'inPlace' }, { kind: 'centre' }, { kind: 'floor' }]);
    const body = (each, frame) => pointsOf(each, frame).filter((_, i) => !referenceJoints.includes(i));
    const { axis, sign } = up.value;
    const heights = framesOf(clip).map((frame) =>
      Math.min(...body(placed.clip, frame).map((point) => point[axis] * sign)),
    );
    exact(Math.min(...heights.map(Math.abs)), 'floor');
    if (clip.skeleton.joints.filter(({ parent }) => parent < 0).length > 1) return;
    for (const frame of frames) {
      const [before, after] = [body(clip, frame), body(placed.clip, frame)];
      exact(Math.hypot(...after[0].with(axis, 0)), 'centre and inPlace');
      const shift = minus(after[0], before[0]);
      exact(
        gapBetween(
          before,
          after.map((point) => minus(point, shift)),
        ),
        'the pose',
      );
    }
  });
});
