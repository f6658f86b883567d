import { expect, test } from 'vitest';
import { foldsOf } from '../../../src/core/language/folding';
import {
  definitionOf,
  referencesInFrames,
  referencesInHeader,
  subjectAt,
  subjectIn,
} from '../../../src/core/language/references';
import { runAtOnce } from '../../../src/core/model/slices';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { LANGUAGE, readMarked } from '../../support/markedText';

/** `line:text`, with lines from 0. */
const shown = (lines, { start, end }) =>
  `${start.line}:${lines.lineAt(start.line).slice(start.character, end.character)}`;

function definition(formatId: string, marked: string, asf?: string) {
  const { model, lines, position } = readMarked(formatId, marked, asf);
  const home = asf ? readMarked('asf', asf) : { model, lines };
  const subject = subjectAt(model, lines, position);
  const range = subject && definitionOf(home.model, subjectIn(home.model, model, subject));
  return range && shown(home.lines, range);
}

function references(formatId: string, marked: string, asf?: string, maxFrames?: number) {
  const { model, lines, position } = readMarked(formatId, marked, asf);
  const subject = subjectAt(model, lines, position);
  const { ranges, isCut } = runAtOnce(
    referencesInFrames(model, lines, subject, {
      maxFrames,
      aroundLine: position.line,
    }),
  );
  const all = [...referencesInHeader(model, subject, true), ...ranges].map((range) => shown(lines, range));
  return all.join(', ') + (isCut ? ' …' : '');
}

function folds(formatId: string, text: string, asf?: string, maxFolds?: number) {
  const { model, lines } = readMarked(formatId, text, asf);
  return foldsOf(LANGUAGE[model.clip.format], model, lines, maxFolds)
    .map(({ firstLine, lastLine }) => `${firstLine}-${lastLine}`)
    .join(' ');
}

test('definition', () => {
  expect(definition('bvh', ARM_BVH.replace('90', '9‸0'))).toBe('4:Zrotation');
  expect(definition('bvh', ARM_BVH.replace('45', '45‸'))).toBe('8:Xrotation');
  expect(definition('bvh', ARM_BVH.replace('3 4', '3‸ 4'))).toBeUndefined();
  expect(definition('asf', ARM_ASF.replace('upper lower', 'upper LOW‸ER'))).toBe('19:lower');
  expect(definition('amc', ARM_AMC.replace('upper', 'Up‸per'), ARM_ASF)).toBe('11:upper');
  expect(definition('amc', ARM_AMC.replace('root', '‸root'), ARM_ASF)).toBe('4::root');
  expect(definition('amc', ARM_AMC.replace('90', '9‸0'), ARM_ASF)).toBe('15:rz');
  expect(definition('amc', ARM_AMC.replace('upper', 'oth‸er'), ARM_ASF)).toBeUndefined();
});

test('under forced rotations a value leads to its dof, or to its bone if the ASF lists none', () => {
  const amc = ':FORCE-ALL-JOINTS-BE-3DOF\n1\nupper 10 20 30\n';
  expect(definition('amc', amc.replace('10', '1‸0'), ARM_ASF)).toBe('15:rz');
  expect(definition('amc', amc.replace('20', '2‸0'), ARM_ASF)).toBe('11:upper');
});

test('references', () => {
  expect(references('bvh', ARM_BVH.replace('Xrot', 'X‸rot'))).toBe('8:Xrotation, 18:12.5, 19:45');
  expect(references('bvh', ARM_BVH.replace('Hips', 'H‸ips'))).toBe('1:Hips, 18:0 0 0 0, 19:1 2 3 90');
  expect(references('asf', ARM_ASF.replace('upper', 'u‸pper'))).toBe('11:upper, 26:upper, 27:upper');
  expect(references('amc', ARM_AMC.replace('upper', 'U‸PPER'), ARM_ASF)).toBe('4:UPPER, 7:upper');
});

test('a frame that lacks the place gives no reference', () => {
  expect(references('bvh', ARM_BVH.replace('0 12.5', '0').replace('45', '4‸5'))).toBe('8:Xrotation, 19:45');
  expect(references('amc', ARM_AMC.replace('upper 10', '').replace('90', '9‸0'), ARM_ASF)).toBe('7:90');
});

test('references keep to the frames around the cursor', () => {
  const bvh = ARM_BVH + [3, 4, 5, 6, 7, 8].map((value) => `0 0 0 0 ${value}\n`).join('');
  expect(references('bvh', bvh.replace('0 5', '0 ‸5'), undefined, 3)).toBe('8:Xrotation, 21:4, 22:5, 23:6 …');
  expect(references('bvh', bvh.replace('0 8', '0 ‸8'), undefined, 2)).toBe('8:Xrotation, 24:7, 25:8 …');
});

test('folds leave closing lines in view', () => {
  expect(folds('bvh', ARM_BVH)).toBe('0-14 1-13 5-12 9-11 15-19');
  expect(folds('asf', ARM_ASF)).toBe('1-3 4-8 9-23 10-16 18-22 24-28');
  expect(folds('amc', ARM_AMC, ARM_ASF)).toBe('2-4 5-7');
  expect(folds('amc', ARM_AMC)).toBe('2-4 5-7');
  expect(folds('bvh', '')).toBe('');
});

test('past the limit, frames fold in tens and the largest blocks stay', () => {
  const amc = Array.from({ length: 25 }, (_, index) => `${index + 1}\nupper 0\n`).join('');
  expect(folds('amc', amc, ARM_ASF, 24)).toBe('0-19 20-39 40-49');
  expect(folds('bvh', ARM_BVH, undefined, 2)).toBe('0-14 1-13');
});
