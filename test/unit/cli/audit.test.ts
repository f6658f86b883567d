import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { LEG_AMC, LEG_ASF, LEG_BVH } from '../../support/legFiles';

const FILES = {
  'a.bvh': LEG_BVH,
  'b.bvh': LEG_BVH.replace('Frames: 4', 'Frames: 5'),
  'copy.bvh': LEG_BVH,
  'slow.bvh': LEG_BVH.replace('0.008333', '0.04'),
  'notes.txt': 'Recorded on Monday.',
  '.hidden/c.bvh': LEG_BVH,
  'far/below/lone.amc': LEG_AMC,
  'subject/07/07.asf': LEG_ASF,
  'subject/07/07_01.amc': `# first\n${LEG_AMC}`,
};

let scratch: string;
const mocap = (...args: string[]) => {
  const options = { cwd: join(scratch, 'clips'), encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(scratch, 'cli.cjs'), ...args],
    options,
  );
  return { status, stdout, stderr };
};

beforeAll(() => {
  scratch = fs.mkdtempSync(join(tmpdir(), 'mocap-audit-'));
  buildSync({
    entryPoints: ['src/cli/main.ts'],
    outfile: join(scratch, 'cli.cjs'),
    bundle: true,
    platform: 'node',
  });
  for (const [name, text] of Object.entries(FILES)) {
    const path = join(scratch, 'clips', name);
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, text);
  }
  fs.symlinkSync(join(scratch, 'clips'), join(scratch, 'clips', 'loop'), 'junction');
});
afterAll(() => fs.rmSync(scratch, { recursive: true }));

describe('a folder', { timeout: 60_000 }, () => {
  it('gets a table and what stands out', () => {
    const { status, stdout } = mocap('info', '.');
    expect(stdout).toMatch(/^BVH +4 +0\.16 +25 +4 +A .* slow\.bvh$/m);
    expect(stdout).toContain('5 clips in 7 files');
    expect(stdout).toContain('1 clip at 25 fps, where most are at 120 fps\n  slow.bvh\n');
    expect(stdout).toContain('  a.bvh = copy.bvh\n');
    expect(status).toBe(1);
  });

  it('gives the audit as JSON from two threads, and still an array without --audit', () => {
    const { rows, standouts } = JSON.parse(mocap('info', '--audit', '--json', '-j', '2', '.').stdout);
    expect(rows).toHaveLength(7);
    expect(standouts[0]).toMatchObject({ kind: 'no-skeleton', paths: [join('far', 'below', 'lone.amc')] });
    expect(JSON.parse(mocap('info', '--json', 'subject').stdout)).toMatchObject([
      { format: 'asf' },
      { format: 'amc' },
    ]);
  });

  it('is checked alike by one thread and by several', () => {
    const alone = mocap('check', '--jobs', '1', '.');
    expect(alone).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/notes.txt\)\n7 files checked: 1 error, 1 warning\n$/),
    });
    expect(mocap('check', '--jobs', '3', '.')).toEqual(alone);
  });

  it('fails on a warning with --strict', () => {
    expect([mocap('check', 'b.bvh').status, mocap('check', '--strict', 'b.bvh').status]).toEqual([0, 1]);
  });
});
