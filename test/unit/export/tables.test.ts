import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { writeC3d } from '../../../scripts/samples/writeC3d';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { readArrays } from '../../../src/core/formats/arrays/readArrays';
import { exportNpy, exportNpz } from '../../../src/core/formats/arrays/write/exportArrays';
import { npyFile, npzChunks } from '../../../src/core/formats/arrays/write/npyBytes';
import { exportC3d } from '../../../src/core/formats/c3d/write/exportC3d';
import { csvRow } from '../../../src/core/formats/csv/csvText';
import { distinctNames, exportCsv } from '../../../src/core/formats/csv/exportCsv';
import { withOverrides } from '../../../src/core/model/overrides';
import { Refusal } from '../../../src/core/model/refusal';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { read } from '../../support/c3dBytes';
import { describeTrial } from '../../support/c3dTrial';
import { rig } from '../operations/rigs';

const CM = { unit: LENGTH_UNITS.cm };
const bytesOf = (chunks) => Buffer.concat([...chunks].map((chunk) => Buffer.from(chunk)));
const trialOf = (description) => read(writeC3d(description)).trial;
const near = (values) => values.map((value) => expect.closeTo(value, 5));

const sourceOf = (clip, overrides = {}) => ({
  clip: withOverrides(clip, overrides),
  placement: placeClip(clip, overrides),
  name: 'clip',
});

function run(exporter, clip, options = {}, overrides = {}) {
  const { chunks, notes } = exporter(sourceOf(clip, overrides), options);
  return { bytes: bytesOf(chunks), notes: notes.join('\n') };
}

const linesOf = (...rest) =>
  run(exportCsv, ...rest)
    .bytes.toString()
    .trimEnd()
    .split('\n');

/** The values of an npy file, after the header whose length is at byte 8. */
const floatsOf = (npy) => [...new Float32Array(npy.slice(10 + npy[8] + npy[9] * 256).buffer)];

/** In the second frame the root is at x = 1 and turned 90° about Z, which puts the hand at (1, 2, 0). */
const arm = (
  frames = [
    [0, 0],
    [1, 90],
  ],
  rest = {},
) =>
  rig(
    [
      { name: 'Hips', channels: 'xZ' },
      { name: '手𝒳', offset: [2, 0, 0] },
    ],
    frames,
    { frameRate: { value: 25, source: 'stated' }, ...rest },
  );

describe('arrays', () => {
  it('writes the npy header that the format defines', () => {
    const { chunks, byteLength } = npyFile({
      type: 'int32',
      shape: [2],
      runs: [Int32Array.of(1), Int32Array.of(-1)],
    });
    const header = "{'descr': '<i4', 'fortran_order': False, 'shape': (2,), }".padEnd(117);
    expect(bytesOf(chunks).toString('latin1')).toBe(
      `\x93NUMPY\x01\0\x76\0${header}\n\x01\0\0\0\xff\xff\xff\xff`,
    );
    expect(byteLength).toBe(136);
  });

  it('rejects values that miss their shape, and an archive past 4 GiB before making it', () => {
    expect(() => bytesOf(npzChunks({ a: { type: 'uint8', shape: [3], runs: [] } }))).toThrow('shape (3,)');
    expect(() => npzChunks({ a: { type: 'float32', shape: [2 ** 30], runs: [] } })).toThrow(Refusal);
  });

  it('reads back with names, bones, rate and unit', () => {
    const { clip: trial, problems } = readArrays(run(exportNpz, arm(), {}, CM).bytes);
    expect(problems).toEqual([]);
    expect([...trial.readPositions(1, 1)]).toEqual(near([1, 0, 0, 1, 2, 0]));
    expect(trial).toMatchObject({
      points: [{ name: 'Hips' }, { name: '手𝒳' }],
      body: { bones: [{ from: 0, to: 1 }] },
      frameRate: { value: 25 },
      unit: { value: { name: 'cm' } },
    });
  });

  it('does not store a guessed unit, and names guesses and losses', () => {
    const { bytes, notes } = run(exportNpz, arm(undefined, { frameRate: { value: 120, source: 'assumed' } }));
    expect(readArrays(bytes).clip.unit).toBeUndefined();
    expect(notes).toMatch(/120 fps is assumed.*"units" is empty.*Left out: joint rotations/s);
    expect(run(exportNpy, trialOf(describeTrial(2, 2))).notes).toContain(
      '6 analog channels, 1 event, 1 force plate',
    );
  });

  it('gives quaternions that keep their sign as an angle wraps, and 6D as two columns', () => {
    const clip = arm([
      [0, 90],
      [0, 180],
      [0, -90],
    ]);
    const rootIn = (rotations, size, frame) => {
      const values = floatsOf(unzipSync(run(exportNpz, clip, { rotations }).bytes)['rotations.npy']);
      return values.slice(frame * 2 * size, (frame * 2 + 1) * size);
    };
    expect(rootIn('quaternion', 4, 0)).toEqual(near([0, 0, Math.SQRT1_2, Math.SQRT1_2]));
    expect(rootIn('quaternion', 4, 2)).toEqual(near([0, 0, Math.SQRT1_2, -Math.SQRT1_2]));
    expect(rootIn('6d', 6, 0)).toEqual(near([0, 1, 0, -1, 0, 0]));
  });

  it('keeps every frame of a clip that takes several chunks', () => {
    const description = describeTrial(300, 400);
    const expected = Buffer.from(Float32Array.from(description.positions).fill(NaN, 3, 6).buffer);
    const clip = trialOf(description);
    const copies = [readArrays(run(exportNpz, clip).bytes).clip, read(run(exportC3d, clip).bytes).trial];
    for (const copy of copies)
      expect(expected.equals(Buffer.from(copy.readPositions(0, 400).buffer))).toBe(true);
  });
});

