// The fixtures are as NumPy, joblib and PyTorch wrote them: see test/fixtures/python/generate.py.
import { existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useCli } from '../../support/cli';
import { npy } from '../../support/npyBytes';
import { skipOnWindows } from '../../support/skipOnWindows';

const { at, mocap, json, save, read, copy } = useCli();
const FIXTURES = 'test/fixtures/python';
const NOT_BODIES = /^(?:generate|weights|results|joblib-xz)/;

const pickle = (...parts: string[]) => Buffer.from(parts.join(''), 'latin1');
const step = (from: number[], to: number[]) => to.map((value, axis) => value - from[axis]);
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));

test('every container gives the same two frames, and a folder search passes over the rest', () => {
  const names = readdirSync(FIXTURES);
  // A file's name would clash with another's in the output.
  save(
    Object.fromEntries(
      names.map((name) => [
        `in/${name.replace('.', '-')}.${name.split('.')[1]}`,
        readFileSync(`${FIXTURES}/${name}`),
      ]),
    ),
  );
  const { status, stderr } = mocap('convert in out --to json');
  expect([status, stderr]).toEqual([0, expect.stringContaining('passed over 3 files with no motion')]);
  const bodies = names.filter((name) => !NOT_BODIES.test(name));
  expect(bodies).toHaveLength(19);
  for (const name of bodies) {
    const { positions, frameRate } = JSON.parse(read(`out/${name.replace('.', '-')}.json`));
    const [[pelvis, left, right], [nextPelvis, nextLeft, nextRight]] = positions;
    const hips = left[0] - right[0];
    expect([pelvis[0], pelvis[2], ...step(pelvis, nextPelvis)], name).toEqual(near([1, 3, 3, 3, 3]));
    // A quarter turn about Y takes +X to −Z.
    expect([hips > 0.1, step(nextRight, nextLeft)], name).toEqual([true, near([0, 0, -hips])]);
    expect(frameRate, name).toBe(name === 'frames.pkl' ? 30 : 25);
  }
});

test("people, and a tracker's world and camera, are items", () => {
  copy(`${FIXTURES}/people.pkl`, `${FIXTURES}/gvhmr.pt`);
  expect(json('info people.pkl gvhmr.pt').map(({ items }) => items.map(({ name }) => name))).toEqual([
    ['7', '9'],
    ['smpl_params_global', 'smpl_params_incam'],
  ]);
  mocap('convert people.pkl second.json --item 1');
  expect(JSON.parse(read('second.json')).positions[0][0][0]).toBeCloseTo(11);
});

test("MDM's batch is cut to its lengths and named by its prompts", () => {
  copy(`${FIXTURES}/results.npy`);
  expect(json('info results.npy')[0].items).toMatchObject([
    { name: 'a person walks', frameCount: 5 },
    { name: '跳', frameCount: 3 },
  ]);
  mocap('convert results.npy out.json --item 跳');
  // The values count up through batch × 22 × 3 × 5.
  expect(JSON.parse(read('out.json')).positions.map((pose) => pose[1])).toEqual([
    [345, 350, 355],
    [346, 351, 356],
    [347, 352, 357],
  ]);
});

test('nothing in a pickle is run, and each limit is named', () => {
  // Each list holds the one before it twice.
  const doubling = Array.from({ length: 30 }, () => '2\x86');
  save({
    'runs.pkl': pickle("cbuiltins\nopen\n(S'ran.txt'\nS'w'\ntR."),
    'deep.pkl': pickle('\x80\x02N', '\x85'.repeat(100_000), '.'),
    'doubling.pkl': pickle('\x80\x02N', ...doubling, '.'),
    'itself.pkl': pickle('\x80\x02]2a.'),
    'endless.pkl': pickle('\x80\x02', 'N0'.repeat(2_000_001), '.'),
    'false-size.pkl': pickle('\x80\x04\x8e\0\0\0\0\0\x01\0\0.'),
    'bomb.pkl': deflateSync(Buffer.alloc(70 * 2 ** 20), { level: 1 }),
    'letter.pkl': 'Dear diary,',
    'xz.pkl': readFileSync(`${FIXTURES}/joblib-xz.pkl`),
  });
  const expected = {
    'runs.pkl': /shape \(\)/,
    'deep.pkl': /nested over 32/,
    'doubling.pkl': /refers to over/,
    'itself.pkl': /no arrays/,
    'endless.pkl': /opcodes/,
    'false-size.pkl': /cut short/,
    'bomb.pkl': /far more memory/,
    'letter.pkl': /expected a pickle/,
    'xz.pkl': /compressed with xz/,
  };
  const problems = json(`check ${Object.keys(expected).join(' ')}`);
  expect(Object.fromEntries(problems.map(({ file, message }) => [file, message]))).toEqual(
    Object.fromEntries(Object.entries(expected).map(([file, cause]) => [file, expect.stringMatching(cause)])),
  );
  expect(existsSync(at('ran.txt'))).toBe(false);
});

test('a larger pickle may have more arrays and opcodes', () => {
  const frame = readFileSync(`${FIXTURES}/protocol-2.pkl`, 'latin1').slice(2, -1);
  const others = Array.from({ length: 21_000 }, (_, key) => `V${key}\nK\x01s`).join('');
  // The padding is one string of 22 MB, which is dropped.
  const padding = ['B\0\0\x50\x01', '\0'.repeat(0x1500000), '0'];
  save({
    'small.pkl': pickle('\x80\x02', frame, others, '.'),
    'large.pkl': pickle('\x80\x02', ...padding, 'N0'.repeat(2_000_001), frame, others, '.'),
  });
  expect(json('check small.pkl')[0].message).toMatch(/the limit is 20000/);
  expect(json('info large.pkl')[0].frameCount).toBe(2);
});

test('files of 5 GB are turned down by their start', (context) => {
  skipOnWindows(context, 'a file is not sparse there unless asked');
  save({
    'big/new.pt': readFileSync(`${FIXTURES}/weights.pt`),
    'big/old.pt': readFileSync(`${FIXTURES}/weights-legacy.pt`),
    'big/plain.pkl': pickle('\x80\x04\x8e\0\0\0\0\x01\0\0\0'),
    'big/table.npy': npy([1_310_720, 1024]),
  });
  const names = readdirSync(at('big')).map((name) => `big/${name}`);
  for (const name of names) truncateSync(at(name), 5 * 2 ** 30);
  expect(json(`check ${names.join(' ')}`).map(({ message }) => message)).toEqual(
    [/checkpoint/, /checkpoint/, /5120 MB/, /\(1310720, 1024\)/].map((cause) => expect.stringMatching(cause)),
  );
  expect(mocap('check big').stderr).toContain('passed over 4 files');
});
