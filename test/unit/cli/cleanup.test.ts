// Locking feet, removing spikes, blending a range and joining, through the command line. The sample walk has 60 fps.
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  exportClip,
  joinClips,
  parseClip,
  positionsOf,
  type SkeletonClip,
  transformClip,
} from '../../../src/api';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { findQuality } from '../../../src/core/analysis/quality/scanQuality';
import { curesFor } from '../../../src/core/operations/cleanup/cures';
import { ARM_BVH } from '../../support/armFiles';
import { useCli } from '../../support/cli';
import { FlawedWalk } from '../../support/flawedWalk';
import { kneeStepOf, legsOf, lowestOf, slideOf, withDrift } from '../../support/footSlide';

const cli = useCli();
const WALK = readFileSync('samples/walk.bvh', 'utf8');
const capture = legsOf(WALK);
const walk = () => new FlawedWalk(WALK);
const clipOf = async (text: string) => (await parseClip('walk.bvh', Buffer.from(text))).clip;

function run(line: string): string {
  const { status, stderr } = cli.mocap(line);
  expect(status, stderr).toBe(0);
  return stderr;
}

function converted(text: string, flags: string): string {
  cli.save({ 'in.bvh': text });
  run(`convert in.bvh out.bvh --force ${flags}`);
  return cli.read('out.bvh');
}

/** The frames of the sample from `start` to `end`, as a file. */
function part(of: FlawedWalk, start: number, end: number): string {
  of.rows.splice(0, Infinity, ...of.rows.slice(start, end));
  return of.text.replace('Frames: 263', `Frames: ${of.rows.length}`);
}

