import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { summarizeAudit } from '../../../src/core/audit/summarizeAudit';
import { runScanJob } from '../../../src/app/scanJob';
import { LEG_AMC, LEG_ASF, LEG_BVH } from '../../support/legFiles';

const sent = (path: string, text: string) => ({ path, bytes: Buffer.from(text) });
const scan = (file, more = {}) =>
  runScanJob({ wanted: 'row', rowPath: file.path, file, overrides: {}, isCandidate: true, ...more });

describe('a row', () => {
  it('has the digest of the bytes, and the rate that the user has set', async () => {
    const { row } = await scan({ path: 'samples/walk.c3d' }, { overrides: { frameRate: 7 } });
    expect(row.digest).toBe(createHash('sha256').update(readFileSync('samples/walk.c3d')).digest('hex'));
    expect(row.clip.frameRate).toEqual({ value: 7, source: 'user' });
  });

  it('is listed before it is measured', async () => {
    const [listed, measured] = await Promise.all(
      ['listing', 'row'].map(async (wanted) => (await scan({ path: 'samples/walk.bvh' }, { wanted })).row),
    );
    expect(listed.clip.motion).toBeUndefined();
    expect(measured).toMatchObject(listed);
    expect(measured.clip.motion.jerk).toBeGreaterThan(0);
    expect(summarizeAudit([listed]).standouts).toEqual([]);
  });

  it('groups by names and parents, not by lengths or namespaces', async () => {
    const keyOf = async (text: string) => (await scan(sent('a.bvh', text))).row.clip.skeletonKey;
    expect(await keyOf(LEG_BVH.replace('0 -4 0', '0 -9 0').replace('Hips', 'rig:Hips'))).toBe(
      await keyOf(LEG_BVH),
    );
    expect(await keyOf(LEG_BVH.replace('Shin', 'Calf'))).not.toBe(await keyOf(LEG_BVH));
  });

  it('tells an AMC without a skeleton, and skips a text that is no clip', async () => {
    const motion = sent('a.amc', LEG_AMC);
    expect((await scan(motion)).row).toMatchObject({ format: 'amc', lacksSkeleton: true, errorCount: 1 });
    expect((await scan(motion, { skeleton: sent('b.asf', LEG_ASF) })).row).toMatchObject({
      errorCount: 0,
      clip: { kind: 'skeleton' },
    });
    expect(await scan(sent('notes.txt', 'Recorded on Monday.'))).toEqual({});
  });

  it('counts with the severities that the user has set', async () => {
    const file = sent('a.bvh', LEG_BVH.replace('Frames: 4', 'Frames: 5'));
    const { row } = await scan(file, { severities: { 'frame-count-mismatch': 'error' } });
    expect(row).toMatchObject({ errorCount: 1, warningCount: 0 });
  });
});

it.each(['bvh', 'amc', 'c3d'])(
  'the pose strip of a walk in %s is upright, small and has sides',
  async (format) => {
    const { strip } = await scan(
      { path: `samples/walk.${format}` },
      { wanted: 'strip', skeleton: { path: 'samples/walk.asf' } },
    );
    expect(strip.poses).toHaveLength(4);
    for (const pose of strip.poses) {
      const [xs, ys] = [0, 1].map((axis) => pose.filter((value, i) => i % 2 === axis && value >= 0));
      expect(Math.max(...ys)).toBe(100);
      expect(Math.min(...ys)).toBeLessThan(10);
      expect(Math.max(...xs) - Math.min(...xs)).toBeLessThan(60);
    }
    expect(new Set(strip.bones.map(([, to]) => strip.sides[to]))).toEqual(
      new Set(['left', 'right', 'centre']),
    );
    expect(JSON.stringify(strip).length).toBeLessThan(4000);
  },
);
