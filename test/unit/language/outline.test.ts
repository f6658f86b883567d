import { expect, test } from 'vitest';
import { MAX_JOINT_DEPTH, outlineOf } from '../../../src/core/language/outline';
import { rangeContains } from '../../../src/core/model/textRange';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { readMarked } from '../../support/markedText';

function outline(formatId: string, marked: string, asf?: string) {
  const { model, lines, position } = readMarked(formatId, marked, asf);
  const items = outlineOf(model, lines, model.clip.frameRate);
  const trail = (level) => {
    const item = level.find(({ range }) => rangeContains(range, position));
    return item ? [item.name, ...trail(item.children)] : [];
  };
  return { items, trail: trail(items) };
}
const flatten = (items) => items.flatMap((item) => [item, ...flatten(item.children)]);
const depthOf = (items) => Math.max(0, ...items.map(({ children }) => 1 + depthOf(children)));

test('leads to the joint or frame at the cursor', () => {
  expect(outline('bvh', ARM_BVH.replace('3 4 0', '3 ‸4 0')).trail).toEqual(['Hips', 'Arm']);
  expect(outline('asf', ARM_ASF.replace('length 2', 'length ‸2')).trail).toEqual(['root', 'upper', 'lower']);
  expect(outline('amc', ARM_AMC.replace('90', '‸90'), ARM_ASF).trail).toEqual(['Motion', 'Frame 8']);
});

test('nests 100,000 frames in ranges', () => {
  const row = '0 0 0 0 0\n';
  const { items, trail } = outline('bvh', `${ARM_BVH}${row.repeat(54_319)}‸${row.repeat(45_679)}`);
  expect(trail).toEqual(['Motion', 'Frames 50001–60000', 'Frames 54001–55000', 'Frames 54301–54400']);
  expect(flatten(items)).toHaveLength(2 + 1 + 10 + 100 + 1000);
});

test('keeps every joint of a very deep chain, at a bounded depth', () => {
  const joint = 'j\n{\nOFFSET 0 1 0\nCHANNELS 0\n';
  const { items } = outline(
    'bvh',
    `HIERARCHY\nROOT ${joint}${`JOINT ${joint}`.repeat(899)}${'}\n'.repeat(900)}`,
  );
  expect(flatten(items)).toHaveLength(900);
  expect(depthOf(items)).toBe(MAX_JOINT_DEPTH);
});

test('names a nameless joint', () => {
  expect(outline('bvh', ARM_BVH.replace(' Arm', '').replace('3 4', '3‸ 4')).trail).toEqual([
    'Hips',
    '(unnamed)',
  ]);
});