describe('--lock-feet', () => {
  it('takes 20 cm/s of drift out of planted feet, without a pop or a foot under the floor', () => {
    const drifted = withDrift(WALK, 20);
    const locked = legsOf(converted(drifted, '--lock-feet'));
    expect(slideOf(legsOf(drifted), capture, 60)).toBeGreaterThan(18);
    expect(slideOf(locked, capture, 60)).toBeLessThan(slideOf(capture, capture, 60) + 1);
    expect(kneeStepOf(locked)).toBeLessThan(kneeStepOf(capture) + 2);
    expect(lowestOf(locked)).toBeGreaterThan(lowestOf(capture) - 0.2);
  });

  it('locks a skeleton of legs alone', () => {
    const locked = converted(withDrift(converted(WALK, '--delete-subtree Spine'), 20), '--lock-feet');
    expect(locked).not.toMatch(/arm|shoulder/i);
    expect(slideOf(legsOf(locked), capture, 60)).toBeLessThan(slideOf(capture, capture, 60) + 1);
    expect(kneeStepOf(legsOf(locked))).toBeLessThan(kneeStepOf(capture) + 2);
  });

  it('holds back a figure that drifts while it stands', () => {
    const stand = walk().freeze(1, 263).text;
    const locked = legsOf(converted(withDrift(stand, 20), '--lock-feet'));
    expect(locked[262][0][0].distanceTo(locked[0][0][0])).toBeLessThan(0.01);
  });

  it('lifts a figure that sinks into the floor', () => {
    const locked = legsOf(converted(walk().sink(100, 160, 20).text, '--lock-feet'));
    expect(lowestOf(locked)).toBeGreaterThan(lowestOf(capture) - 1);
  });

  it('leaves a figure on the lower ground where it ends, also in a range', async () => {
    const clip = await clipOf(walk().change(180, 263, (row) => (row[1] -= 40)).text);
    for (const frames of [undefined, { start: 200, end: 240 }]) {
      const { values } = transformClip(clip, [{ kind: 'lockFeet', frames }]).clip as SkeletonClip;
      expect(Math.abs(values[220 * 69 + 1] - (walk().rows[220][1] - 40))).toBeLessThan(2);
    }
  });

  it('leaves on the floor a figure that is higher for most of the clip', () => {
    const raised = walk().change(70, 263, (row, frame) => (row[1] += Math.min(12, frame - 70)));
    const locked = legsOf(converted(raised.text, '--lock-feet'));
    expect(Math.abs(locked[30][0][0].y - capture[30][0][0].y)).toBeLessThan(0.02);
  });

  it('holds a foot that is at rest above the floor while the body is held back', () => {
    // The figure skids 40 cm, and then hovers 10 cm up for a second, as it can in a capture from a suit.
    const skid = walk().freeze(1, 263);
    skid.change(0, 263, (row, frame) => {
      row[0] += (40 * Math.min(frame, 100)) / 100;
      row[1] +=
        10 * Math.min(1, Math.max(0, (frame - 90) / 10)) - 10 * Math.min(1, Math.max(0, (frame - 160) / 10));
    });
    const locked = legsOf(converted(skid.text, '--lock-feet'));
    for (const side of [0, 1])
      expect(locked[150][side][3].clone().sub(locked[100][side][3]).setY(0).length()).toBeLessThan(0.003);
  });

  it('does not pin a clip that plays in place', () => {
    const inPlace = converted(WALK, '--in-place');
    const [before, after] = [inPlace, converted(inPlace, '--lock-feet')].map((text) => legsOf(text).flat(2));
    const ways = after.map((point, at) => point.clone().sub(before[at]).setY(0).length());
    // Just the knees give a little, as the soles are set on the floor.
    expect(Math.max(...ways.filter((_, at) => at % 4 !== 1))).toBeLessThan(0.002);
  });

  it.each(['amc', 'fbx', 'glb', 'npz'])('works on .%s', (extension) => {
    cli.copy('samples/walk.asf');
    let frame = 0;
    // 20 cm/s at 120 fps, in the AMC's unit of 2.54 / 0.45 cm.
    const drift = (_: string, x: string) =>
      `root ${(Number(x) + (frame++ * 20 * 0.45) / 2.54 / 120).toFixed(4)}`;
    const amc = readFileSync('samples/walk.amc', 'utf8').replace(/^root (\S+)/gm, drift);
    cli.save({ 'walk.bvh': withDrift(WALK, 20), 'walk.amc': amc });
    if (extension !== 'amc') run(`convert walk.bvh walk.${extension}`);
    run(`convert walk.${extension} out.${extension} --lock-feet`);
    const [before, after] = ['walk', 'out'].map((name) =>
      Number(/"footSlide": ([^,]+)/.exec(cli.mocap(`gait ${name}.${extension} --json`).stdout)[1]),
    );
    expect(before).toBeGreaterThan(0.18);
    expect(after).toBeLessThan(0.01);
  });

  it('names the roles that a figure lacks, and writes nothing', () => {
    cli.save({ 'arm.bvh': ARM_BVH });
    const { status, stderr } = cli.mocap('convert arm.bvh out.bvh --lock-feet');
    expect([status, existsSync(cli.at('out.bvh'))]).toEqual([1, false]);
    expect(stderr).toMatch(/needs a humanoid.*leftUpperLeg.*rightFoot/);
  });
});

const trc = (xs: (number | '')[]) =>
  [
    'PathFileType\t4\t(X/Y/Z)\ta.trc\nDataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits',
    `100\t100\t${xs.length}\t2\tmm\nFrame#\tTime\tA\t\t\tB\n\t\tX1\tY1\tZ1\tX2\tY2\tZ2\n`,
    ...xs.map((x, i) => [i + 1, i / 100, ...(x === '' ? ['', '', ''] : [x, 5, 0]), i, 1700, 0].join('\t')),
    '',
  ].join('\n');
const SQUARES = Array.from({ length: 30 }, (_, i): number | '' => i * i);

function markerAfter(xs: (number | '')[], flags: string): number[] {
  cli.save({ 'a.trc': trc(xs) });
  run(`convert a.trc a.json --force ${flags}`);
  return JSON.parse(cli.read('a.json')).positions.map(([a]) => a && Math.round(a[0] * 100) / 100);
}

