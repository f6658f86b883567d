// Every tool, through the SDK's client and the built command line.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { buildC3d, ints, real, texts } from '../../support/c3dBytes';
import { subjectFile, subjectTrial } from '../../support/gaitSubject';
import { armFile } from '../../support/gltfFiles';
import { connectMcp } from '../../support/mcpClient';
import { npy } from '../../support/npyBytes';
import { LEG_MOT, LEG_OSIM } from '../../support/opensimFiles';
import { skipOnWindows } from '../../support/skipOnWindows';
import { modelFile, motionFile } from '../../support/smplFiles';
import { trcText } from '../../support/trcText';

const scratch = mkdtempSync(join(tmpdir(), 'mocap-mcp-'));
/** The server has `served`, and `..` leads to the rest. */
const at = (path: string) => join(scratch, 'served', path);
function save(files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  }
}
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));

let server: Awaited<ReturnType<typeof connectMcp>>;
const call = (name: string, input: object) => server.call(name, input);
const codeOf = async (name: string, input: object) => (await call(name, input)).error?.code;
async function pictureOf(input: object) {
  const [, image] = (await server.raw('render', input)).content;
  return PNG.sync.read(Buffer.from(image.data, 'base64'));
}

beforeAll(async () => {
  save({
    'arm.bvh': ARM_BVH,
    'pair/arm.amc': ARM_AMC,
    'pair/arm.asf': ARM_ASF,
    '../private/arm.bvh': ARM_BVH,
  });
  for (const name of ['walk.bvh', 'walk.c3d', 'character.glb']) cpSync(join('samples', name), at(name));
  server = await connectMcp(at(''));
});
afterEach(() => expect(server.faults).toEqual([]));
afterAll(async () => {
  await server.client.close();
  rmSync(scratch, { recursive: true });
});

