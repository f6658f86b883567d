import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';

const corpus = process.env.MOCAP_CORPUS;
const FOLDERS = ['bvh', 'acclaim', 'expmap'];
const copy = fs.mkdtempSync(join(tmpdir(), 'mocap-fix-'));
let before, after, messages: string, files: string[];

function check(...flags: string[]) {
  const args = [join(process.cwd(), 'dist/cli.js'), 'check', '--json', ...flags, ...FOLDERS];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: copy, encoding: 'utf8' });
  return { problems: JSON.parse(stdout), stderr };
}

beforeAll(() => {
  files = FOLDERS.flatMap((folder) =>
    fs.readdirSync(join(corpus, folder), { recursive: true }).map((name) => join(folder, name)),
  ).filter((file) => /\.(?:bvh|asf|amc|txt)$/i.test(file));
  for (const file of files) {
    fs.mkdirSync(join(copy, file, '..'), { recursive: true });
    fs.writeFileSync(join(copy, file), fs.readFileSync(join(corpus, file)));
  }
  before = check().problems;
  ({ problems: after, stderr: messages } = check('--fix'));
}, 120_000);
afterAll(() => fs.rmSync(copy, { recursive: true }));

it.each([
  'assimp-boxing-extra-row',
  'frames-zero-one-row',
  'poser-truncated-last-row',
  'missing-closing-brace',
])('%s comes out clean', (name) => {
  const isIn = ({ file }) => file === join('bvh', `${name}.bvh`);
  expect([before.some(isIn), after.some(isIn)]).toEqual([true, false]);
});

it('leaves interpolation to --unsafe-fixes', () => {
  const file = join('bvh', 'mdm-nan-values.bvh');
  const original = fs.readFileSync(join(corpus, file));
  expect(fs.readFileSync(join(copy, file)).equals(original)).toBe(true);
  const { problems } = check('--fix', '--unsafe-fixes');
  expect(problems.filter((problem) => problem.file === file)).toEqual([]);
  expect(fs.readFileSync(join(copy, `${file}.orig`)).equals(original)).toBe(true);
}, 120_000);

it('says of every problem that remains that it needs a person, and adds none', () => {
  expect(after.length).toBeGreaterThan(0);
  for (const { file, code } of after) {
    expect(before).toContainEqual(expect.objectContaining({ file, code }));
    const lines = messages.split('\n').filter((line) => line.startsWith(`${file}:`));
    expect(lines.join('\n')).toContain(`${code} needs a person`);
  }
});

it('changes no byte of a sound file', () => {
  const sound = files.filter((file) => !before.some((problem) => problem.file === file));
  expect(sound.length).toBeGreaterThan(20);
  const differs = (file) => !fs.readFileSync(join(copy, file)).equals(fs.readFileSync(join(corpus, file)));
  expect(sound.filter(differs)).toEqual([]);
});
