import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterAll, expect, test, vi } from 'vitest';
import { addConvert } from '../../src/cli/convert';
import { useCli } from '../support/cli';
import { runJudge } from '../support/judges';

vi.mock('../../src/cli/terminal', async (original) => ({ ...(await original()), printNotes: vi.fn() }));

const folder = join(process.env.MOCAP_CORPUS, 'c3d');
const scratch = mkdtempSync(join(tmpdir(), 'mocap-convert-'));
afterAll(() => rmSync(scratch, { recursive: true }));

test.each(readdirSync(folder).filter((name) => name.endsWith('.c3d')))(
  'convert copies %s exactly',
  async (name) => {
    const [input, output] = [join(folder, name), join(scratch, name)];
    const program = new Command().exitOverride();
    addConvert(program);
    await program.parseAsync(['convert', input, output], { from: 'user' }).catch((error) => {
      // A damaged input is copied too, and then reported.
      expect(error.message).toMatch(/^wrote what could be read/);
    });
    expect(readFileSync(output).equals(readFileSync(input))).toBe(true);
  },
);

const { at, copy, json, mocap, read } = useCli();
const acclaim = join(process.env.MOCAP_CORPUS, 'acclaim');

const READ_PAIR = `
import json, sys, ezc3d, numpy as np
a, b = (ezc3d.c3d(path) for path in json.load(sys.stdin))
def values(c3d):
    groups = c3d['parameters'].items()
    return {f'{g}:{k}': repr(np.ravel(p['value']).tolist()) for g, group in groups for k, p in group.items() if k[0] != '_'}
`;

test('ezc3d finds every parameter of a gait trial after --units m', () => {
  const input = join(folder, 'qualisys-gait.c3d');
  expect(mocap('convert', input, 'a.c3d', '--units', 'm').status).toBe(0);
  const judge = `${READ_PAIR}
old, new = values(a), values(b)
changed = [key for key in old if old[key] != '[]' and old[key] != new.get(key)]
error = np.nanmax(np.abs(a['data']['points'][:3] / 1000 - b['data']['points'][:3]))
print(json.dumps({'changed': changed, 'groups': list(b['parameters']), 'error': error}))`;
  const { changed, groups, error } = runJudge(judge, [input, at('a.c3d')]);
  const ofLengthOrStorage =
    /^(POINT:(UNITS|SCALE|DATA_START)|ANALOG:(UNITS|SCALE|OFFSET|GEN_SCALE)|FORCE_PLATFORM:(CORNERS|ORIGIN)|SEG:DATA_LIMITS)$/;
  expect(changed.filter((key) => !ofLengthOrStorage.test(key))).toEqual([]);
  expect(groups).toEqual(expect.arrayContaining(['PROCESSING', 'MANUFACTURER', 'EVENT']));
  expect(error).toBeLessThan(1e-6);
});

test("Theia's rotations at 60 fps are those that SciPy interpolates", () => {
  const input = join(folder, 'theia-rotations.c3d');
  expect(mocap('convert', input, 'a.c3d', '--fps', '60').status).toBe(0);
  const judge = `${READ_PAIR}
from scipy.spatial.transform import Rotation, Slerp
old, new = (np.moveaxis(c3d['data']['rotations'], (0, 1), (2, 3)) for c3d in (a, b))
times, wanted = np.arange(old.shape[1]) / 85, np.arange(new.shape[1]) / 60
errors = [
    np.abs(Slerp(times, Rotation.from_matrix(one[:, :3, :3]))(wanted).as_matrix() - other[:, :3, :3]).max()
    for one, other in zip(old, new) if np.isfinite(one).all()
]
print(json.dumps({'shape': new.shape, 'count': len(errors), 'error': max(errors)}))`;
  const { shape, count, error } = runJudge(judge, [input, at('a.c3d')]);
  // 339 periods at 85 fps hold 239 whole ones at 60.
  expect(shape).toEqual([21, 240, 4, 4]);
  expect(count).toBeGreaterThan(0);
  expect(error).toBeLessThan(1e-4);
});

test('a CMU walk keeps its speed as a C3D in millimetres', () => {
  copy(join(acclaim, 'cmu-08-walk'));
  mocap('convert cmu-08-walk/08_04.amc a.c3d');
  expect(json('info a.c3d')[0].units).toBe('mm');
  expect(json('gait a.c3d').subjects[0].speed).toBeCloseTo(1.05, 1);
});

test('frame 101 of an AMC that skips to it is at 0.833 s', () => {
  copy(join(acclaim, 'frame-gap'));
  expect(json('info frame-gap/jump.amc')[0].frameCount).toBe(236);
  mocap('convert frame-gap/jump.amc a.trc');
  expect(read('a.trc')).toContain('\n101\t0.83333333\t');
});
