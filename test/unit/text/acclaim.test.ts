import { describe, expect, test } from 'vitest';
import { linesOf, readText } from '../../../src/core/formats/text/readText';
import {
  edited,
  LEG_AMC,
  LEG_ASF,
  marksOf,
  positionOf,
  readAmc,
  readAsf,
  textIn,
} from '../../support/legFiles';
import { textFormatById } from '../../support/textFormats';

describe('kinematics', () => {
  const model = readAmc(LEG_AMC);
  const oneFrame = (lines: string, asf: string) => readAmc(`1\n${lines}\n`, asf);

  test('sound files have no problems', () => {
    expect([...readAsf(LEG_ASF).problems, ...model.problems]).toEqual([]);
  });

  test('the first dof is applied first', () => {
    // Rx(90) takes (0, -4, 0) to (0, 0, -4), which Rz(90) leaves alone.
    expect(positionOf(model, 'femur', 1)).toEqual([2, 8.5, -4]);
    // The other way round, Rz(90) gives (4, 0, 0), which Rx(90) leaves alone.
    expect(positionOf(readAmc(LEG_AMC, edited(LEG_ASF, 'rx rz', 'rz rx')), 'femur', 1)).toEqual([6, 8.5, 0]);
  });

  test('a bone turns about its own axes', () => {
    // The tibia's x is the world's -z, and 90° about that takes (0, -3.5, 0) to (-3.5, 0, 0).
    expect(positionOf(model, 'tibia', 2)).toEqual([-0.5, 4.5, 0]);
  });

  test('the root adds its position, and its orientation turns the skeleton', () => {
    const asf = LEG_ASF.replace('position 0 0 0', 'position 1 1 0').replace(
      'orientation 0 0 0',
      'orientation 0 0 90',
    );
    expect(positionOf(oneFrame('root 5 0 0 0 0 0', asf), 'pelvis', 0)).toEqual([6, 2, 0]);
  });

  test('l lengthens a bone and tx moves it along its own x', () => {
    const asf = LEG_ASF.replace('dof rx\n', 'dof tx\n').replace('dof rx rz', 'dof l');
    expect(positionOf(oneFrame('femur 2\ntibia 1', asf), 'tibia', 0)).toEqual([1, -9.5, -1]);
  });

  test('forced dofs are written last and applied as x, y, z', () => {
    const text = ':FORCE-ALL-JOINTS-BE-3DOF\n1\nfemur 90 0 90\n';
    const forced = readAmc(text);
    // rx = 90 gives (0, 0, -4), and the added ry = 90 takes that to (-4, 0, 0).
    expect(positionOf(forced, 'femur', 0)).toEqual([-3, 0, 0]);
    const { channelIndex } = forced.sourceMap.locate(linesOf(text), { line: 2, character: 12 });
    expect(forced.clip.skeleton.joints[2].channels[channelIndex].name).toBe('ry');
  });

  test('limits run over lines and may be infinite', () => {
    const { channels } = readAsf(LEG_ASF).clip.skeleton.joints[2];
    expect(channels.map(({ limits }) => limits)).toEqual([
      [-160.5, 20],
      [-Infinity, Infinity],
    ]);
  });

  test.each([
    ['walk.amc', '', 120, 'assumed'],
    ['HDM_bd_01-01_01_60.amc', '', 60, 'assumed'],
    ['walk.amc', ':SAMPLES-PER-SECOND 50\n', 50, 'stated'],
  ])('the rate of %s %j', (fileName, header, value, source) => {
    const options = { fileName, skeletonClip: readAsf(LEG_ASF).clip };
    expect(readText(textFormatById('amc'), header + LEG_AMC, options).clip.frameRate).toEqual({
      value,
      source,
    });
  });
});

