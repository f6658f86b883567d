import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';

const BVH = `HIERARCHY
ROOT Hips
{
  OFFSET 0 0 0
  CHANNELS 4 Xposition Yposition Zposition Zrotation
  JOINT Head
  {
    OFFSET 0 10 0
    CHANNELS 0
    End Site
    {
      OFFSET 0 5 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.04
0 90 0 0
1.1 90 0 0
2 90 0 90
`;
const BROKEN_BVH = BVH.replace('1.1 90', '1.1 nan');
const ASF = `:version 1.10
:root
order TX TY TZ RX RY RZ
axis XYZ
position 0 0 0
orientation 0 0 0
:bonedata
begin
id 1
name spine
direction 0 1 0
length 2
axis 0 0 0 XYZ
dof rx
end
:hierarchy
begin
root spine
end
`;
const AMC = ':FULLY-SPECIFIED\n:DEGREES\n1\nroot 1 2 3 0 0 0\nspine 0\n2\nroot 4 5 6 0 0 0\nspine 0\n';

let scratch, folder, cli;
beforeAll(() => {
  scratch = fs.mkdtempSync(join(tmpdir(), 'mocap-cli-'));
  cli = join(scratch, 'cli.cjs');
  buildSync({ entryPoints: ['src/cli/main.ts'], outfile: cli, bundle: true, platform: 'node' });
});
beforeEach(() => {
  folder = fs.mkdtempSync(join(scratch, 'case-'));
});
afterAll(() => fs.rmSync(scratch, { recursive: true }));

const at = (name) => join(folder, name);
function save(files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  }
}
const mocap = (...args) => spawnSync(process.execPath, [cli, ...args], { cwd: folder, encoding: 'utf8' });
const jsonOf = (...args) => JSON.parse(mocap(...args, '--json').stdout);
const written = (name = 'out.json') => JSON.parse(fs.readFileSync(at(name), 'utf8'));

describe('check', () => {
  it('passes a sound file and places a fault', () => {
    save({ 'good.bvh': BVH, 'bad.bvh': BROKEN_BVH.replace('nan', '9.0.0') });
    expect(mocap('check', 'good.bvh')).toMatchObject({ status: 0, stdout: '' });
    expect(mocap('check', 'bad.bvh')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^bad\.bvh:20:5: error [a-z-]+: .*9\.0\.0.*\n$/),
    });
    expect(jsonOf('check', 'bad.bvh')).toMatchObject([
      { file: 'bad.bvh', severity: 'error', line: 20, column: 5 },
    ]);
  });

  it('walks folders once each, and goes on after a file that it cannot read', () => {
    save({ 'a/b/步 行.BVH': BROKEN_BVH, 'a/notes.md': 'x', 'a/._c.bvh': '\0', 'a/z.C3D': 'no' });
    fs.symlinkSync(at('a'), at('a/b/loop'), 'junction');
    fs.symlinkSync(at('gone'), at('a/dangling.bvh'), 'junction');
    expect(jsonOf('check', 'a', 'a/b')).toMatchObject([
      { file: join('a/b/步 行.BVH'), line: 20 },
      { file: join('a/dangling.bvh'), code: 'unreadable-file', severity: 'error' },
      { file: join('a/z.C3D'), offset: expect.any(Number) },
    ]);
  });

  it('passes over a .txt that holds no exponential maps', () => {
    save({ 'a/notes.txt': '1, 2, nan\n', 'a/walk.txt': `0${',0'.repeat(98)}\nnan${',0'.repeat(98)}\n` });
    expect(jsonOf('check', 'a')).toMatchObject([{ file: join('a/walk.txt'), line: 2 }]);
  });

  it("reports an ASF's problem once, on the ASF", () => {
    save({ 's.asf': ASF.replace('length 2', 'length 2.0.0'), 's_1.amc': AMC, 's_2.amc': AMC });
    for (const paths of [['.'], ['s_1.amc'], ['s_1.amc', at('s_2.amc'), 's.asf']]) {
      expect(jsonOf('check', ...paths)).toMatchObject([{ file: 's.asf', line: 12 }]);
    }
  });

  it('ends quietly when its reader leaves', async () => {
    save({ 'bad.bvh': BROKEN_BVH.replace('nan', '9.0.0') });
    const child = spawn(process.execPath, [cli, 'check', '--json', 'bad.bvh'], { cwd: folder });
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
    expect([stderr.join(''), status]).toEqual(['', 1]);
  });

  it('fails when its output cannot be written', () => {
    save({ 'good.bvh': BVH, 'read-only': '' });
    const out = fs.openSync(at('read-only'), 'r');
    const run = spawnSync(process.execPath, [cli, 'check', '--json', at('good.bvh')], {
      stdio: ['ignore', out, 'pipe'],
    });
    fs.closeSync(out);
    expect([run.status, String(run.stderr)]).toEqual([
      1,
      expect.stringMatching(/^mocap: cannot write the output: .*\n$/),
    ]);
  });
});