describe('CSV', () => {
  it('keeps text from becoming a formula or another cell', () => {
    expect(csvRow(['=1+1', ' @a', '-2+3', '-1.5', 'a,"b"', 'c;d', 'e\nf', -2, NaN, undefined])).toBe(
      `'=1+1,' @a,'-2+3,-1.5,"a,""b""","c;d","e\nf",-2,,\n`,
    );
  });

  it('tells repeated and blank names apart', () => {
    expect(distinctNames(['a', 'a', 'a#2', '', 'a'])).toEqual(['a', 'a#3', 'a#2', '#4', 'a#4']);
  });

  const trial = trialOf({
    frameRate: 100,
    frameCount: 2,
    firstFrame: 11,
    points: [{ name: '=A' }, { name: 'K', kind: 'angle', unit: 'deg' }],
    positions: [0.1, 2, 3, 4, 5, 6, NaN, NaN, NaN, 7, 8, 9],
    analog: { samplesPerFrame: 2, channels: [{ name: '+Fz', unit: 'N', values: [1, 2, 3, 4.5] }] },
    events: [
      { label: '@off', context: 'Left', time: 0.11 },
      { label: 'on', time: 0.1 },
    ],
  });

  it('writes positions, analog and events on one clock', () => {
    expect(linesOf(trial)).toEqual([
      "frame,time (s),'=A_x (mm),'=A_y (mm),'=A_z (mm),K_x (deg),K_y (deg),K_z (deg)",
      '11,0.1,0.1,2,3,4,5,6',
      '12,0.11,,,,7,8,9',
    ]);
    expect(linesOf(trial, { table: 'analog' })).toEqual([
      "frame,time (s),'+Fz (N)",
      '11,0.1,1',
      '11,0.105,2',
      '12,0.11,3',
      '12,0.115,4.5',
    ]);
    expect(linesOf(trial, { table: 'events' })).toEqual([
      'frame,time (s),label,context,subject,description',
      '11,0.1,on,,,',
      "12,0.11,'@off,Left,,",
    ]);
  });

  it('keeps events on their frames under another rate', () => {
    expect(linesOf(trial, { table: 'events' }, { frameRate: 50 })[2]).toBe("12,0.22,'@off,Left,,");
  });

  it('writes channels, with missing values empty and a guessed unit marked', () => {
    const clip = arm(undefined, { held: Uint8Array.of(0, 0, 1, 0) });
    expect(linesOf(clip, { table: 'channels' }, CM)).toEqual([
      'frame,time (s),Hips_Xposition (cm),Hips_Zrotation (deg)',
      '1,0,0,0',
      '2,0.04,,90',
    ]);
    expect(linesOf(clip)[0]).toContain('Hips_x (assumed ');
  });
});

describe('C3D', () => {
  it('writes joints as markers', () => {
    const { bytes, notes } = run(exportC3d, arm(), {}, CM);
    const { trial, problems } = read(bytes);
    expect([problems, trial.unit.value.name, trial.frameRate.value]).toEqual([[], 'cm', 25]);
    expect([...trial.readPositions(1, 1)]).toEqual(near([1, 0, 0, 1, 2, 0]));
    expect(notes).toContain('Left out: the hierarchy, joint rotations.');
  });

  it('keeps what was recorded with a trial', () => {
    const description = {
      ...describeTrial(2, 2),
      processor: 'dec',
      firstFrame: 70_000,
      points: [{ name: 'Al:A' }, { name: 'Al:K', kind: 'moment', unit: 'Nmm' }],
      subjects: [{ name: 'Al', labelPrefix: 'Al:' }],
      // The largest coordinate sets a step of 0.25.
      positions: [8000, 0, 0, NaN, 0, 0, 1, 2, 3, 4, 5, 6],
      residuals: [0.75, 0, 63.5, 0],
      cameraMasks: [5, 0, 127, 0],
    };
    const { trial } = read(run(exportC3d, trialOf(description)).bytes);
    const { points, subjects, events, forcePlates, firstFrame } = description;
    expect(trial).toMatchObject({ points, subjects, events, forcePlates, firstFrame });
    expect([...trial.readResiduals(0, 2)]).toEqual([0.75, NaN, 63.5, 0]);
    expect([...trial.readCameraMasks(0, 2)]).toEqual([5, 0, 127, 0]);
    expect([...trial.analog.read(2)]).toEqual([-500, -500, -500, -500]);
  });
});

it.each([
  ['rotations in an npy', exportNpy, arm(), { rotations: '6d' }],
  ['rotations of markers', exportNpz, trialOf(describeTrial(2, 2)), { rotations: '6d' }],
  ['channels of markers', exportCsv, trialOf(describeTrial(2, 2)), { table: 'channels' }],
  ['analog of a skeleton', exportCsv, arm(), { table: 'analog' }],
  ['events of a skeleton', exportCsv, arm(), { table: 'events' }],
  ['a name too long for C3D', exportC3d, rig([{ name: 'n'.repeat(256), channels: 'x' }], [[0]]), {}],
])('refuses %s before making a chunk', (_, exporter, clip, options) => {
  expect(() => exporter(sourceOf(clip), options)).toThrow(Refusal);
});