describe('the tools', () => {
  it('are listed, and just convert writes', async () => {
    const { tools } = await server.client.listTools();
    expect(tools.map(({ name }) => name).join(' ')).toBe(
      'inspect check pose render measure gait compare convert',
    );
    expect(tools.filter((tool) => !tool.annotations.readOnlyHint).map(({ name }) => name)).toEqual([
      'convert',
    ]);
    for (const { inputSchema } of tools) expect(inputSchema.required).toContain('path');
    expect(tools.at(-1).inputSchema.properties.operations.description).toContain(
      'resample(frameRate: a number above zero; from?',
    );
    // A model reads all this in every conversation.
    expect(JSON.stringify(tools).length).toBeLessThan(20_000);
  });

  it('inspect marks guesses until they are stated, and pages names and folders', async () => {
    const { structuredContent } = await server.raw('inspect', { path: 'arm.bvh', limit: 1 });
    expect(structuredContent).toMatchObject({
      frameCount: 2,
      frameRate: 25,
      assumed: ['units', 'up'],
      names: ['Hips'],
      page: { total: 2, nextOffset: 1 },
    });
    const rest = await call('inspect', { path: 'arm.bvh', offset: 1, units: 'mm', up: '+Z' });
    expect(rest).toMatchObject({ names: ['Arm'], units: 'mm', up: '+Z', assumed: [] });
    expect(rest.page).toEqual({ offset: 1, total: 2 });
    expect((await call('inspect', { path: 'pair' })).files).toMatchObject([
      { file: 'pair/arm.amc', frameCount: 2 },
    ]);
  });

  it('check places a problem, in a file or a folder', async () => {
    save({ 'bad/arm.bvh': ARM_BVH.replace('90 45', '90 oops'), 'bad/good.bvh': ARM_BVH });
    const problems = [{ file: 'bad/arm.bvh', code: 'not-a-number', line: 20, column: 10 }];
    expect(await call('check', { path: 'bad/arm.bvh' })).toMatchObject({ errors: 1, problems });
    expect(await call('check', { path: 'bad' })).toMatchObject({ fileCount: 2, problems });
    expect((await call('pose', { path: 'bad/arm.bvh' })).notes[0]).toContain('not-a-number');
  });

  it('check takes a later page from the same reading, until a file changes', async () => {
    const broken = ARM_AMC.replace(/ \S+\s*$/, ' oops\n');
    save({ 'pages/arm.asf': ARM_ASF, 'pages/in/a.amc': broken, 'pages/in/b.amc': broken });
    const page = (offset: number) => call('check', { path: 'pages/in', offset, limit: 1 });
    expect(await page(0)).toMatchObject({ fileCount: 3, errors: 2 });
    // The skeleton lies above the folder, so just a new reading misses it.
    rmSync(at('pages/arm.asf'));
    expect(await page(1)).toMatchObject({ fileCount: 3, problems: [{ file: 'pages/in/b.amc' }] });
    save({ 'pages/in/b.amc': ARM_AMC });
    expect(await page(1)).toMatchObject({ fileCount: 2 });
  });

  it('pose gives positions, channels and gaps', async () => {
    expect(await call('pose', { path: 'arm.bvh', frame: 1, joints: ['Arm'] })).toMatchObject({
      time: 0.04,
      joints: [
        { index: 1, position: near([-3, 5, 3]), channels: [{ name: 'Xrotation', value: 45, unit: 'deg' }] },
      ],
    });
    save({
      'gap.trc': trcText(
        ['A', 'B'],
        [
          [
            [1, 2, 3],
            [NaN, NaN, NaN],
          ],
        ],
      ),
    });
    expect(await call('pose', { path: 'gap.trc' })).toMatchObject({
      units: 'mm',
      joints: [{ position: [1, 2, 3] }, { position: null }],
    });
  });

  it('render gives a picture of a file or a folder, and writes nothing', async () => {
    const before = readdirSync(at(''));
    const { width, height, data } = await pictureOf({
      path: 'walk.bvh',
      frame: 9,
      transparent: true,
      size: { width: 90, height: 120 },
    });
    const alphas = data.filter((_, index) => index % 4 === 3);
    expect([width, height, alphas[0], Math.max(...alphas)]).toEqual([90, 120, 0, 255]);
    expect((await pictureOf({ path: 'pair' })).width).toBeGreaterThan(100);
    expect(readdirSync(at(''))).toEqual(before);
    expect(await codeOf('render', { path: 'walk.bvh', size: { width: 1e5, height: 1e5 } })).toBe(
      'bad-request',
    );
  });

  it("measure takes each of a file's clips, and a floor", async () => {
    const { clips, measureUnits } = await call('measure', { path: 'character.glb' });
    expect(clips.map(({ itemName }) => itemName)).toEqual(['Walk', 'Wave', 'Jump']);
    const [raised] = (await call('measure', { path: 'character.glb', item: 'Wave', floorHeight: 0.3 })).clips;
    expect([raised.penetration, measureUnits.penetration]).toEqual([expect.closeTo(0.3, 1), 'm']);
  });

  it('gait finds the speed that the sample was made with', async () => {
    const [walker] = (await call('gait', { path: 'walk.c3d', list: 'strides', leaveOut: ['L1'], limit: 2 }))
      .subjects;
    expect(walker).toMatchObject({
      speed: expect.closeTo(1.25, 1),
      leftOut: ['L1'],
      page: { nextOffset: 2 },
    });
    expect(walker.strides).toHaveLength(2);
    expect((await call('gait', { path: 'pair' })).files).toMatchObject([
      { file: 'pair/arm.amc', error: expect.any(String) },
    ]);
  });

  it('compare measures a shift, and says what it assumes', async () => {
    save({ 'shifted.bvh': ARM_BVH.replace('0 0 0 0 12.5\n1 2 3', '0 0 2 0 12.5\n1 2 5') });
    expect(
      await call('compare', { path: 'arm.bvh', other: 'shifted.bvh', list: 'frameErrors' }),
    ).toMatchObject({
      meanError: expect.closeTo(2, 4),
      rootAlignedMeanError: expect.closeTo(0, 4),
      frameErrors: near([2, 2]),
      assumed: expect.arrayContaining(['a.unit']),
    });
  });

  it('compare pairs two folders, worst first and in metres', async () => {
    const shifted = ARM_BVH.replace('0 0 0 0 12.5\n1 2 3', '0 0 2 0 12.5\n1 2 5');
    save({ 'a/same.bvh': ARM_BVH, 'a/wrong.bvh': ARM_BVH, 'a/lone.bvh': ARM_BVH, 'a/empty.bvh': ARM_BVH });
    save({ 'b/same.bvh': ARM_BVH, 'b/wrong.bvh': shifted, 'b/empty.bvh': '' });
    const answer = await call('compare', {
      path: 'a',
      other: 'b',
      units: 'cm',
      otherReading: { units: 'cm' },
      limit: 1,
    });
    expect(answer).toMatchObject({
      units: 'm',
      overall: { meanError: expect.closeTo(0.01, 5), clipCount: 2, failedCount: 1, assumed: [] },
      clips: [{ file: 'a/wrong.bvh', other: 'b/wrong.bvh', meanError: expect.closeTo(0.02, 5) }],
      unpaired: ['a/lone.bvh'],
      page: { total: 3, nextOffset: 1 },
    });
  });

  it('convert applies operations, and brings the skeleton along', async () => {
    const operations = [
      { kind: 'crop', frames: { start: 1 } },
      { kind: 'scale', factor: 2 },
    ];
    expect(await call('convert', { path: 'arm.bvh', output: 'made/arm.json', operations })).toMatchObject({
      output: 'made/arm.json',
    });
    expect(JSON.parse(readFileSync(at('made/arm.json'), 'utf8')).positions[0][1]).toEqual(near([-6, 10, 6]));
    expect((await call('convert', { path: 'pair/arm.amc', output: 'far/off/a.amc' })).sidecars).toEqual([
      'far/off/arm.asf',
    ]);
  });

  it('say what is wrong, and what to do next', async () => {
    const cases: [string, object, RegExp][] = [
      ['pose', { path: 'none.bvh' }, /no such file.*Call inspect/],
      ['pose', { path: 'arm.bvh', frame: 2 }, /has 2 frames/],
      ['pose', { path: 'arm.bvh', joints: ['Leg'] }, /inspect lists/],
      ['pose', { path: 'arm.bvh', frames: 1 }, /frames/],
      ['pose', { path: 'arm.bvh', encoding: 'morse' }, /utf-8/],
      ['gait', { path: 'arm.bvh' }, /feet/],
      ['inspect', { path: 'arm.bvh', list: 'parameters' }, /Just a C3D/],
      ['compare', { path: 'arm.bvh', other: 'pair' }, /two folders/],
      ['compare', { path: 'arm.bvh', other: 'arm.bvh', otherReading: { rate: 1 } }, /otherReading.*rate/],
      ['convert', { path: 'arm.bvh', output: '.vscode/settings.json' }, /start with a dot/],
      [
        'convert',
        { path: 'arm.bvh', output: 'a.bvh', operations: [{ kind: 'scale' }] },
        /factor.*above zero/,
      ],
      ['convert', { path: 'arm.bvh', output: 'a.sh' }, /\.glb/],
      ['convert', { path: 'arm.bvh', output: 'a.glb', table: 'events' }, /no effect/],
      [
        'convert',
        { path: 'arm.bvh', output: 'a.bvh', operations: [{ kind: 'resample', fps: 9 }] },
        /fps.*takes frameRate/,
      ],
    ];
    for (const [name, input, pattern] of cases) {
      const { isError, content } = await server.raw(name, input);
      expect([isError, content[0].text]).toEqual([true, expect.stringMatching(pattern)]);
    }
  });

  it('cut long text from a file, and show what is invisible in it', async () => {
    save({ 'long.trc': trcText([`L\u202e${'x'.repeat(5000)}`], [[[1, 2, 3]]]) });
    const [name] = (await call('inspect', { path: 'long.trc' })).names;
    expect([name.slice(0, 3), name.length < 1000]).toEqual(['L\ufffdx', true]);
  });

  it('put fewer entries on a page when they are long', async () => {
    const names = Array.from({ length: 100 }, (_, index) => `${index}`.padEnd(700, '0123456789'[index % 10]));
    save({ 'wordy.trc': trcText(names, [names.map(() => [1, 2, 3])]) });
    const answer = await call('inspect', { path: 'wordy.trc' });
    expect(JSON.stringify(answer).length).toBeLessThan(20_000);
    expect(answer.page).toEqual({ offset: 0, total: 100, nextOffset: answer.names.length });
  });

  it('go on after a call that is cancelled, or that takes all memory', async () => {
    const small = await connectMcp(at(''), ['--max-old-space-size=64']);
    const slow = { path: 'character.glb', poses: 24, size: { width: 2000, height: 2000 } };
    await expect(
      small.client.callTool({ name: 'render', arguments: slow }, undefined, { timeout: 1 }),
    ).rejects.toThrow('timed out');
    save({
      'huge/a.osim': `<OpenSimDocument Version="40000"><Model>${'<a b="1"/>'.repeat(5e5)}</Model></OpenSimDocument>`,
    });
    expect((await small.call('inspect', { path: 'huge/a.osim' })).error.message).toContain('too much memory');
    rmSync(at('huge'), { recursive: true });
    expect((await small.call('inspect', { path: 'arm.bvh' })).frameCount).toBe(2);
    await small.client.close();
  });
});

