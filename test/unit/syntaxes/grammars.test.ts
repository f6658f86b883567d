import { describe, expect, test } from 'vitest';
import { textsIn, tokenize } from './tokenize';

describe.each([
  ['bvh', 'MOTION\n'],
  ['bvh', 'OFFSET '],
  ['asf', ':bonedata\nbegin\ndirection '],
  ['amc', '1\nroot '],
])('numbers in %s after %j', (language, lead) => {
  test('every way to write one is numeric', async () => {
    const row = '0 -1 +2.5\t.0083333 7. 1e-015 -3.2E+002';
    expect(await textsIn('constant.numeric', language, lead + row)).toEqual([row]);
  });

  test.each(['1.2.3', '0.0-7.5', 'nan', '-1.#IND00', '1e', '-', '.', '12abc'])(
    '%s is invalid, whole and alone',
    async (bad) => {
      const text = `${lead}${bad} 1 ${bad} 2 ${bad}`;
      expect(await textsIn('invalid', language, text)).toEqual([bad, bad, bad]);
      expect(await textsIn('constant.numeric', language, text)).toEqual(['1', '2']);
    },
  );

  test('commas separate them', async () => {
    expect(await textsIn('constant.numeric', language, `${lead}1.5,2, 3`)).toEqual(['1.5', '2', '3']);
  });

  test.each(['# 1.2.3', '// 1.2.3'])('%s is a comment, after them or on its own line', async (comment) => {
    const text = `${lead}1 ${comment}\n  ${comment}`;
    expect(await textsIn('comment', language, text)).toEqual([comment, comment]);
  });

  test('a row of 20,000 characters is one token', async () => {
    const row = '-12.34567 '.repeat(2000).trim();
    expect(await textsIn('constant.numeric', language, lead + row)).toEqual([row]);
  });
});

describe('BVH', () => {
  test('a file, in any letter case', async () => {
    const text =
      'hierarchy\nRoot Hips\n{\n\toffset 0 1 2\n\tChannels 2 XPOSITION zrotation\n\tEnd site\n}\nMotion\nframes: 1\nFrame time:\t.5\n3 4';
    expect(await tokenize('bvh', text)).toEqual([
      ['hierarchy', 'keyword.control.section'],
      ['Root', 'storage.type.joint'],
      ['Hips', 'entity.name.type.joint'],
      ['{', 'punctuation.section.block'],
      ['offset', 'variable.other.property'],
      ['0 1 2', 'constant.numeric'],
      ['Channels', 'variable.other.property'],
      ['2', 'constant.numeric'],
      ['XPOSITION', 'support.function.channel'],
      ['zrotation', 'support.function.channel'],
      ['End site', 'storage.type.joint'],
      ['}', 'punctuation.section.block'],
      ['Motion', 'keyword.control.section'],
      ['frames:', 'variable.other.property'],
      ['1', 'constant.numeric'],
      ['Frame time:', 'variable.other.property'],
      ['.5', 'constant.numeric'],
      ['3 4', 'constant.numeric'],
    ]);
  });

  test.each(['Bip01 L Thigh', 'rig:Left.Arm', '左 大腿', 'Motion', 'Offset 2', 'Head End', 'Bone #1', '12'])(
    'the name %s',
    async (name) => {
      for (const tail of ['', '  ', ' {', '{']) {
        expect(await textsIn('entity.name', 'bvh', `JOINT ${name}${tail}`)).toEqual([name]);
      }
    },
  );

  test('a whole joint on one line', async () => {
    const text = 'JOINT Toe { OFFSET 1 2 3 CHANNELS 1 Xrotation End Site tip { OFFSET 4 5 6} }';
    expect(await textsIn('entity.name', 'bvh', text)).toEqual(['Toe', 'tip']);
    expect(await textsIn('constant.numeric', 'bvh', text)).toEqual(['1 2 3', '1', '4 5 6']);
    expect(await textsIn('punctuation', 'bvh', text)).toEqual(['{', '{', '}', '}']);
  });

  test('a misspelt channel is invalid', async () => {
    expect(await textsIn('invalid', 'bvh', 'CHANNELS 3 Wrotation Xrotation Yrotations')).toEqual([
      'Wrotation',
      'Yrotations',
    ]);
  });
});

describe('ASF', () => {
  test('a bone, in any letter case', async () => {
    const text =
      ':BoneData\n BEGIN\n  Name rig:左腿 # note\n  axis 0 0 20 xyz\n  DOF RX rz l\n  limits (-160.0 inf)\n    (-INF, 70)\n End';
    expect(await tokenize('asf', text)).toEqual([
      [':BoneData', 'keyword.control.section'],
      ['BEGIN', 'storage.type.block'],
      ['Name', 'variable.other.property'],
      ['rig:左腿', 'entity.name.type.bone'],
      ['# note', 'comment.line'],
      ['axis', 'variable.other.property'],
      ['0 0 20', 'constant.numeric'],
      ['xyz', 'constant.language.order'],
      ['DOF', 'variable.other.property'],
      ['RX', 'support.function.channel'],
      ['rz', 'support.function.channel'],
      ['l', 'support.function.channel'],
      ['limits', 'variable.other.property'],
      ['-160.0', 'constant.numeric'],
      ['inf', 'constant.language.infinity'],
      ['-INF', 'constant.language.infinity'],
      ['70', 'constant.numeric'],
      ['End', 'storage.type.block'],
    ]);
  });

  test('documentation is prose until the next keyword', async () => {
    expect(await tokenize('asf', ':documentation\n length of a walk: 1.2.3\n:root\n order TX')).toEqual([
      [':documentation', 'keyword.control.section'],
      ['length of a walk: 1.2.3', 'string.unquoted.documentation'],
      [':root', 'keyword.control.section'],
      ['order', 'variable.other.property'],
      ['TX', 'support.function.channel'],
    ]);
  });

  test('a hierarchy line is a parent and its children, whatever their names', async () => {
    expect(await tokenize('asf', ':hierarchy\n begin\n  root length end_l\n  # aside\n end')).toEqual([
      [':hierarchy', 'keyword.control.section'],
      ['begin', 'storage.type.block'],
      ['root', 'entity.name.type.bone.parent'],
      ['length', 'variable.other.bone'],
      ['end_l', 'variable.other.bone'],
      ['# aside', 'comment.line'],
      ['end', 'storage.type.block'],
    ]);
  });

  test('a bad dof or angle unit is invalid', async () => {
    expect(
      await textsIn('invalid', 'asf', ':units\n angle turns\n angle deg\n:bonedata\n dof rx rw rxy'),
    ).toEqual(['turns', 'rw', 'rxy']);
  });
});

describe('AMC', () => {
  test('header, frame numbers and bones', async () => {
    const text =
      '#!OML:ASF walk.asf\n:fully-specified\n:SAMPLES-PER-SECOND 60\n12 # first\nrig:左腿 1 2 # note\n  13  \nfinger1 7';
    expect(await tokenize('amc', text)).toEqual([
      ['#!OML:ASF walk.asf', 'comment.line'],
      [':fully-specified', 'storage.modifier'],
      [':SAMPLES-PER-SECOND', 'storage.modifier'],
      ['60', 'constant.numeric'],
      ['12', 'keyword.control.frame'],
      ['# first', 'comment.line'],
      ['rig:左腿', 'variable.other.bone'],
      ['1 2', 'constant.numeric'],
      ['# note', 'comment.line'],
      ['13', 'keyword.control.frame'],
      ['finger1', 'variable.other.bone'],
      ['7', 'constant.numeric'],
    ]);
  });
});