describe('one fault in an AMC gives one problem at its place', () => {
  test.each([
    ['femur 90.0', 'femru 90.0', 'unknown-bone', 9, 'femru'],
    [/femur/g, 'thigh', 'unknown-bone', 5, 'thigh'],
    ['tibia 90.0\n', '', 'missing-bone', 11, '3'],
    ['tibia 90.0\n', 'tibia 90.0\nfemur 1 2\n', 'repeated-bone', 15, 'femur'],
    ['tibia 90.0\n', 'tibia 90.0\nroot 0 0 0 0 0 0\n', 'repeated-bone', 15, 'root'],
    ['tibia 90.0\n', 'femur 90.0\n', 'repeated-bone', 14, 'femur'],
    ['femur 90.0 90.0', 'femur 90.0', 'too-few-values', 9, 'femur 90.0'],
    ['tibia 90.0', 'tibia 90.0 1 2', 'too-many-values', 14, '1 2'],
    ['tibia 90.0', 'tibia 90.0\npelvis 0 0 0', 'values-without-dof', 15, 'pelvis 0 0 0'],
    ['tibia 90.0', 'tibia 1.2.3', 'not-a-number', 14, '1.2.3'],
    ['tibia 90.0', 'tibia -1.#IND00', 'non-finite-value', 14, '-1.#IND00'],
    ['femur 90.0 90.0', 'femur 0.0-7.5', 'fused-numbers', 9, '0.0-7.5'],
    ['\n4\n', '\n9\n', 'missing-frames', 15, '9'],
    ['\n4\n', '\n3\n', 'repeated-frame', 15, '3'],
    ['\n3\n', '\n2\n', 'repeated-frame', 11, '2'],
    ['\n2\n', '\n20\n', 'frame-out-of-order', 7, '20'],
    [/\n2\n(.*)\n3\n/s, '\n3\n$1\n2\n', 'frame-out-of-order', 7, '3'],
    ['\n3\n', '\n', 'missing-frame-number', 11, 'root'],
    ['\n1\n', '\n', 'missing-frame-number', 3, 'root'],
    ['\n3\n', '\n3a\n', 'not-a-number', 11, '3a'],
    [/^(femur|tibia) .*/gm, 'a$1 0\nb$1 0', 'skeleton-mismatch', 5, 'afemur'],
    [/\n1\n.*/s, '\n', 'no-motion', 1, ':FULLY-SPECIFIED'],
  ])('%j → %j', (from, to, ...mark) => {
    const text = edited(LEG_AMC, from, to);
    expect(marksOf(readAmc(text), text)).toEqual([mark]);
  });

  test('an unknown bone names the nearest', () => {
    expect(readAmc(edited(LEG_AMC, 'femur 90.0', 'femru 90.0')).problems[0].message).toContain(
      'nearest is "femur"',
    );
  });

  test('without a skeleton there are frames, and one problem says how to choose one', () => {
    const { problems, clip } = readText(textFormatById('amc'), edited(LEG_AMC, '\n4\n', '\n9\n'));
    expect(problems).toMatchObject([
      { code: 'no-skeleton', message: expect.stringContaining('Choose Skeleton') },
    ]);
    expect([...clip.frameNumbers]).toEqual([1, 2, 3, 9]);
  });

  test('without :FULLY-SPECIFIED an omitted bone holds its value', () => {
    const model = readAmc(edited(LEG_AMC, ':FULLY-SPECIFIED\n', '').replace('femur 0.0 0.0\ntibia 90.0', ''));
    expect(model.problems).toEqual([]);
    expect(positionOf(model, 'femur', 2)).toEqual([3, 8.5, -4]);
  });
});

describe('one fault in an ASF gives one problem at its place, and none in its AMC', () => {
  test.each([
    ['dof rx rz', 'dof rx rw', 'bad-dof', 28, 'rw'],
    ['RX RY RZ', 'RX RY RY', 'bad-dof', 10, 'RY'],
    ['90 0 XYZ', '90 0 XYY', 'bad-axis-order', 37, 'XYY'],
    ['length 4', 'length four', 'not-a-number', 26, 'four'],
    ['length 4', 'lenght 4', 'unknown-keyword', 26, 'lenght'],
    ['    length 4\n', '', 'missing-field', 22, 'begin'],
    ['direction 1 0 0', 'direction 3 4 0', 'non-unit-direction', 18, '3 4 0'],
    ['length 0.45', 'length m', 'bad-unit', 5, 'm'],
    ['id 3', 'id 2', 'duplicate-id', 33, '2'],
    ['XYZ\n  end\n', 'XYZ\n', 'unbalanced-block', 15, 'begin'],
    ['  begin\n    id 2', '    id 2', 'unbalanced-block', 22, 'id'],
    ['femur tibia', 'femur tibai', 'unknown-bone', 44, 'tibai'],
    ['femur tibia', 'femru tibia', 'unknown-bone', 44, 'femru'],
    ['femur tibia', 'femur tibia foot', 'unknown-bone', 44, 'foot'],
    ['    pelvis femur\n', '', 'unattached-bone', 24, 'femur'],
    ['femur tibia', 'femur tibia\n    tibia pelvis', 'hierarchy-cycle', 45, 'pelvis'],
    ['root pelvis', 'tibia pelvis\n    root pelvis', 'hierarchy-cycle', 42, 'pelvis'],
    ['pelvis femur', 'tibia femur', 'hierarchy-cycle', 43, 'femur'],
    ['femur tibia', 'femur tibia\n    root tibia', 'multiple-parents', 45, 'tibia'],
  ])('%j → %j', (from, to, ...mark) => {
    const text = edited(LEG_ASF, from, to);
    expect(marksOf(readAsf(text), text)).toEqual([mark]);
    expect(readAmc(LEG_AMC, text).problems).toEqual([]);
  });
});

test('the source maps find values, definitions and mentions', () => {
  const range = readAmc(LEG_AMC).sourceMap.rangeOf(linesOf(LEG_AMC), {
    frameIndex: 3,
    jointIndex: 2,
    channelIndex: 1,
  });
  expect([range.start.line, textIn(LEG_AMC, range)]).toEqual([16, '90.0']);
  const { nameRange, mentions } = readAsf(LEG_ASF).sourceMap.joints[2];
  expect([nameRange, ...mentions].map((place) => [place.start.line, textIn(LEG_ASF, place)])).toEqual([
    [23, 'femur'],
    [42, 'femur'],
    [43, 'femur'],
  ]);
});