describe('the folder', () => {
  const privateFiles = () => readdirSync(at('../private'));

  it('is not left by any path of any tool', async () => {
    symlinkSync(at('../private'), at('linked'), 'junction');
    const paths = [
      '../private/arm.bvh',
      'pair/../../private/arm.bvh',
      '..\\private\\arm.bvh',
      at('../private/arm.bvh'),
      'linked/arm.bvh',
      'linked/none.bvh',
      'linked',
      '..',
      `${at('')}-twin/arm.bvh`,
    ];
    const angles = (fields: object) => ({
      path: 'walk.c3d',
      output: 'angles.c3d',
      operations: [{ kind: 'jointAngles', ...fields }],
    });
    for (const path of paths) {
      const calls: [string, object][] = [
        ...['inspect', 'check', 'pose', 'render', 'measure', 'gait'].map((name): [string, object] => [
          name,
          { path },
        ]),
        ['pose', { path: 'pair/arm.amc', skeleton: path }],
        ['compare', { path: 'arm.bvh', other: path }],
        ['compare', { path: 'arm.bvh', other: 'arm.bvh', otherReading: { skeleton: path } }],
        ['render', { path: 'arm.bvh', with: [path] }],
        ['render', { path: 'arm.bvh', character: path }],
        ['convert', { path, output: 'copy.bvh' }],
        ['convert', { path: 'arm.bvh', output: `${path}/new/copy.bvh` }],
        ['convert', angles({ static: path })],
        ['convert', angles({ measurementFile: path })],
      ];
      for (const [name, input] of calls)
        expect(await codeOf(name, input), JSON.stringify(input)).toBe('outside-folder');
    }
    expect(privateFiles()).toEqual(['arm.bvh']);
    expect(JSON.stringify(await call('inspect', { path: '.', limit: 200 }))).not.toContain('linked/');
  });

  it('takes any path that stays within it', async () => {
    symlinkSync(at('pair'), at('alias'), 'junction');
    for (const path of [at('pair/arm.amc'), './bad/../pair/arm.amc', 'pair\\arm.amc', 'alias/arm.amc'])
      expect((await call('inspect', { path })).frameCount, path).toBe(2);
  });

  it('bounds the search for sidecars', async () => {
    const row = (value: number) =>
      Array.from({ length: 263 }, (_, column) => value + Math.sin(column * column));
    const sidecars = {
      'top.asf': ARM_ASF,
      'top.osim': LEG_OSIM,
      'Mean.npy': npy([263], row(0)),
      'Std.npy': npy([263], row(2)),
    };
    save({ 'top.amc': ARM_AMC, 'top.mot': LEG_MOT, 'top.npy': npy([2, 263], [...row(0), ...row(0.1)]) });
    const answers = () =>
      Promise.all(['top.amc', 'top.mot', 'top.npy'].map((path) => call('pose', { path })));
    const alone = await answers();
    save(Object.fromEntries(Object.entries(sidecars).map(([name, content]) => [`../${name}`, content])));
    expect(await answers()).toEqual(alone);
    save(sidecars);
    for (const [index, answer] of (await answers()).entries()) expect(answer).not.toEqual(alone[index]);
    for (const name of Object.keys(sidecars)) rmSync(at(name));
  });

  it('is not left by a link to a file, a sidecar, a side file or a body model', async (context) => {
    skipOnWindows(context, 'a link to a file needs special rights');
    const arm = armFile();
    const hidden = {
      'arm.asf': ARM_ASF,
      'arm.bin': arm.binary,
      'SMPLH_FEMALE.npz': modelFile('SMPL-H'),
      'Roe.mp': '$LLegLength = 777\n$RLegLength = 777\n',
    };
    save({
      'links/arm.amc': ARM_AMC,
      'links/arm.gltf': arm.gltf('arm.bin'),
      'links/up.gltf': arm.gltf('../../kept/arm.bin'),
      'links/trial.c3d': subjectFile([{}]),
      'body.npz': motionFile(),
      '../kept/arm.bvh': ARM_BVH,
    });
    for (const [name, content] of Object.entries({ ...hidden, 'arm.bvh': ARM_BVH })) {
      save({ [`../kept/${name}`]: content });
      symlinkSync(at(`../kept/${name}`), at(`links/${name}`));
    }
    expect(await codeOf('pose', { path: 'links/arm.bvh' })).toBe('outside-folder');
    expect(await codeOf('pose', { path: 'links/arm.amc' })).toBe('no-clip');
    for (const path of ['links/arm.gltf', 'links/up.gltf'])
      expect((await call('check', { path })).errors, path).toBeGreaterThan(0);
    expect((await call('inspect', { path: 'body.npz', skeleton: 'links' })).assumed).toContain('body');
    save({ 'models/SMPLH_FEMALE.npz': hidden['SMPLH_FEMALE.npz'] });
    expect((await call('inspect', { path: 'body.npz', skeleton: 'models' })).assumed).not.toContain('body');
    const angles = await call('convert', {
      path: 'links/trial.c3d',
      output: 'angles.c3d',
      operations: [{ kind: 'jointAngles' }],
    });
    expect(angles.error.message).toContain('outside the folder');
  });

  it('does not show whether what a link leads to exists', async (context) => {
    skipOnWindows(context, 'a link to a file needs special rights');
    save({ 'probe/arm.amc': ARM_AMC });
    const names = ['a.bvh', 'arm.asf', 'folder'];
    for (const name of names) symlinkSync(at(`../beyond/${name}`), at(`probe/${name}`));
    const paths = ['probe', 'probe/a.bvh', 'probe/arm.amc', 'probe/folder/a.bvh'];
    const answers = () => Promise.all(paths.map((path) => call('check', { path })));
    const before = await answers();
    save({ '../beyond/a.bvh': ARM_BVH, '../beyond/arm.asf': ARM_ASF, '../beyond/folder/a.bvh': ARM_BVH });
    expect(await answers()).toEqual(before);
  });

  it('has no file replaced, and none written through a link', async (context) => {
    save({ 'taken/a.bvh': 'mine', 'taken/arm.asf': 'mine', 'taken/b.asf': 'mine' });
    expect(await codeOf('convert', { path: 'arm.bvh', output: 'taken/a.bvh' })).toBe('output-exists');
    expect(await codeOf('convert', { path: 'arm.bvh', output: './arm.bvh' })).toBe('output-is-input');
    expect((await call('convert', { path: 'pair/arm.amc', output: 'taken/b.amc' })).notes.join()).toContain(
      'another ASF',
    );
    for (const name of ['a.bvh', 'arm.asf', 'b.asf'])
      expect(readFileSync(at(`taken/${name}`), 'utf8')).toBe('mine');

    skipOnWindows(context, 'a link to a file needs special rights');
    mkdirSync(at('loose'));
    for (const name of ['a.bvh', 'folder', 'arm.asf'])
      symlinkSync(at(`../private/new-${name}`), at(`loose/${name}`));
    for (const output of ['loose/a.bvh', 'loose/folder/a.bvh'])
      expect(await codeOf('convert', { path: 'arm.bvh', output })).toBe('outside-folder');
    expect((await call('convert', { path: 'pair/arm.amc', output: 'loose/c.amc' })).sidecars).toEqual([
      'loose/c.asf',
    ]);
    expect(privateFiles()).toEqual(['arm.bvh']);
  });
});

