import { describe, expect, it } from 'vitest';
import type { ClipRow } from '../../../src/core/audit/clipRow';
import { summarizeAudit } from '../../../src/core/audit/summarizeAudit';

function row(
  path: string,
  { rate = 120, source = 'stated', digest = path, ...clip } = {} as Record<string, never>,
): ClipRow {
  const measures = {
    kind: 'skeleton',
    frameCount: 1200,
    durationSeconds: 10,
    jointCount: 31,
    skeletonKey: 'usual',
    height: 170,
    qualityCount: 0,
  };
  const unit = { value: { name: 'cm', metres: 0.01 }, source: 'assumed' };
  return {
    path,
    format: 'bvh',
    errorCount: 0,
    warningCount: 0,
    digest,
    clip: { ...measures, unit, frameRate: { value: rate, source }, ...clip },
  };
}
const many = (count: number, prefix = 'clip', change = {}) =>
  Array.from({ length: count }, (_, i) => row(`${prefix}${i}`, change));
const standouts = (rows: ClipRow[]) =>
  summarizeAudit(rows).standouts.map(({ kind, paths }) => [kind, ...paths]);

describe('the audit', () => {
  it('adds up time, and keeps apart what rests on an assumed rate', () => {
    const rows = [
      ...many(3),
      row('amc', { source: 'assumed' }),
      row('asf', { frameCount: 0, durationSeconds: 0 }),
    ];
    expect(summarizeAudit(rows)).toMatchObject({
      fileCount: 5,
      clipCount: 4,
      frameCount: 4800,
      totalSeconds: 40,
      assumedSeconds: 10,
      standouts: [],
    });
  });

  it('names each kind of odd file, whatever the order of the rows', () => {
    const failed = { format: 'amc', errorCount: 1, warningCount: 0 };
    const rows = [
      ...many(20),
      ...many(3, 'slow', { rate: 30 }),
      row('dog', { skeletonKey: 'dog', jointCount: 21, height: 40 }),
      row('metres', { height: 1.7 }),
      row('copy', { digest: 'clip4' }),
      { ...failed, path: 'lone', lacksSkeleton: true },
      { ...failed, path: 'locked', failure: 'permission denied' },
    ];
    expect(summarizeAudit(rows).standouts.map(({ message, paths }) => [message, ...paths])).toEqual([
      ['1 file could not be read', 'locked'],
      ['1 AMC file without an ASF', 'lone'],
      ['3 clips at 30 fps, where most are at 120 fps', 'slow0', 'slow1', 'slow2'],
      ['1 clip in group B (21 joints), where most are in group A (31 joints)', 'dog'],
      ['1 clip at another scale: 0.01 times the usual height in group A', 'metres'],
      ['2 files are exact duplicates, in 1 set', 'clip4', 'copy'],
    ]);
    expect(summarizeAudit(rows.toReversed())).toEqual(summarizeAudit(rows));
  });

  it('passes over a rounded rate, an assumed one, a child and copies of a skeleton', () => {
    const skeletons = many(2, 'asf', { frameCount: 0, digest: 'same' });
    const near = [
      row('rounded', { rate: 1 / 0.0083 }),
      row('guess', { rate: 50, source: 'assumed' }),
      row('child', { height: 100 }),
    ];
    expect(standouts([...many(9), ...near, ...skeletons])).toEqual([]);
  });

  it('finds nothing odd in a mixture', () => {
    expect(standouts([...many(5), ...many(4, 'other', { rate: 60, skeletonKey: 'other' })])).toEqual([]);
  });

  it('names groups beyond Z, and gives many odd ones one line', () => {
    const rows = [
      ...many(60),
      ...Array.from({ length: 27 }, (_, i) => row(`odd${i}`, { skeletonKey: `key${i}` })),
    ];
    const audit = summarizeAudit(rows);
    expect(audit.groups.map(({ name }) => name).slice(-3)).toEqual(['Z', 'AA', 'AB']);
    expect(audit.standouts).toMatchObject([{ kind: 'skeleton', paths: { length: 27 } }]);
  });
});
