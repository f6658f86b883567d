import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ARM_ASF } from '../../support/armFiles';
import { read as readC3d } from '../../support/c3dBytes';
import { useCli } from '../../support/cli';
import { readGlb } from '../../support/readGlb';

const { at, json, mocap, read, save } = useCli();

/** The root's x is the frame's place in the file, from 1. */
function saveNumbered(...numbers: number[]): void {
  const frames = numbers.map((number, index) => `${number}\nroot ${index + 1} 0 0 0 0 0\nupper 0\n`);
  save({ 'arm.asf': ARM_ASF, 'arm.amc': `:FULLY-SPECIFIED\n:DEGREES\n${frames.join('')}` });
}

/** The root's x in each frame of an output. */
function rootXs(output: string, flags = ''): number[] {
  mocap(`convert arm.amc ${output} ${flags}`.trim());
  mocap(`convert ${output} back.json --force`);
  return JSON.parse(read('back.json')).positions.map(([[x]]) => x);
}

describe("a gap in an AMC's frame numbers", () => {
  it('stays out of the stored frames, and counts in the duration', () => {
    saveNumbered(1, 5, 6);
    mocap('convert arm.amc a.json');
    expect(JSON.parse(read('a.json'))).toMatchObject({ frameCount: 3, frameNumbers: [1, 5, 6] });
    expect(json('info arm.amc --rate 10')[0]).toMatchObject({ frameCount: 3, duration: 0.6 });
  });

  it.each(['a.bvh', 'a.c3d --from-units mm', 'a.trc --from-units mm --from-up Y'])(
    'is held in %s',
    (words) => {
      saveNumbered(1, 5, 6);
      const [output, ...flags] = words.split(' ');
      expect(rootXs(output, flags.join(' '))).toEqual([1, 1, 1, 1, 2, 3]);
    },
  );

  it('keeps the times in a table and in glTF', async () => {
    saveNumbered(1, 101, 102);
    mocap('convert arm.amc a.csv');
    expect(read('a.csv')).toContain('\n101,0.833333333,2,');
    mocap('convert arm.amc a.glb');
    const { tracks } = await readGlb(readFileSync(at('a.glb')));
    expect(Math.max(...tracks.map(({ times }) => times.at(-1)))).toBeCloseTo(101 / 120);
  });

  it('is held when resampling, and kept in a fresh AMC', () => {
    saveNumbered(1, 5, 6, 7);
    expect(rootXs('half.amc', '--fps 60')).toEqual([1, 1, 2, 4]);
    mocap('convert arm.amc a.amc --normalize');
    expect(read('a.amc').match(/^\d+$/gm)).toEqual(['1', '5', '6', '7']);
  });

  it.each([
    ['one wrong number', [1, 2, 900, 4]],
    ['two swapped frames', [1, 3, 2, 4]],
    ['a repeat', [1, 2, 2, 3]],
    ['a new start', [7, 8, 1, 2]],
    ['a jump past the limit', [1, 2, 2e9, 2e9 + 1]],
  ])('is not made of %s', (_, numbers) => {
    saveNumbered(...numbers);
    expect(rootXs('a.bvh')).toEqual([1, 2, 3, 4]);
  });
});

it.each([
  ['--from-units cmu', 'mm', 25.4 / 0.45],
  ['--from-units in', 'mm', 25.4],
  ['--from-units cm', 'cm', 1],
  ['--from-units ft --units in', 'in', 12],
])('a C3D of a skeleton with %s is in %s', (flags, unit, x) => {
  saveNumbered(1, 2);
  mocap(`convert arm.amc a.c3d ${flags}`);
  const { trial } = readC3d(readFileSync(at('a.c3d')));
  expect([trial.unit.value.name, trial.readPositions(0, 1)[0]]).toEqual([unit, expect.closeTo(x, 3)]);
});

it('writes a BVH as deep as can be read, and refuses a deeper one', () => {
  const chain = (length: number): string => {
    const names = Array.from({ length }, (_, index) => `b${index}`);
    const bones = names.map(
      (name) => `begin\nname ${name}\ndirection 0 1 0\nlength 1\naxis 0 0 0 XYZ\nend\n`,
    );
    const links = names.map((name, index) => `${names[index - 1] ?? 'root'} ${name}\n`);
    return `${ARM_ASF.split(':bonedata')[0]}:bonedata\n${bones.join('')}:hierarchy\nbegin\n${links.join('')}end\n`;
  };
  // The root and the End Site are two more levels.
  save({ 'fits.asf': chain(998), 'deep.asf': chain(999) });
  expect([mocap('convert fits.asf fits.bvh').status, mocap('check fits.bvh').status]).toEqual([0, 0]);
  expect(mocap('convert deep.asf deep.bvh')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('nested 1001 deep'),
  });
  expect(existsSync(at('deep.bvh'))).toBe(false);
});
