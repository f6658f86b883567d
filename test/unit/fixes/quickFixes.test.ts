import { describe, expect, it } from 'vitest';
import { expmapText } from '../../support/expmapRows';
import { amcFrame, amcText, ASF, bvhText, codesIn, fixedUnasked, offered } from './fixText';

const EXPMAP = expmapText(
  99,
  [0, 1, 2, 3].map((i) => ({ 0: 10 * i + 1, 1: -2, 7: 0.1 * i })),
);
const SOUND = { bvh: bvhText(), asf: ASF, amc: amcText(), expmap: EXPMAP };
/** Who applies a fix: `--fix` and Fix All, `--unsafe-fixes`, or a person. */
const [SAFE, UNSAFE, ASKS] = ['safe', 'unsafe', 'asks'];

// Each row breaks a sound file by one replacement. The first fix has to give that file back.
describe.each([
  ['bvh', 'frame-count-mismatch', 'Frames: 6', 'Frames: 4', SAFE],
  ['bvh', 'frame-count-mismatch', 'Frames: 6', 'Frames: 7', SAFE],
  ['bvh', 'frame-count-mismatch', 'Frames: 6', 'Frames: 8', UNSAFE],
  ['bvh', 'frame-count-mismatch', 'Frames: 6', 'Frames: 1,000', UNSAFE],
  ['bvh', 'frame-count-mismatch', 'Frames: 6', 'Frames: 6.0', SAFE],
  ['bvh', 'frame-count-mismatch', 'Frames: 6', 'Frames:', SAFE],
  ['bvh', 'missing-field', 'Frames: 6\n', '', SAFE],
  ['bvh', 'missing-field', 'MOTION\n', '', SAFE],
  ['bvh', 'channel-count-mismatch', 'CHANNELS 6', 'CHANNELS 3', SAFE],
  ['bvh', 'channel-count-mismatch', 'CHANNELS 6', 'CHANNELS', SAFE],
  ['bvh', 'channel-count-mismatch', ' Yrotation', '', ASKS],
  ['bvh', 'channel-count-mismatch', '1 Xrotation', '1 Xrotation Yrotation', ASKS],
  ['bvh', 'bad-channel', 'Yrotation', 'Yrotaton', SAFE],
  ['bvh', 'unknown-keyword', 'OFFSET 3', 'OFSET 3', SAFE],
  ['bvh', 'unbalanced-braces', '}\nMOTION', 'MOTION', SAFE],
  ['bvh', 'unbalanced-braces', '    }\n  }\n}\nMOTION', 'MOTION', SAFE],
  ['bvh', 'unbalanced-braces', '  }\n  JOINT Leg', '  JOINT Leg', SAFE],
  ['bvh', 'unbalanced-braces', '0 1 0\n    }\n', '0 1 0\n', SAFE],
  ['bvh', 'unbalanced-braces', 'Arm\n  {\n', 'Arm\n', SAFE],
  ['bvh', 'unbalanced-braces', '}\nMOTION', '}\n}\nMOTION', SAFE],
  ['bvh', 'fused-numbers', '88.00 -8.00', '88.00-8.00', SAFE],
  ['bvh', 'fused-numbers', '3 -4', '3-4', SAFE],
  ['bvh', 'bad-vector', '3 -4 0', '3 -4 0 0 0 0', ASKS],
  ['bvh', 'non-finite-value', '88.00', 'nan', UNSAFE],
  ['bvh', 'non-finite-value', '22.00', '-1.#IND00', UNSAFE],
  ['bvh', 'not-a-number', '88.00', '8x.00', ASKS],
  ['bvh', 'not-a-number', '2.00 88.00', '2.0088.00', ASKS],
  ['bvh', 'short-row', '88.00 ', '', ASKS],
  ['bvh', 'short-row', ' -71.00', '', ASKS],
  ['bvh', 'long-row', '88.00', '88.00 500', ASKS],
  ['bvh', 'long-row', '-71.00\n', '-71.00 ', SAFE],
  ['bvh', 'unexpected-text', '-71.00\n', '-71.00\nlost link\n', ASKS],
  ['bvh', 'incomplete-last-row', '-75.00\n', '-75.00\n7.00 78', SAFE],
  ['asf', 'unknown-bone', 'upper lower', 'upper lowr', SAFE],
  ['asf', 'unknown-bone', 'upper lower', 'uper lower', SAFE],
  ['asf', 'unknown-bone', 'upper lower', 'upper forearm', ASKS],
  ['asf', 'unknown-bone', 'upper lower', 'upper lower2', ASKS],
  ['asf', 'unknown-bone', 'upper lower', 'upper rower', ASKS],
  ['asf', 'unknown-keyword', 'direction 1', 'directoin 1', SAFE],
  ['asf', 'unknown-keyword', ':bonedata', ':bonedta', SAFE],
  ['asf', 'bad-dof', 'dof rz', 'dof rzz', ASKS],
  ['asf', 'unbalanced-block', '20)\n  end\n', '20)\n', SAFE],
  ['asf', 'unbalanced-block', '  end\n  begin\n', '  end\n', SAFE],
  ['asf', 'unbalanced-block', '  end\n', '  end\n  end\n', SAFE],
  ['asf', 'non-unit-direction', '0.6 0.8', '3 4', ASKS],
  ['amc', 'unknown-bone', 'upper 54', 'uper 54', SAFE],
  ['amc', 'unknown-bone', 'upper 54', 'tail 1\nupper 54', ASKS],
  ['amc', 'repeated-bone', 'upper 54.00\n', 'upper 54.00\nupper 54.00\n', SAFE],
  ['amc', 'repeated-bone', 'lower -71', 'upper -71', ASKS],
  ['amc', 'missing-bone', 'upper 54.00\n', '', UNSAFE],
  ['amc', 'missing-bone', 'upper 54.00\nlower -71.00\n', '', UNSAFE],
  ['amc', 'missing-bone', '-75.00\n', '-75.00\n7\nroot 1 2 3 4 5 6\n', UNSAFE],
  ['amc', 'non-finite-value', '54.00', 'nan', UNSAFE],
  ['amc', 'fused-numbers', '88.00 -8.00', '88.00-8.00', SAFE],
  ['amc', 'too-few-values', '88.00 ', '', ASKS],
  ['amc', 'too-many-values', '54.00', '54.00 1', ASKS],
  ['amc', 'missing-frames', amcFrame(3) + amcFrame(4), '', UNSAFE],
  ['amc', 'missing-frame-number', '\n3\n', '\n', SAFE],
  ['amc', 'not-a-number', '\n3\n', '\n3x\n', SAFE],
  ['amc', 'frame-out-of-order', '\n3\n', '\n30\n', SAFE],
  ['amc', 'frame-out-of-order', amcFrame(3) + amcFrame(4), amcFrame(4) + amcFrame(3), ASKS],
  ['amc', 'repeated-frame', '\n3\n', '\n2\n', SAFE],
  ['amc', 'repeated-frame', '\n6\n', '\n5\n', ASKS],
  ['amc', 'repeated-frame', amcFrame(3), amcFrame(3) + amcFrame(3), SAFE],
  ['expmap', 'non-finite-value', '21.0000000', 'nan', UNSAFE],
  ['expmap', 'non-finite-value', '0.2000000', '', UNSAFE],
  ['expmap', 'fused-numbers', '21.0000000,-', '21.0000000-', SAFE],
  ['expmap', 'incomplete-last-row', /$/, '41.0,-2', UNSAFE],
])('%s %s: %j as %j', (format, code, from, to, kind) => {
  it.each(['\n', '\r\n'])('is undone, with %j line ends', async (lineEnd) => {
    const [sound, broken] = [SOUND[format], SOUND[format].replace(from, to)].map((text) =>
      text.replaceAll('\n', lineEnd),
    );
    expect(codesIn(format, broken)).toContain(code);
    expect(codesIn(format, sound)).toEqual([]);
    expect(await fixedUnasked(format, broken)).toBe(kind === SAFE ? sound : broken);
    expect(await fixedUnasked(format, broken, true)).toBe(kind === ASKS ? broken : sound);
    // Joined rows also make "Frames:" wrong, which comes first in the text.
    if (codesIn(format, broken)[0] === code)
      expect(offered(format, broken)[0]).toMatchObject({ text: sound, isPreferred: kind === SAFE });
  });
});

