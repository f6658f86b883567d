// No flag is silently ignored: each changes the result, or is refused with a reason.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { Command } from 'commander';
import { describe, expect, it, vi } from 'vitest';
import { addConvert } from '../../../src/cli/convert';
import { CommandError } from '../../../src/cli/exit';
import { WRITABLE } from '../../../src/core/formats';
import { writeC3d } from '../../../scripts/samples/writeC3d';
import { Refusal } from '../../../src/core/model/refusal';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { describeTrial } from '../../support/c3dTrial';
import { useCli } from '../../support/cli';
import { expmapText } from '../../support/expmapRows';

vi.mock('../../../src/cli/terminal', async (original) => ({ ...(await original()), printNotes: vi.fn() }));

const { at, mocap, save } = useCli();

function programOf(): Command {
  const program = new Command().exitOverride();
  addConvert(program);
  return program;
}

/** In this process, as there are thousands of runs. */
async function convert(input: string, output: string, words: string) {
  rmSync(at(output), { force: true });
  const line = ['convert', at(input), at(output), ...words.split(' ').filter(Boolean)];
  const error = await programOf()
    .parseAsync(line, { from: 'user' })
    .then(
      () => undefined,
      (thrown) => thrown,
    );
  return { error, bytes: existsSync(at(output)) ? readFileSync(at(output)) : undefined };
}

const FRAMES = Array.from({ length: 24 }, (_, index) => index);
/** Crosses 180°, so that there is a jump to unwrap. */
const turnAt = (frame: number): number => ((170 + frame * 3 + 180) % 360) - 180;
const rootAt = (frame: number): string => `${5 + frame} ${70 + (frame % 3)} ${2 * frame + 3}`;

const limb = (side: string, x: number): string =>
  `JOINT ${side}Leg\n{\nOFFSET ${x} -20 1\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n` +
  `JOINT ${side}Foot\n{\nOFFSET 0 -40 2\nCHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 -2 9\n}\n}\n}\n`;
const BVH =
  'HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n' +
  `${limb('Left', 9)}${limb('Right', -8)}}\nMOTION\nFrames: ${FRAMES.length}\nFrame Time: 0.04\n` +
  FRAMES.map(
    (i) => `${rootAt(i)} 4 5 ${turnAt(i)} 9.000${i % 2} -20 1 ${i} 7 8 1 2 3 -8 -20 1 3 ${-i} 4 5 6 7\n`,
  ).join('');

function trialBytes(): Uint8Array {
  const trial = describeTrial(2, FRAMES.length);
  const noisy = (length: number) => Float32Array.from({ length }, (_, i) => 100 + ((i * i) % 17));
  return writeC3d({
    ...trial,
    positions: noisy(FRAMES.length * 6).fill(NaN, 60, 63),
    analog: {
      ...trial.analog,
      channels: trial.analog.channels.map((each) => ({
        ...each,
        values: noisy(FRAMES.length * 2).map((value, i) => value + each.values[i] * Math.min(1, i >> 2)),
      })),
    },
    forcePlates: trial.forcePlates.map((plate) => ({ ...plate, type: 2 })),
    events: [0.01, 0.2].map((time) => ({ label: 'Foot Strike', time })),
    subjects: [{ name: 'Roe', labelPrefix: '' }],
  });
}

async function saveInputs(): Promise<void> {
  save({
    'in.bvh': BVH,
    'in.asf': ARM_ASF,
    'in.amc': `:FULLY-SPECIFIED\n:DEGREES\n${FRAMES.map((i) => `${i + 1}\nroot ${rootAt(i)} 4 ${turnAt(i)} 5\nupper ${-i}\n`).join('')}`,
    'in.txt': expmapText(
      99,
      FRAMES.map((i) => ({ 0: 3, 1: 1, 2: i, 3: 0.01, 4: 0.02, 9: 0.1 * i })),
    ),
    'in.c3d': trialBytes(),
  });
  for (const extension of ['trc', 'npz', 'npy']) await convert('in.bvh', `in.${extension}`, '');
}

const SKELETONS = ['in.bvh', 'in.amc', 'in.asf', 'in.txt'];
const INPUTS = [...SKELETONS, 'in.c3d', 'in.trc', 'in.npz', 'in.npy'];
const MOVING = INPUTS.filter((input) => input !== 'in.asf');
const OUTPUTS = [
  ...WRITABLE.map(({ extensions }) => extensions[0]),
  '.asf',
  ...['channels', 'analog', 'events'].map((table) => `.csv --table ${table}`),
];

/** With the inputs that have something for the flag to change, where that is not all. */
const FLAGS: readonly (readonly [words: string, inputs?: readonly string[]])[] = [
  ['--rate 37', MOVING],
  ['--from-units ft'],
  ['--from-up -X'],
  ['--frames 3:20'],
  ['--fps 17'],
  ['--mirror', MOVING],
  ['--mirror-motion'],
  ['--delete-subtree LeftLeg'],
  ['--delete-joint LeftLeg'],
  ['--drop-positions', ['in.bvh', 'in.c3d']],
  ['--lock-feet'],
  ['--blend-range 5:15'],
  ['--in-place'],
  ['--loop'],
  ['--blend 0.1'],
  ['--centre', ['in.bvh', 'in.amc', 'in.c3d']],
  // The trial's force plate is its floor, and lies at zero.
  ['--floor', MOVING.filter((input) => input !== 'in.c3d')],
  ['--units ft'],
  ['--scale 1.1'],
  ['--up -Z'],
  ['--zero-root', ['in.bvh', 'in.amc', 'in.txt', 'in.c3d']],
  ['--rotation-order YZX'],
  ['--unwrap', ['in.bvh', 'in.c3d']],
  ['--normalize', ['in.bvh', 'in.c3d']],
  ['--rotations 6d'],
  ['--keep-baseline'],
  ['--keep-points', [...SKELETONS, 'in.npz']],
  ['--fill spline', ['in.c3d']],
  ['--filter 6'],
  ['--filter-analog 6'],
  ['--longest-gap 3'],
  ['--channel C0'],
  ['--filter-order 4'],
  ['--allow-float'],
];

