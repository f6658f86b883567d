import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { writeC3d } from '../../../scripts/samples/writeC3d';
import { outputNames } from '../../../src/app/outputNames';
import { hoverAt, hoverMarkdown } from '../../../src/core/language/hover';
import { namesOf, readPositions } from '../../../src/core/model/positions';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { readCase } from '../../fuzz/exercise';
import { exportedBytes } from '../../fuzz/seeds';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { describeTrial } from '../../support/c3dTrial';
import { readMarked } from '../../support/markedText';

const NAMES = [
  '<img/src=x/onerror=f>',
  '[x](command:quit)',
  '=cmd()',
  '../../up',
  '__proto__',
  'constructor',
];

function clipsNamed(name: string) {
  const points = [{ name: 'A' }, { name }];
  return {
    bvh: readCase({ parser: 'bvh', bytes: Buffer.from(ARM_BVH.replace('Arm', name)) }).clip,
    c3d: readCase({ parser: 'c3d', bytes: writeC3d({ ...describeTrial(2, 3), points }) }).clip,
  };
}

describe.each(NAMES)('%s', (name) => {
  const clips = clipsNamed(name);

  it('stays text in a hover', () => {
    const { model, lines, position } = readMarked('bvh', ARM_BVH.replace('Arm', `‸${name}`));
    const unit = { value: LENGTH_UNITS.cm, source: 'assumed' } as const;
    const [heading] = hoverMarkdown(
      hoverAt(model, lines, position, { frameRate: model.clip.frameRate, unit }),
    ).split('\n');
    expect(heading.replace(/\\./g, '')).not.toMatch(/[<>[\]_:]/);
    expect(heading.replace(/\\(.)/g, '$1')).toBe(`**${name}**`);
  });

  it.each(['bvh', 'c3d'])('from a %s, starts no formula in CSV and survives JSON', async (format) => {
    const [header] = String(await exportedBytes(clips[format], '.csv')).split('\n');
    expect(header.split(',').filter((cell) => cell.includes(name))).toHaveLength(3);
    expect(header).not.toMatch(/(^|,)"?[=+@-]/);
    expect(JSON.parse(String(await exportedBytes(clips[format], '.json'))).names[1]).toBe(name);
  });

  it.each(['bvh', 'c3d', 'npz', 'trc'] as const)('keeps its column in a written %s', async (parser) => {
    const { clip } = readCase({ parser, bytes: await exportedBytes(clips.bvh, `.${parser}`) });
    expect(namesOf(clip)).toHaveLength(2);
    expect(namesOf(clip)[1].replace(/\W|_/g, '')).toBe(name.replace(/\W|_/g, ''));
  });

  it('names no entry of an npz, and leaves a glb well formed', async () => {
    const entries = Object.keys(unzipSync(await exportedBytes(clips.bvh, '.npz')));
    expect(entries.filter((entry) => !/^[a-z][a-z_]*\.npy$/.test(entry))).toEqual([]);
    const glb = await exportedBytes(clips.bvh, '.glb');
    const { nodes } = JSON.parse(glb.toString('utf8', 20, 20 + glb.readUInt32LE(12)));
    expect(nodes.filter(({ translation }) => translation?.[1] > translation?.[0])).not.toEqual([]);
  });
});

it.each(['__proto__', 'constructor', '../up'])('a bone called %s moves like any other', (name) => {
  const positionsWith = (bone: string) => {
    const bytes = Buffer.from(ARM_AMC.replaceAll('upper', bone));
    const { clip, problems } = readCase({ parser: 'amc', bytes, asf: ARM_ASF.replaceAll('upper', bone) });
    return [problems.map(({ code }) => code), readPositions(clip, 0, 2)];
  };
  expect(positionsWith(name)).toEqual(positionsWith('upper'));
});

it('no file name leads out of the output folder', () => {
  expect(outputNames(['a/...bvh', '..bvh', '__proto__.bvh', '=cmd().bvh'], '.csv')).toEqual([
    'a/...csv',
    '..csv',
    '__proto__.csv',
    '=cmd().csv',
  ]);
});
