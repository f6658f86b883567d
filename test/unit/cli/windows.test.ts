import { win32 } from 'node:path';
import { expect, it } from 'vitest';
import { expandWildcards, mendQuote, refuseWindowsName } from '../../../src/cli/windowsArguments';
import { reasonOf } from '../../../src/platform/reasonOf';

const FOLDERS = {
  'c:\\lab': ['b.BVH', 'a.bvh', '._a.bvh', 'a.bvh.bak', 'take[1].c3d', 'take1.c3d', 's1/', 's2/', 's3'],
  'c:\\lab\\s1': ['步 行.amc', 's.asf'],
  'c:\\lab\\s2': ['run.amc'],
  '\\\\server\\share\\': ['x.bvh'],
  '\\\\?\\c:\\lab': ['a.bvh'],
};
const files = {
  list: async (folder: string) =>
    FOLDERS[win32.resolve('c:\\lab', folder).toLowerCase()].map((name) => ({
      name: name.replace('/', ''),
      isFolder: name.endsWith('/'),
    })),
};

it.each([
  ['*.bvh', ['a.bvh', 'b.BVH']],
  ['C:/Lab\\?.bvh', ['C:/Lab\\a.bvh', 'C:/Lab\\b.BVH']],
  ['c:a*h', ['c:a.bvh']],
  ['take[1].*', ['take[1].c3d']],
  ['s*/*.amc', ['s1\\步 行.amc', 's2\\run.amc']],
  ['.\\s?\\S.ASF', ['.\\s1\\s.asf']],
  ['\\\\server\\share\\*', ['\\\\server\\share\\x.bvh']],
  ['\\\\?\\C:\\lab\\*.bvh', ['\\\\?\\C:\\lab\\a.bvh']],
  ['\\\\?\\C:\\lab\\A.bvh', ['\\\\?\\C:\\lab\\A.bvh']],
  ['*.trc', ['*.trc']],
  ['absent\\*', ['absent\\*']],
])('expands %s', async (pattern, paths) => {
  expect(await expandWildcards(pattern, files)).toEqual(paths);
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
