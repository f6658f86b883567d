import { expect, test } from 'vitest';
import { renameInSkeleton, renameTargetAt } from '../../../src/core/language/rename';
import { runAtOnce } from '../../../src/core/model/slices';
import { applyEdits } from '../../support/applyEdits';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { LANGUAGE, readMarked } from '../../support/markedText';

function editsInFrames(model, lines, jointIndex: number, name: string) {
  const edits = [];
  runAtOnce(LANGUAGE.amc.naming.renameInFrames(model, lines, jointIndex, name, (edit) => edits.push(edit)));
  return edits;
}

function rename(formatId: string, marked: string, name: string, asf?: string) {
  const { model, lines, position } = readMarked(formatId, marked, asf);
  const { jointIndex } = renameTargetAt(LANGUAGE[model.clip.format], model, lines, position);
  const edits = asf
    ? editsInFrames(model, lines, jointIndex, name)
    : renameInSkeleton(LANGUAGE[model.clip.format], model, lines, jointIndex, name);
  return applyEdits(marked.replace('‸', ''), edits);
}

const AT_UPPER = ARM_ASF.replace('upper', 'up‸per');
const AT_ARM = ARM_BVH.replace('Arm', 'A‸rm');

test.each(['Bip01 L Arm', '左臂', 'rig:Arm', 'ARM'])('a BVH joint becomes %s', (name) => {
  expect(rename('bvh', AT_ARM, name)).toBe(ARM_BVH.replace('Arm', name));
});

test('a BVH root, with its brace on the line', () => {
  const bvh = ARM_BVH.replace('Hips\n{', 'Hips {');
  expect(rename('bvh', bvh.replace('Hips', '‸Hips'), 'Pelvis')).toBe(bvh.replace('Hips', 'Pelvis'));
});

test('an ASF bone, from :hierarchy and in any case; comments stay', () => {
  const asf = `# upper\n${ARM_ASF.replace('root upper', 'root UP‸PER')}`;
  expect(rename('asf', asf, 'arm')).toBe(`# upper\n${ARM_ASF.replaceAll('upper', 'arm')}`);
});

test('AMC lines in any case and spacing, repeats included; titles and other bones stay', () => {
  const amc = (a, b) => `upper body\r\n1\r\n\t${a},10 # upper\r\nupper2 5\r\n2\r\n${b}  1\r\n${b} 2\r\n`;
  expect(rename('amc', amc('Up‸per', 'UPPER'), 'a+b', ARM_ASF)).toBe(amc('a+b', 'a+b'));
});

test('a name of several words, which begins with another', () => {
  const asf = ARM_ASF.replaceAll('lower', 'upper end');
  expect(rename('amc', '1\nupper 1\nupper  e‸nd\n', 'tip', asf)).toBe('1\nupper 1\ntip\n');
  expect(rename('amc', '1\nup‸per 1\nupper end\n', 'arm', asf)).toBe('1\narm 1\nupper end\n');
});

test('an AMC may have the new name already, but not beside the old', () => {
  const { model, lines } = readMarked('amc', ARM_AMC.replaceAll('upper', 'arm'), ARM_ASF);
  expect(editsInFrames(model, lines, 1, 'arm')).toEqual([]);
  expect(() => rename('amc', '1\nup‸per 1\nARM 2\n', 'arm', ARM_ASF)).toThrow('Line 3 already');
});

test.each([
  ['', 'Enter a name'],
  ['LOWER', 'line 20 is already named "lower"'],
  ['Root', 'keyword'],
  ['end', 'keyword'],
  ['a b', 'one word'],
  ['a(1)', 'one word'],
  ['#a', 'cannot begin'],
  [':a', 'cannot begin'],
  ['12', 'as a value'],
  ['nan', 'as a value'],
])('a bone cannot become "%s"', (name, reason) => {
  expect(() => rename('asf', AT_UPPER, name)).toThrow(reason);
});

test.each([
  ['hips', 'already named "Hips"'],
  ['a{', 'braces'],
  ['a\nb', 'line breaks'],
])('a joint cannot become %j', (name, reason) => {
  expect(() => rename('bvh', AT_ARM, name)).toThrow(reason);
});

test('what cannot be renamed says why', () => {
  expect(() => rename('asf', ARM_ASF.replace('root upper', 'ro‸ot upper'), 'a')).toThrow('name of the root');
  expect(() => rename('asf', ARM_ASF.replace('begin\n    name upper', 'be‸gin'), 'a')).toThrow('no name');
  expect(() => rename('bvh', ARM_BVH.replace('45', '4‸5'), 'a')).toThrow('Put the cursor');
  expect(() => rename('amc', ARM_AMC.replace('upper', 'up‸per'), 'a')).toThrow('no skeleton');
});
