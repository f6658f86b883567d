// Four times the faults may take five times the work. Work that grows with their square takes up to sixteen times.
import { expect, it } from 'vitest';
import { findGait } from '../../../src/core/analysis/gait/findGait';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { fixesFor } from '../../../src/core/formats/text/fixes/findFixes';
import { FixContext } from '../../../src/core/formats/text/fixes/fix';
import { linesOf, readText } from '../../../src/core/formats/text/readText';
import { parameterDifferences } from '../../../src/core/queries/parameterTree';
import { createSkeletonSearch } from '../../../src/platform/clipLoader';
import { buildC3d, floats, read, texts } from '../../support/c3dBytes';
import { countCalls } from '../../support/countCalls';
import { LANGUAGE } from '../../support/markedText';
import { textFormatById } from '../../support/textFormats';
import { numbered } from './badFiles';

const bone = (i: number) => `begin\nname b${i}\ndirection 0 1 0\nlength 1\naxis 0 0 0 XYZ\ndof rx ry\nend\n`;
const asfOf = (count: number, block = bone, child = (i: number) => `b${i}`) =>
  `:root\norder RX\n:bonedata\n${numbered(count, block)}:hierarchy\nroot${numbered(count, (i) => ` ${child(i)}`)}\n`;

/** Three frames, of which the second has these lines. */
function amc(count: number, line: (index: number) => string) {
  const sound = (i: number) => `b${i} 1 2\n`;
  const frames = [sound, line, sound].map((each, frame) => `${frame + 1}\nroot 0\n${numbered(count, each)}`);
  return [
    'amc',
    `:FULLY-SPECIFIED\n:DEGREES\n${frames.join('')}`,
    readText(textFormatById('asf'), asfOf(count)).clip,
  ];
}

const joint = (i: number) => `JOINT j${i}\n{\nOFFSET 0 1 0\nCHANNELS 2 Zrotation Xrotation\n}\n`;

/** Three rows, of which the second has these values for each joint. */
function bvh(count: number, block = joint, values = (_: number) => '1 2 ') {
  const rows = [() => '1 2 ', values, () => '1 2 '].map((each) => `${numbered(count, each)}\n`);
  const header = `HIERARCHY\nROOT r\n{\nOFFSET 0 0 0\n${numbered(count, block)}\n}\n`;
  return ['bvh', `${header}MOTION\nFrames: 3\nFrame Time: 1\n${rows.join('')}`];
}

function fixesOf(code: string, [format, text, skeletonClip]) {
  const context = new FixContext(
    readText(textFormatById(format), text, { skeletonClip }),
    linesOf(text),
    LANGUAGE[format].fixing,
  );
  return () => context.findingsOf(code).flatMap((finding) => fixesFor(finding, context));
}

async function expectLinear(prepare: (count: number) => () => unknown[] | Promise<unknown[]>) {
  const calls: number[] = [];
  for (const count of [50, 200]) {
    const work = prepare(count);
    calls.push(await countCalls(async () => expect(await work()).not.toEqual([])));
  }
  expect(calls[1] / calls[0]).toBeGreaterThan(2);
  expect(calls[1] / calls[0]).toBeLessThan(5);
}

it.each([
  ['missing-bone', (n) => amc(n, (i) => (i % 3 === 1 ? '' : `b${i} 1 2\n`))],
  ['unknown-bone', (n) => amc(n, (i) => `b${i} 1 2\n${i % 3 ? '' : `extra${i} 1\n`}`)],
  ['repeated-bone', (n) => amc(n, (i) => `b${i} 1 2\n`.repeat(2))],
  ['too-few-values', (n) => amc(n, (i) => `b${i} 1\n`)],
  ['non-finite-value', (n) => amc(n, (i) => `b${i} nan 2\n`)],
  ['not-a-number', (n) => bvh(n, joint, (i) => `x${i} 2 `)],
  ['fused-numbers', (n) => bvh(n, joint, (i) => `${i}-2 `)],
  ['unbalanced-braces', (n) => bvh(n, (i) => joint(i).replace('{', ''))],
  ['bad-channel', (n) => bvh(n, (i) => joint(i).replace('Zro', 'Yor').replaceAll('\n', ' '))],
  ['channel-count-mismatch', (n) => bvh(n, (i) => joint(i).replace('S 2', 'S 3').replaceAll('\n', ' '))],
  ['unbalanced-block', (n) => ['asf', asfOf(n, (i) => bone(i).replace('end\n', ''))]],
])('the fixes for %s grow with the faults of one line, frame or header', (code, fileOf) =>
  expectLinear((count) => fixesOf(code, fileOf(count))),
);