describe('info', () => {
  it('marks guesses', () => {
    save({ 'walk.asf': ASF, 'walk.amc': AMC });
    expect(mocap('info', 'walk.amc').stdout).toMatch(/Frame rate +120 fps, assumed\n[^]*Skeleton +walk\.asf/);
    expect(jsonOf('info', 'walk.amc', '--rate', '50')).toMatchObject([
      { format: 'amc', frameCount: 2, frameRate: 50, duration: 0.04, assumed: ['units', 'up'] },
    ]);
  });

  it('keeps control characters off the terminal, and in the data', () => {
    const name = 'a\x9b31m\u202e.bvh';
    save({ [name]: BVH.replace('Head', '\x1b[31m').replace('1.1', '\x1b[2J') });
    const runs = [mocap('check', '.'), mocap('info', '--json', '.'), mocap('info', '\x1b[2J.bvh')];
    for (const { stdout, stderr } of runs) expect(stdout + stderr).toMatch(/^(?:[^\p{Cc}\u202e]|\n)+$/u);
    expect(JSON.parse(runs[1].stdout)[0].file).toBe(name);
  });

  it('decodes with a byte-order mark and with --encoding', () => {
    const text = BVH.replace('Head', 'Tête');
    save({
      'bom.bvh': `\ufeff${text}`,
      'old.bvh': Buffer.from(text, 'latin1'),
      'wide.bvh': Buffer.from(`\ufeff${text}`, 'utf16le'),
    });
    for (const args of [
      ['bom.bvh'],
      ['old.bvh', '--encoding', 'latin1'],
      ['wide.bvh', '--encoding', 'utf-16le'],
    ]) {
      expect(jsonOf('info', ...args)).toMatchObject([{ names: ['Hips', 'Tête'], errors: 0, warnings: 0 }]);
    }
  });
});

describe('convert', () => {
  it('writes world positions', () => {
    save({ 'a.bvh': BVH });
    expect(mocap('convert', 'a.bvh', 'out.json', '--frames', '1:')).toMatchObject({
      status: 0,
      stdout: '',
      stderr: '',
    });
    expect(written()).toEqual({
      format: 'bvh',
      frameCount: 2,
      frameRate: 25,
      firstFrame: 2,
      startTime: 0.04,
      units: null,
      names: ['Hips', 'Head'],
      positions: [
        [
          [1.1, 90, 0],
          [1.1, 100, 0],
        ],
        [
          [2, 90, 0],
          [-8, 90, 0],
        ],
      ],
    });
  });

  it('takes a skeleton, a rate and a zeroed root', () => {
    save({ 'x/y/z/other.asf': ASF, 'a.amc': AMC, 'a.asf': ASF.replace('length 2', 'length 7') });
    mocap('convert', 'a.amc', 'out.json', '--skeleton', 'x/y/z/other.asf', '--rate', '60', '--zero-root');
    const { frameRate, positions } = written();
    expect([frameRate, positions[1].flat()]).toEqual([60, [0, 0, 0, 0, 2, 0]]);
  });

  it('writes what is readable, and nothing if nothing is', () => {
    save({ 'bad.bvh': BROKEN_BVH.replace('nan', '9.0.0'), 'empty.bvh': '' });
    expect(mocap('convert', 'bad.bvh', 'out.json')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('bad.bvh:20:5'),
    });
    expect(written().positions[1][0]).toEqual([1.1, 90, 0]);
    expect(mocap('convert', 'empty.bvh', 'none.json').status).toBe(1);
    expect(fs.readdirSync(folder).sort()).toEqual(['bad.bvh', 'empty.bvh', 'out.json']);
  });

  it('replaces a file only by force, and never the input', () => {
    save({ 'a.bvh': BVH, 'out.json': '"mine"' });
    fs.linkSync(at('a.bvh'), at('link.json'));
    expect([mocap('convert', 'a.bvh', 'out.json').status, written()]).toEqual([1, 'mine']);
    expect([mocap('convert', 'a.bvh', 'out.json', '--force').status, written().frameCount]).toEqual([0, 3]);
    expect(mocap('convert', 'a.bvh', 'link.json', '--force').status).toBe(2);
    expect(fs.readFileSync(at('link.json'), 'utf8')).toBe(BVH);
  });
});

describe('usage', () => {
  it.each([
    '',
    'play',
    'check',
    'check a.bvh --encoding klingon',
    'convert a.bvh out.dae',
    'convert a.bvh out.json --rate 0',
    'convert a.bvh out.json --frames 2:1',
    'convert a.bvh out.json --frames 3:',
  ])('"mocap %s" exits with 2', (line) => {
    save({ 'a.bvh': BVH });
    const { status, stdout, stderr } = mocap(...line.split(' ').filter(Boolean));
    expect([status, stdout, fs.readdirSync(folder)]).toEqual([2, '', ['a.bvh']]);
    expect(stderr).not.toBe('');
  });

  it.each(['check', 'info', 'convert', 'dataset', 'train', 'generate'])(
    'the help of %s has an example',
    (command) => {
      expect(mocap(command, '--help')).toMatchObject({
        status: 0,
        stdout: expect.stringContaining(`Examples:\n  mocap ${command} `),
      });
    },
  );
});
