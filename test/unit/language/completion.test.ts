import { expect, test } from 'vitest';
import { completionsAt } from '../../../src/core/language/completion';
import { applyEdits } from '../../support/applyEdits';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { LANGUAGE, readMarked } from '../../support/markedText';

const FILES = { bvh: ARM_BVH, asf: ARM_ASF, amc: ARM_AMC };

function complete(formatId: string, marked: string) {
  const { model, lines, position } = readMarked(formatId, marked, formatId === 'amc' ? ARM_ASF : undefined);
  return completionsAt(LANGUAGE[model.clip.format], model, lines, position);
}

test.each([
  ['bvh', ARM_BVH, '‸', 'HIERARCHY|ROOT'],
  ['bvh', 'CHANNELS 1 Xrotation', 'C‸', 'CHANNELS|JOINT|End Site'],
  ['bvh', 'OFFSET 0 1 0', 'O‸', 'OFFSET'],
  ['bvh', 'MOTION', 'M‸', 'MOTION|ROOT'],
  ['bvh', 'Frame Time: 0.04', 'Frame T‸', 'Frame Time:'],
  ['bvh', 'Yposition', 'Y‸', 'Yposition|Xrotation|Yrotation'],
  ['asf', ':units', ':u‸', ':name|:units|:documentation|:skin'],
  ['asf', 'length 5', 'l‸', 'id|length|bodymass|cofmass'],
  ['asf', 'dof rz', 'dof RZ tx r‸', 'ty|tz|rx|ry|l'],
  ['asf', 'RY RZ', '‸', 'RY|RZ'],
  ['asf', 'angle deg', 'angle ‸', 'deg|rad'],
  ['asf', '0 XYZ', '0 X‸', 'XYZ|XZY|YXZ|YZX|ZXY|ZYX'],
  ['asf', 'upper lower', 'u‸', 'root|upper|lower'],
  ['asf', 'upper lower', 'upper l‸', 'lower'],
  ['amc', ':FULLY-SPECIFIED', ':‸', ':FULLY-SPECIFIED|:SAMPLES-PER-SECOND|:FORCE-ALL-JOINTS-BE-3DOF'],
  ['amc', 'upper 10', 'u‸', 'upper'],
  ['amc', 'upper 90', '‸', 'upper'],
  ['amc', 'root 1 2 3 0 0 0\nupper 90', '‸', 'root|upper'],
  ['amc', 'root 0 0 0 0 0 0\nupper 10', 'r‸\nUPPER 10', 'root'],
])('%s case %#: offers what fits', (formatId, from, to, expected) => {
  const { suggestions } = complete(formatId, FILES[formatId].replace(from, to));
  expect(suggestions.map(({ text }) => text).join('|')).toBe(expected);
});

test.each([
  ['bvh', '12.5', '-‸'],
  ['bvh', '1 2 3 90', '‸1 2 3 90'],
  ['bvh', '3 4 0', '3 ‸'],
  ['bvh', 'CHANNELS 1', 'CHANNELS 1‸'],
  ['bvh', 'Arm', 'O‸'],
  ['asf', '(-160 20)', '\n(-‸'],
  ['asf', 'dof rz', 'dof rz # r‸'],
  ['asf', ':units', ':documentation\n a‸\n:units'],
  ['amc', 'upper 10', 'upper 1e‸'],
  ['amc', 'upper 90', '9‸'],
  ['amc', 'upper 90', 'upper 90\n‸'],
])('%s: nothing where %j becomes %j', (formatId, from, to) => {
  expect(complete(formatId, FILES[formatId].replace(from, to))).toBeUndefined();
});

test('a suggestion replaces all of a half-typed keyword', () => {
  const marked = ARM_BVH.replace('End Site', 'end s‸i');
  const { range, suggestions } = complete('bvh', marked);
  expect(applyEdits(marked.replace('‸', ''), [{ range, text: suggestions.at(-1).text }])).toBe(ARM_BVH);
});
