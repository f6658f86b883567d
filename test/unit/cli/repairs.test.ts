import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { expmapText } from '../../support/expmapRows';
import { LEG_AMC, LEG_ASF, positionOf, posesOf, readBvh } from '../../support/legFiles';
import { STICK_BVH } from '../../support/stickFiles';

let scratch, cli;
beforeAll(() => {
  scratch = fs.mkdtempSync(join(tmpdir(), 'mocap-repairs-'));
  cli = join(scratch, 'cli.cjs');
  buildSync({ entryPoints: ['src/cli/main.ts'], outfile: cli, bundle: true, platform: 'node' });
});
afterAll(() => fs.rmSync(scratch, { recursive: true }));

/** Texts are Latin-1 here, so that a character is a byte. */
function convert(content: string, flags: string, from = 'bvh', to = from) {
  const cwd = fs.mkdtempSync(join(scratch, 'case-'));
  fs.writeFileSync(join(cwd, `in.${from}`), content, 'latin1');
  fs.writeFileSync(join(cwd, 'in.asf'), LEG_ASF);
  const args = [cli, 'convert', `in.${from}`, `out.${to}`, ...flags.split(' ').filter(Boolean)];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  const out = join(cwd, `out.${to}`);
  return { status, stderr, text: fs.existsSync(out) ? fs.readFileSync(out, 'latin1') : undefined };
}

function repaired(flags: string) {
  const run = convert(STICK_BVH, flags);
  expect(run).toMatchObject({ status: 0 });
  const model = readBvh(run.text);
  expect(model.problems).toEqual([]);
  return { ...run, clip: model.clip };
}

const namesIn = ({ clip }) => clip.skeleton.joints.map(({ name }) => name);

describe('each flag, from BVH to BVH', () => {
  it.each([
    ['--frames 2:4', 'Hips', 0, [5, 100, 40]],
    ['--fps 20', 'Hips', 1, [5, 100, 25]],
    ['--rate 5 --fps 20', 'Hips', 1, [5, 100, 22.5]],
    ['--mirror', 'RightFoot', 1, [-15, 100, 120]],
    ['--mirror-motion', 'RightFoot', 1, [-15, 100, 120]],
    ['--in-place', 'Hips', 4, [5, 100, 20]],
    ['--centre', 'Hips', 4, [0, 100, 40]],
    ['--floor', 'LeftFoot', 0, [15, 0, 20]],
    ['--from-units mm --units cm', 'Head', 0, [0.5, 18, 2]],
    ['--scale 2', 'Head', 0, [10, 360, 40]],
    ['--from-up Z --up -z', 'Hips', 0, [expect.any(Number), expect.any(Number), -20]],
    ['--zero-root', 'LeftFoot', 1, [10, 0, 90]],
    ['--up z --units m --floor --centre --frames 2:', 'Head', 1, [0, -0.1, 1.7]],
  ])('%s', (flags, name, frameIndex, position) => {
    expect(positionOf(repaired(flags), name, frameIndex)).toEqual(position);
  });

  it('--rate changes the frame time alone', () => {
    const { text, clip } = repaired('--rate 50');
    expect([clip.frameRate.value, text.replace(/Time: .*/, 'Time: 0.1')]).toEqual([50, STICK_BVH]);
  });

  it('--delete-joint and --delete-subtree', () => {
    const result = repaired('--delete-joint Head --delete-joint RightFoot --delete-subtree LeftLeg');
    expect([namesIn(result), result.clip.skeleton.columnCount]).toEqual([['Hips', 'RightLeg'], 9]);
  });

  it('--drop-positions and --rotation-order keep the poses', () => {
    const result = repaired('--drop-positions --rotation-order xyz');
    expect(result.text).toContain('CHANNELS 3 Xrotation Yrotation Zrotation');
    expect(result.clip.skeleton.joints.at(-1).channels).toEqual([]);
    expect(posesOf(result)).toEqual(posesOf(readBvh(STICK_BVH)));
  });

  it.each(['--loop', '--blend 0.2'])('%s brings the raised leg down', (flags) => {
    expect(positionOf(repaired(flags), 'RightFoot', 4)[1]).toBeCloseTo(10, 0);
  });

  it('names the guesses that it uses', () => {
    expect(repaired('--units m --floor').stderr).toMatch(
      /up axis is assumed to be \+Y\. --from-up[^]*unit is assumed to be cm/,
    );
  });
});

describe('bytes', () => {
  const ends = ['\n', '\r\n', '\r'];
  let line = 0;
  const untidy = `\xef\xbb\xbf${STICK_BVH}`
    .replace('Head', 'T\xeate')
    .replaceAll('\n', () => ends[line++ % 3]);

  it('stay as they are without flags', () => {
    expect(convert(untidy, '')).toMatchObject({ status: 0, text: untidy });
  });

  it('--unwrap changes one number', () => {
    expect(convert(untidy, '--unwrap').text).toBe(untidy.replace('360.00', '0.00'));
  });
});

describe('other formats', () => {
  it('JSON takes the same repairs', () => {
    const flags = '--frames 1:4 --fps 20 --from-units cm --units mm --delete-subtree LeftLeg';
    const json = JSON.parse(convert(STICK_BVH, flags, 'bvh', 'json').text);
    expect(json).toMatchObject({
      frameRate: 20,
      firstFrame: 2,
      units: 'mm',
      names: ['Hips', 'RightLeg', 'RightFoot', 'Head'],
    });
    expect(json.positions[1][0]).toEqual([50, 1000, 350]);
  });

  it('AMC is cropped by index, also where its numbers repeat', () => {
    const { text } = convert(LEG_AMC.replace('\n3\n', '\n2\n'), '--frames 2:', 'amc');
    expect(text.match(/^root \S+/gm)).toEqual(['root 2.0', 'root 3.0']);
  });

  it('AMC is resampled from the rate given', () => {
    const { text, stderr } = convert(LEG_AMC, '--rate 60 --fps 30', 'amc');
    expect(text.match(/^root \S+/gm)).toEqual(['root 0.0', 'root 2.0']);
    expect([text.split('\n')[0], stderr]).toEqual([':SAMPLES-PER-SECOND 30', '']);
  });

  it('exponential maps lose their root steps', () => {
    const text = expmapText(99, [{ 9: 0.5 }, { 0: 12, 4: 0.1, 9: 0.25 }]);
    expect(convert(text, '--zero-root', 'txt').text).toBe(expmapText(99, [{ 9: 0.5 }, { 9: 0.25 }]));
  });
});

describe('refusals write nothing', () => {
  it.each([
    [STICK_BVH, '--delete-joint Tail', 'bvh', 'bvh', 1, /Tail/],
    [LEG_AMC, '--delete-joint tibia', 'amc', 'amc', 1, /ASF|skeleton/],
    [STICK_BVH, '', 'bvh', 'amc', 2, /\.amc needs an AMC input/],
    [STICK_BVH, '--units furlong', 'bvh', 'bvh', 2, /one of mm, cm/],
  ])('of a bad request, case %#', (content, flags, from, to, status, message) => {
    expect(convert(content, flags, from, to)).toEqual({
      status,
      stderr: expect.stringMatching(message),
      text: undefined,
    });
  });
});