it('no name is suggested where that would compare over five million pairs', () => {
  const misspelt = (count: number) => ['asf', asfOf(count, bone, (i) => `bb${i}`)];
  expect(fixesOf('unknown-bone', misspelt(3))()[0].title).toBe('Change to "b0"');
  expect(fixesOf('unknown-bone', misspelt(2237))()).toEqual([]);
});

it('the search for skeletons grows with the pairs of files in a folder', () =>
  expectLinear((count) => {
    const entries = Array.from({ length: count }, (_, i) => ({ name: `s${i}.asf`, isFolder: false }));
    const files = {
      list: async () => entries,
      nameOf: (name) => name,
      parent: (name) => (name === '.' ? undefined : '.'),
      child: (_, name) => name,
    };
    return async () => {
      const search = createSkeletonSearch(files);
      const found = await Promise.all(entries.map((_, i) => search(`s${i}_01.amc`)));
      expect(found).toEqual(entries.map(({ name }) => name));
      return found;
    };
  }));

it('comparing parameters grows with their number', () =>
  expectLinear((count) => {
    const [a, b] = [1, 2].map((last) => {
      const entries = Array.from({ length: count }, (_, i) => [`X:P${i}`, floats([0, 0, 0, 0, last])]);
      return read(buildC3d({ parameters: Object.fromEntries(entries) })).file;
    });
    return () => parameterDifferences(a, b);
  }));

it("the gait of each further subject does not read the trial's frames again", () => {
  const framesRead = (subjectCount: number) => {
    const names = ['LHEE', 'LTOE', 'RHEE', 'RTOE'];
    const labels = Array.from({ length: 4 * subjectCount }, (_, i) => `S${i >> 2}:${names[i % 4]}`);
    const data = Array.from({ length: 60 }, (_, frame) =>
      labels.map((_, i) => [frame * 20 + (i % 2) * 200, i * 100, 30, 0]),
    ).flat(2);
    const parameters = { 'POINT:LABELS': texts(...labels), 'POINT:UNITS': texts('mm') };
    const { trial } = read(buildC3d({ points: labels.length, last: 60, parameters, data }));
    const placement = placeClip(trial);
    let count = 0;
    const readPositions = (first, frames) => ((count += frames), trial.readPositions(first, frames));
    expect(findGait({ ...trial, readPositions }, placement).subjects).toHaveLength(subjectCount);
    return count;
  };
  expect(framesRead(8)).toBe(framesRead(2));
});

it('a row of countless values is counted, not split', async () => {
  const [, text] = bvh(1, joint, () => '1 2 '.repeat(100_000));
  let problems;
  expect(await countCalls(() => ({ problems } = readText(textFormatById('bvh'), text)))).toBeLessThan(20_000);
  const range = { start: { character: 4 }, end: { character: 399_999 } };
  expect(problems).toMatchObject([
    { code: 'long-row', message: expect.stringMatching(/^Found 200,?000 values/), range },
  ]);
});

it('the count of a CHANNELS in a hierarchy on one line comes from its own joint', () => {
  const blocks = [joint(0).replace('S 2', 'S 5'), joint(1).replace('2 Zrotation', '1')];
  const file = bvh(2, (i) => blocks[i].replaceAll('\n', ' '));
  file[1] = file[1].replaceAll('1 2 1 2', '1 2 3');
  expect(fixesOf('channel-count-mismatch', file)()).toMatchObject([{ title: 'Change the count to 2' }]);
});

it('the blocks that end at one place share one fix, which counts once', () => {
  const fixes = fixesOf('unbalanced-braces', [
    'bvh',
    bvh(3, (i) => joint(i).replace('}', ''))[1].replace('}', ''),
  ])();
  expect(fixes.length).toBeGreaterThan(1);
  expect([...new Set(fixes)]).toMatchObject([{ title: 'Insert 4 missing "}"' }]);
});
