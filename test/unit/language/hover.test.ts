import { expect, test } from 'vitest';
import { hoverAt, hoverMarkdown } from '../../../src/core/language/hover';
import { LENGTH_UNITS } from '../../../src/core/model/units';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { readMarked } from '../../support/markedText';

function card(formatId: string, marked: string, asf?: string) {
  const { model, lines, position } = readMarked(formatId, marked, asf);
  return hoverAt(model, lines, position, {
    frameRate: model.clip.frameRate,
    unit: { value: LENGTH_UNITS.cm, source: 'assumed' },
  });
}

function hover(...input: Parameters<typeof card>) {
  const found = card(...input);
  return found && { title: found.title, subtitle: found.subtitle, ...Object.fromEntries(found.rows) };
}

test('a BVH joint', () => {
  expect(hover('bvh', ARM_BVH.replace('Arm', 'A‸rm'))).toEqual({
    title: 'Arm',
    Offset: '(3.00, 4.00, 0.00)',
    Length: '5.00 cm, assumed',
    'End Site': '(0.00, 1.00, 0.00)',
    Parent: 'Hips',
    Children: 'none',
    Channels: 'Xrotation',
  });
});

test('a BVH value', () => {
  expect(hover('bvh', ARM_BVH.replace('90 45', '90 4‸5'))).toEqual({
    title: 'Arm',
    subtitle: 'Xrotation',
    Value: '45 degrees',
    Channel: 'rotation about X',
    Frame: '2 of 2',
    Time: '0.040 s at 25 fps',
    'World position': '(-3.00, 5.00, 3.00) cm, assumed',
  });
});

test('a held value says so', () => {
  expect(hover('bvh', ARM_BVH.replace('90 45', '90 n‸an'))).toMatchObject({
    Value: '12.5 degrees',
    Held: expect.stringContaining('previous frame'),
  });
});

test('a channel name', () => {
  expect(hover('bvh', ARM_BVH.replace('Yposition', 'Ypos‸ition'))).toMatchObject({
    title: 'Hips',
    Channel: 'translation along Y',
    Unit: 'cm, assumed',
  });
  expect(hover('asf', ARM_ASF.replace('dof rz', 'dof r‸z'))).toMatchObject({
    title: 'upper',
    Limits: '-160 to 20',
  });
});

test.each([
  ['its definition', 'asf', ARM_ASF.replace('name upper', 'name up‸per'), undefined],
  ['the hierarchy', 'asf', ARM_ASF.replace('upper lower', 'up‸per lower'), undefined],
  ['an AMC', 'amc', ARM_AMC.replace('upper 90', 'up‸per 90'), ARM_ASF],
])('an ASF bone in %s', (_, formatId, marked, asf) => {
  expect(hover(formatId, marked, asf)).toMatchObject({
    title: 'upper',
    Offset: '(3.00, 4.00, 0.00)',
    Length: '5.00 cm, assumed',
    Parent: 'root',
    Children: 'lower',
    Channels: 'rz',
    Limits: 'rz -160 to 20',
  });
});

test('an AMC value has the frame number of the file and a guessed rate', () => {
  expect(hover('amc', ARM_AMC.replace('90', '9‸0'), ARM_ASF)).toMatchObject({
    Frame: '8 (2 of 2)',
    Time: '0.008 s at 120 fps, assumed',
    'World position of tip': '(-3.00, 5.00, 3.00) cm, assumed',
  });
});

test('nothing on a keyword, a surplus value or a value without a skeleton', () => {
  expect(hover('bvh', ARM_BVH.replace('MOTION', 'MOT‸ION'))).toBeUndefined();
  expect(hover('bvh', ARM_BVH.replace('90 45', '90 45 7‸7'))).toBeUndefined();
  expect(hover('amc', ARM_AMC.replace('90', '9‸0'))).toBeUndefined();
});

test('names stay text in Markdown', () => {
  const markdown = hoverMarkdown(
    card('bvh', ARM_BVH.replace('Arm', '[a‸](b:c)<i>').replace('Hips', 'x|*y*')),
  );
  expect(markdown).toContain(String.raw`**\[a\](b\:c)\<i\>**`);
  expect(markdown).toContain(String.raw`| Parent&emsp; | x\|\*y\* |`);
});
