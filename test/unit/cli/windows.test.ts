import { expect, it } from 'vitest';
import { expandWildcards, mendQuote, refuseWindowsName } from '../../../src/cli/windowsArguments';
import { reasonOf } from '../../../src/platform/reasonOf';
import { useCli } from '../../support/cli';

const { at, save } = useCli();

const FILES =
  'b.BVH a.bvh ._a.bvh a.bvh.bak take[1].c3d take1.c3d s3 s1/步_行.amc s1/s.asf s2/run.amc s2/x/y.amc (1)/!a+.bvh';

it.each([
  ['*.bvh', ['a.bvh', 'b.BVH']],
  ['?.bvh', ['a.bvh', 'b.BVH']],
  ['take[1].*', ['take[1].c3d']],
  ['s*', ['s1', 's2', 's3']],
  ['s*/*.amc', ['s1/步_行.amc', 's2/run.amc']],
  ['s?\\S.ASF', ['s1/s.asf']],
  ['(1)/!a+.*', ['(1)/!a+.bvh']],
  ['*.trc', ['*.trc']],
  ['absent/*', ['absent/*']],
])('expands %s', async (pattern, paths) => {
  save(Object.fromEntries(FILES.split(' ').map((name) => [name, ''])));
  expect(await expandWildcards(at(pattern))).toEqual(paths.map(at));
});

it('takes the start of a long path for no wildcard', async () => {
  const path = '\\\\?\\C:\\lab\\A.bvh';
  expect(await expandWildcards(path)).toEqual([path]);
});

it('gives a quoted folder its last backslash back, and leaves other quotes alone', () => {
  const mend = (argument) => mendQuote(argument, (path) => path === 'my takes');
  expect(['my takes"', '.\\new one"', 'heel 5"', '"a"'].map(mend)).toEqual([
    'my takes\\',
    '.\\new one\\',
    'heel 5"',
    '"a"',
  ]);
  expect(() => mend('my takes" --json')).toThrow('"my takes\\" hides its closing quote');
});

it('refuses the names of devices and streams as outputs', () => {
  for (const name of ['CON.json', 'out\\aux.bvh', 'C:/lpt1.a.csv'])
    expect(() => refuseWindowsName(name)).toThrow('for a device');
  expect(() => refuseWindowsName('C:\\out\\12:30.csv')).toThrow('no : in a name');
  expect(() => refuseWindowsName('*.glb')).toThrow('no * in a name');
  for (const name of ['C:a.bvh', '\\\\?\\C:\\a.bvh', 'console.json', 'com10.bvh', 'out\\', 'D:\\'])
    expect(() => refuseWindowsName(name)).not.toThrow();
});

it('says what a refused rename means on Windows', () => {
  expect(reasonOf(new Error("EPERM: operation not permitted, rename 'C:\\.tmp' -> 'C:\\a.csv'"))).toMatch(
    /open in another program/,
  );
  expect(reasonOf(new Error("EPERM: operation not permitted, open 'C:\\.tmp'"))).toBe(
    'operation not permitted',
  );
});