describe('--remove-spikes', () => {
  it('puts spikes back, a half turn included, and leaves every other line', () => {
    const spoilt = walk().pop(40).pop(100, 'LeftUpLeg').pop(101, 'LeftUpLeg');
    spoilt.change(150, 151, (row) => (row[spoilt.columnOf('RightHand')] += 180));
    spoilt.change(200, 201, (row) => (row[1] += 10));
    const { rows } = new FlawedWalk(converted(spoilt.text, '--remove-spikes'));
    expect([...rows.keys()].filter((at) => String(rows[at]) !== String(spoilt.rows[at]))).toEqual([
      40, 100, 101, 150, 200,
    ]);
    const sound = walk().rows.flat();
    expect(Math.max(...rows.flat().map((value, at) => Math.abs(value - sound[at])))).toBeLessThan(0.5);
  });

  it('leaves sound motion, and a jump that does not come back', () => {
    const { text } = walk().change(100, 263, (row) => (row[0] += 50));
    expect(converted(text, '--remove-spikes')).toBe(text);
  });

  it("mends a marker's path, also beside a gap", () => {
    const spoilt = SQUARES.with(8, 500).with(9, 520).with(20, 900).with(21, '');
    // A cubic through four squares is exact; beside the gap the path goes on straight, from 324 and 361.
    expect(markerAfter(spoilt, '--remove-spikes')).toEqual([
      ...SQUARES.slice(0, 20),
      398,
      null,
      ...SQUARES.slice(22),
    ]);
  });
});

describe('--blend-range', () => {
  it('turns by the shortest arc, in just those frames', () => {
    const spoilt = walk();
    const column = spoilt.columnOf('LeftArm');
    spoilt.rows[9].splice(column, 3, 170, 0, 0);
    spoilt.rows[13].splice(column, 3, -170, 0, 0);
    const { rows } = new FlawedWalk(converted(spoilt.text, '--blend-range 10:13'));
    expect(rows.slice(10, 13).map((row) => row[column])).toEqual([175, 180, 185]);
    expect(rows.toSpliced(10, 3)).toEqual(spoilt.rows.toSpliced(10, 3));
  });

  it('bridges markers and their gaps, and holds the other side at an end', () => {
    const xs = markerAfter(SQUARES.with(5, ''), '--blend-range 4:7 --blend-range 28:');
    expect([xs.slice(3, 8), xs.slice(26)]).toEqual([
      [9, 19, 29, 39, 49],
      [676, 729, 729, 729],
    ]);
  });
});

it.each([
  ['a spike', () => walk().pop(40), ['removeSpikes', 'blendRange']],
  ['a cut', () => walk().change(100, 263, (row) => (row[0] += 30)), ['blendRange']],
  ['a freeze', () => walk().freeze(80, 100), ['blendRange']],
  ['a freeze at the end', () => walk().freeze(240, 263), ['crop']],
  ['a T-pose at the start', () => walk().tPose(0, 2), ['crop']],
  ['a T-pose within', () => walk().tPose(100, 102), ['blendRange']],
  ['a dip', () => walk().sink(160, 220, 20), ['lockFeet']],
])('each cure of %s ends its finding', async (_, spoilt, kinds) => {
  const clip = await clipOf(spoilt().text);
  const cures = curesFor(findQuality(clip, placeClip(clip))[0], clip, 60);
  expect(cures.map(({ request }) => request.kind)).toEqual(kinds);
  for (const { request } of cures) {
    const cured = transformClip(clip, [request]).clip;
    expect(findQuality(cured, placeClip(cured))).toEqual([]);
  }
});