describe('interpolation', () => {
  const withTurns = (...turns: string[]) =>
    bvhText(0).replace('Frames: 0', `Frames: ${turns.length}`) +
    turns.map((turn) => `0.00 0.00 0.00 ${turn} 0.00 0.00\n`).join('');

  const interpolated = (format: string, text: string) => fixedUnasked(format, text, true);

  it('goes the short way round', async () => {
    expect(await interpolated('bvh', withTurns('170 0 0', 'nan 0 0', '-172 0 0'))).toBe(
      withTurns('170 0 0', '179.00 0 0', '-172 0 0'),
    );
  });

  it('treats two sets of angles for one rotation as no movement', async () => {
    const fixed = await interpolated('bvh', withTurns('10 80 20', 'nan nan nan', '190 100 200'));
    expect(fixed).toBe(withTurns('10 80 20', '10.00 80.00 20.00', '190 100 200'));
  });

  it('fills a quarter of a second unasked, and more on request', async () => {
    const gap = (length: number) =>
      amcText(Array.from({ length: 40 }, (_, i) => i + 1).filter((n) => n < 3 || n >= 3 + length));
    expect(await interpolated('amc', gap(30))).toBe(gap(0));
    expect(await interpolated('amc', gap(31))).toBe(gap(31));
    expect(offered('amc', gap(31))[0]).toEqual({
      title: 'Fill 31 missing frames by interpolation',
      isPreferred: false,
      text: gap(0),
    });
  });

  it.each([
    ['every second frame', 'amc', amcText([1, 3, 5, 7, 9])],
    ['the first frame', 'bvh', bvhText().replace('90.00', 'nan')],
    ['a vast gap', 'amc', amcText([1, 2, 900_000_000])],
  ])('does not make up %s unasked', async (_, format, text) => {
    expect(await interpolated(format, text)).toBe(text);
    expect(codesIn(format, offered(format, text).at(-1).text)).toEqual([]);
  });
});