describe('convert', () => {
  it('has no flag that the table lacks', () => {
    // The table's outputs cover --table; the others repeat a default or have tests of their own.
    const elsewhere =
      '--table --to --force --remove-baseline --remove-spikes --remove-subject-details --skeleton --smpl --encoding --item --layout --all-items ' +
      '--joint-angles --static --heels-raised --mp --measurement --marker --subject ' +
      '--emg --emg-band --emg-rectify --emg-envelope --emg-rms --emg-scale --emg-channel --emg-order';
    const known = [...FLAGS.map(([words]) => words.split(' ')[0]), ...elsewhere.split(' ')];
    expect(
      programOf()
        .commands[0].options.map(({ long }) => long)
        .sort(),
    ).toEqual(known.sort());
  });

  it("lets --drop-positions take a jittering joint's translation track out of a glTF", async () => {
    save({ 'in.bvh': BVH });
    const trackCount = async (words: string) =>
      (await convert('in.bvh', 'out.glb', words)).bytes.toString().match(/"path":"translation"/g).length;
    expect([await trackCount(''), await trackCount('--drop-positions')]).toEqual([2, 1]);
    expect((await convert('in.bvh', 'out.npz', '--rotations 6d --drop-positions')).error).toBeUndefined();
  });

  it.each(INPUTS)(
    'of %s: each flag changes each output, or is refused',
    { timeout: 300_000 },
    async (input) => {
      await saveInputs();
      const ignored: string[] = [];
      let outputCount = 0;
      for (const output of OUTPUTS) {
        const [extension, ...table] = output.split(' ');
        const plain = await convert(input, `out${extension}`, table.join(' '));
        if (!plain.bytes) continue;
        outputCount++;
        for (const [words, inputs = INPUTS] of FLAGS) {
          if (!inputs.includes(input)) continue;
          const { error, bytes } = await convert(input, `out${extension}`, `${table.join(' ')} ${words}`);
          // A repair that the clip cannot take is refused as a failure, and not as bad usage.
          const isRefused = !bytes && [CommandError, Refusal].some((kind) => error instanceof kind);
          if (!isRefused && (!bytes || bytes.equals(plain.bytes))) ignored.push(`${output} ${words}`);
        }
      }
      expect(outputCount).toBeGreaterThanOrEqual(7);
      expect(ignored).toEqual([]);
    },
  );
});

describe('exits with 2', () => {
  const files = () =>
    save({
      'a.bvh': ARM_BVH,
      'a.npy': '',
      'both/a.bvh': ARM_BVH,
      'both/b.amc': ARM_AMC,
      'b.asf': ARM_ASF,
      'bvhs/a.bvh': ARM_BVH,
    });

  it.each([
    ['check a.bvh --skeleton b.asf', '--skeleton needs .amc input'],
    [
      'check bvhs --item 1',
      '--item needs .fbx, .glb, .gltf, .vrm, .vrma, .npz, .npy, .pkl, .pickle, .joblib, .pt or .pth input',
    ],
    ['check a.bvh --fix -j 2', '--jobs has no effect'],
    ['info a.npy --encoding gbk', '--encoding needs .bvh, '],
    ['info a.bvh -j 2', '--jobs needs an audit'],
    ['gait a.bvh --ignore-plates', '--ignore-plates needs .c3d input'],
    ['compare both/b.amc a.bvh --skeleton-b b.asf', '--skeleton-b needs .amc input'],
    ['compare a.bvh a.bvh --rate 1 --rate-a 2 --rate-b 3', '--rate has no effect'],
    ['dataset bvhs --out a.npz --skeleton b.asf', '--skeleton needs .amc input'],
    ['train bvhs --out a.pfnn --skeleton b.asf', '--skeleton needs .amc input'],
    [
      'convert a.bvh a.glb --item 1',
      '--item needs .fbx, .glb, .gltf, .vrm, .vrma, .npz, .npy, .pkl, .pickle, .joblib, .pt or .pth input',
    ],
    ['convert a.bvh b.bvh --from-units cm', '--from-units has no effect on .bvh'],
    ['convert a.bvh a.trc --up Z', 'always has +Y up'],
    ['convert a.c3d a.csv --emg', '--emg needs --table analog for .csv'],
    ['convert a.bvh a.c3d --units cmu', '--units cannot be CMU units'],
    ['convert bvhs out --to glb --normalize', '--normalize needs an input that is .glb'],
    ['convert bvhs out --to npy --rate 30', '--rate has no effect on .npy'],
    ['convert bvhs out --to json --remove-subject-details', '--remove-subject-details needs .c3d input'],
  ])('for %s', (line, reason) => {
    files();
    expect(mocap(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  });

  it('but not for a flag that serves some files of a folder', () => {
    files();
    expect(mocap('convert both out --to json --skeleton b.asf').status).toBe(0);
  });
});