describe('subject details', () => {
  const DETAILS = /jane|doe|epilepsy|71\.5|female/i;
  const trial = (note: string) =>
    subjectFile([{}, {}], undefined, {
      points: subjectTrial([{}]).points.map(({ name }) => ({ name: `Jane Doe:${name}` })),
      subjects: [{ name: 'Jane Doe', labelPrefix: 'Jane Doe:' }],
      analog: { samplesPerFrame: 1, channels: [{ name: 'EMG_Jane', unit: 'V', values: [0, 1] }] },
      events: [{ label: 'Epilepsy', context: 'General', time: 0 }],
      parameters: [
        { key: 'PATIENT:NOTES', type: 'char', value: note },
        { key: 'PROCESSING:BODYMASS', type: 'float', value: 71.5 },
      ],
    });

  it('are left out of every answer until they are asked for', async () => {
    save({
      'lab/a.c3d': trial('epilepsy'),
      'lab/b.c3d': trial('none'),
      'lab/c.trc': trcText(
        ['JaneDoe:LHEE', 'JaneDoe:LHEE'],
        [
          [
            [1, 2, 3],
            [4, 5, 6],
          ],
        ],
      ),
      'lab/d.bvh': ARM_BVH.replace(/Hips|Arm/g, 'JaneDoe:$&').replace('90 45', '90 oops'),
      'lab/e.npz': motionFile(),
    });
    const path = 'lab/a.c3d';
    const calls: [string, object][] = [
      ...['names', 'analog', 'events', 'parameters'].map((list): [string, object] => [
        'inspect',
        { path, list },
      ]),
      ['inspect', { path: 'lab/c.trc' }],
      ['inspect', { path: 'lab/e.npz' }],
      ['check', { path: 'lab/d.bvh' }],
      ['check', { path: 'lab' }],
      ['pose', { path }],
      ['gait', { path: 'walk.c3d' }],
      ['compare', { path, other: 'lab/b.c3d', list: 'parameters' }],
      ['compare', { path, other: 'lab/b.c3d' }],
    ];
    for (const [name, input] of calls) {
      const [hidden, shown] = [await call(name, input), await call(name, { ...input, subjectDetails: true })];
      expect(JSON.stringify(hidden), JSON.stringify(input)).not.toMatch(DETAILS);
      expect(hidden.withheld, JSON.stringify(input)).toBeDefined();
      if (name !== 'gait') expect(JSON.stringify(shown), JSON.stringify(input)).toMatch(DETAILS);
    }
    const cleaned = await call('convert', { path, output: 'lab/clean.c3d', removeSubjectDetails: true });
    expect(JSON.stringify(cleaned) + readFileSync(at(cleaned.output), 'latin1')).not.toMatch(DETAILS);
  });

  it("are left out of notes on a doubtful measurement, and on a body model's file", async () => {
    const parameters = [{ key: 'PROCESSING:LLEGLENGTH', type: 'float', value: 1437 }];
    save({
      'tall.c3d': subjectFile([{}], undefined, { parameters }),
      'she.npz': motionFile(),
      'unfit/SMPLH_FEMALE.npz': 'damaged',
    });
    for (const subjectDetails of [false, true]) {
      const operations = [{ kind: 'jointAngles' }];
      const angles = await call('convert', {
        path: 'tall.c3d',
        output: `tall-${subjectDetails}.c3d`,
        operations,
        subjectDetails,
      });
      const body = await call('check', { path: 'she.npz', skeleton: 'unfit', subjectDetails });
      expect([JSON.stringify(angles).includes('1437'), /female/i.test(JSON.stringify(body))]).toEqual([
        subjectDetails,
        subjectDetails,
      ]);
    }
  });

  const segments = (name: string) => {
    const parameters = {
      'ROTATION:USED': ints(2),
      'ROTATION:RATIO': ints(1),
      'ROTATION:DATA_START': ints(4),
      'ROTATION:LABELS': texts(`${name}:pelvis`, `${name}:head`),
    };
    const bytes = buildC3d({ points: 0, last: 1, extraBytes: 512 + 2 * 68, parameters });
    // Each is a matrix by columns, and its reliability.
    const poses = [900, 1600].flatMap((z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 20, z, 1, 1]);
    bytes.set(
      poses.flatMap((value) => real(value)),
      3 * 512,
    );
    return bytes;
  };

  it.each([
    ['joints.bvh', (name: string) => ARM_BVH.replace(/Hips|Arm/g, `${name}:$&`)],
    ['segments.c3d', segments],
  ])('are not drawn as labels of %s', async (path, contentOf) => {
    const picture = async (name: string, subjectDetails: boolean) => {
      save({ [path]: contentOf(name) });
      const size = { width: 300, height: 300 };
      return (await pictureOf({ path, frame: 0, labels: true, size, subjectDetails })).data;
    };
    const hidden = await picture('Jane', false);
    expect(hidden.equals(await picture('Subject1', true))).toBe(true);
    expect(hidden.equals(await picture('Jane', true))).toBe(false);
  });

  it("have replacements that serve as inputs, and leave a rig's prefix alone", async () => {
    save({ 'lab/a.c3d': trial(''), 'rig.bvh': ARM_BVH.replace(/Hips|Arm/g, 'mixamorig:$&') });
    expect((await call('pose', { path: 'lab/a.c3d', joints: ['Subject1:LHEE'] })).joints).toMatchObject([
      { name: 'Subject1:LHEE' },
    ]);
    const operations = [{ kind: 'jointAngles', subject: 'Subject1' }];
    const angles = await call('convert', { path: 'lab/a.c3d', output: 'lab/angles.c3d', operations });
    expect([angles.output, DETAILS.test(JSON.stringify(angles))]).toEqual(['lab/angles.c3d', false]);
    expect((await call('inspect', { path: 'rig.bvh' })).names).toEqual(['mixamorig:Hips', 'mixamorig:Arm']);
    const links = ['pelvis', 'torso', 'left_knee', 'right_knee'].map((name) => `${name}_link`);
    save({ 'robot.trc': trcText(links, [links.map((_, index) => [1, index, 2])]) });
    expect((await call('inspect', { path: 'robot.trc' })).names).toEqual(links);
  });
});

it('answers what is asked before its input ends, and needs a folder', () => {
  const request = {
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'pose', arguments: { path: 'arm.bvh' } },
  };
  const run = (folder: string) =>
    spawnSync(process.execPath, ['dist/cli.js', 'mcp', folder], {
      encoding: 'utf8',
      input: `${JSON.stringify(request)}\n`,
    });
  expect(run(at(''))).toMatchObject({ status: 0, stdout: expect.stringContaining('Hips') });
  expect(run(at('arm.bvh'))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('not a folder'),
  });
});