describe('the reach of a fix', () => {
  it('is a run of frames, and then the whole file', () => {
    const broken = bvhText(20).replace('88.00', 'nan').replace('86.00', 'nan').replace('-29.00', 'inf');
    expect(offered('bvh', broken).map(({ title, text }) => [title, text])).toEqual([
      ['Replace "nan" by interpolation (2 places)', bvhText(20).replace('-29.00', 'inf')],
      ['Replace all such values by interpolation in this file', bvhText(20)],
    ]);
  });

  it('takes "Frames:" along with a cut row', () => {
    expect(offered('bvh', bvhText().slice(0, -20))[0].text).toBe(bvhText(5));
  });

  it('renumbers in place of filling', () => {
    expect(offered('amc', amcText([1, 2, 5]))[1].text).toBe(amcText([1, 2, 5]).replace('\n5\n', '\n3\n'));
  });

  it('gives a bone a free id', () => {
    const withIds = (second: number) =>
      ASF.replace('name upper', 'id 4\nname upper').replace('name lower', `id ${second}\nname lower`);
    expect(offered('asf', withIds(4))[0].text).toBe(withIds(5));
  });

  it('leaves a brace to a person where nothing is indented', async () => {
    const flat = bvhText().replace(/^ +/gm, '').replace('}\nJOINT Leg', 'JOINT Leg');
    expect(await fixedUnasked('bvh', flat)).toBe(flat);
    expect(codesIn('bvh', offered('bvh', flat)[0].text)).toEqual([]);
  });
});