describe('join', () => {
  /** The most centimetres by which a joint's step differs from its step before. */
  const joltOf = (legs: typeof capture) =>
    100 *
    Math.max(
      ...legs.slice(2).flatMap((sides, at) => {
        const [a, b] = [legs[at].flat(), legs[at + 1].flat()];
        return sides.flat().map((c, joint) => c.clone().add(a[joint]).addScaledVector(b[joint], -2).length());
      }),
    );

  it('puts the two parts of a take together again, wherever the second lies and faces', async () => {
    // These changes of the up axis add up to a quarter turn about the vertical.
    const turns = (['X', 'Z', 'Y'] as const).map((to) => ({ kind: 'upAxis', to }) as const);
    const { clip } = transformClip(await clipOf(part(walk(), 130, 263)), [
      ...turns,
      { kind: 'centre' },
      { kind: 'units', to: 'm' },
    ]);
    cli.save({
      'a.bvh': part(walk(), 0, 130),
      'b.bvh': Buffer.concat([...(await exportClip(clip, 'b.bvh')).pieces]),
    });
    expect(run('join a.bvh b.bvh --out out.bvh')).toContain('without a blend');
    const joined = legsOf(cli.read('out.bvh')).flat(2);
    expect(joined).toHaveLength(capture.flat(2).length);
    expect(Math.max(...capture.flat(2).map((point, at) => point.distanceTo(joined[at])))).toBeLessThan(0.01);
  });

  it('blends at matching phase, from other axes, another rate and skeleton, and walks on', () => {
    cli.copy('samples/walk.amc', 'samples/walk.asf');
    cli.save({ 'a.bvh': part(walk(), 0, 150) });
    run('convert walk.amc b.glb --frames 200:500 --fps 25 --mirror --scale 0.7');
    run('convert b.glb b.bvh --from-up Y --up X');
    expect(run('join a.bvh b.bvh --out out.bvh --blend 0.4')).toMatch(
      /retargeted[^]*resampled to 60 fps[^]*over 0.4 s/,
    );
    const joined = legsOf(cli.read('out.bvh'));
    expect(joined[30][0][2].distanceTo(capture[30][0][2])).toBeLessThan(1e-4);
    expect(joltOf(joined.slice(60, 160))).toBeLessThan(2 * joltOf(capture));
    const wayOf = (from: number, to: number) => joined[to][0][0].clone().sub(joined[from][0][0]);
    expect(wayOf(30, 90).angleTo(wayOf(joined.length - 61, joined.length - 1))).toBeLessThan(0.15);
    expect(Math.abs(lowestOf(joined) - lowestOf(capture))).toBeLessThan(1);
  });

  it('turns a joint one way round, though the clips pass half a turn apart in the blend', async () => {
    const [first, second] = [() => 0, (frame: number) => 180 + 3 * (-1) ** frame].map((twist) => {
      const clip = walk();
      const column = clip.columnOf('Head');
      clip.change(0, 263, (row, frame) => row.splice(column, 3, 0, 0, twist(frame)));
      return part(clip, 60, 200);
    });
    const { clip } = joinClips([await clipOf(first), await clipOf(second)]);
    const column = walk().columnOf('Head') + 2;
    const angles = Array.from({ length: clip.frameCount }, (_, frame) => clip.values[frame * 69 + column]);
    const steps = angles.slice(1).map((angle, at) => Math.abs(angle - angles[at]));
    // An eased half turn in 18 frames takes up to 15° a frame, and the second clip's shake adds 6°.
    expect(Math.max(...steps)).toBeLessThan(22);
  });

  it("keeps the first clip's meshes, and never replaces an input", () => {
    cli.copy('samples/character.glb', 'samples/walk.bvh');
    run('join character.glb walk.bvh --out out.glb');
    expect(readFileSync(cli.at('out.glb'), 'latin1')).toContain('JOINTS_0');
    expect(cli.mocap('join character.glb walk.bvh --out walk.bvh --force').status).toBe(2);
    expect(cli.read('walk.bvh')).toBe(WALK);
  });

  it('names the clip that is no humanoid, and writes nothing', () => {
    cli.save({ 'walk.bvh': WALK, 'arm.bvh': ARM_BVH });
    expect(cli.mocap('join walk.bvh arm.bvh --out out.bvh').stderr).toMatch(
      /arm\.bvh: .*no humanoid.*leftUpperLeg/,
    );
    expect(existsSync(cli.at('out.bvh'))).toBe(false);
  });

  it('is in the library, where a blend of 0 s is a cut', async () => {
    const clip = await clipOf(part(walk(), 60, 200));
    const { clip: joined, notes } = joinClips([clip, clip], { blendSeconds: 0 });
    expect(notes.join()).toContain('without a blend');
    expect(positionsOf(joined).slice(0, 100)).toEqual(positionsOf(clip).slice(0, 100));
    expect(() => joinClips([clip])).toThrow('two clips');
  });
});
