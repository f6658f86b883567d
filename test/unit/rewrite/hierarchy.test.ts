import { expect, it } from 'vitest';
import { BVH_CHANNELS } from '../../../src/core/formats/bvh/channelList';
import { ARM_BVH } from '../../support/armFiles';
import { changeJoints, rewrite } from './rewriting';

const motion = (rows: string): string => `MOTION\nFrames: 1\nFrame Time: 0.04\n${rows}\n`;
const CHAIN = `HIERARCHY
ROOT A
{
\tOFFSET 0.00 0.00 0.00
\tCHANNELS 1 Xrotation
\tJOINT B
\t{
\t\t# the elbow
\t\tOFFSET 1.25 0.00 0.00
\t\tCHANNELS 2 YROTATION ZROTATION
\t\tJOINT C
\t\t{
\t\t\tOFFSET 0.00 2.50 0.00
\t\t\tCHANNELS 1 Zrotation
\t\t\tEnd Site
\t\t\t{
\t\t\t\tOFFSET 0.00 0.00 3.75
\t\t\t}
\t\t}
\t}
}
${motion('1 2 3 4')}`;
const without = (names: string) => changeJoints(({ name }) => (names.includes(name) ? undefined : {}));

it('scales OFFSETs and End Sites with the decimals that they need', () => {
  const small = ([x, y, z]: readonly number[]) => [x / 100, y / 100, z / 100] as const;
  const scale = changeJoints(({ offset, tips }) => ({ offset: small(offset), tips: tips.map(small) }));
  expect(rewrite(CHAIN, scale)).toBe(
    CHAIN.replace('1.25', '0.0125').replace('2.50', '0.0250').replace('3.75', '0.0375'),
  );
});

it('moves the children of a deleted joint outward', () => {
  expect(rewrite(CHAIN, without('B'))).toBe(`HIERARCHY
ROOT A
{
\tOFFSET 0.00 0.00 0.00
\tCHANNELS 1 Xrotation
\tJOINT C
\t{
\t\tOFFSET 0.00 2.50 0.00
\t\tCHANNELS 1 Zrotation
\t\tEnd Site
\t\t{
\t\t\tOFFSET 0.00 0.00 3.75
\t\t}
\t}
}
${motion('1 4')}`);
});

it('ends a joint where its deleted subtree began', () => {
  expect(rewrite(CHAIN, without('BC'))).toBe(`HIERARCHY
ROOT A
{
\tOFFSET 0.00 0.00 0.00
\tCHANNELS 1 Xrotation
\tEnd Site
\t{
\t\tOFFSET 1.25 0.00 0.00
\t}
}
${motion('1')}`);
});

it('makes the child of a deleted root the root', () => {
  expect(rewrite(CHAIN, without('AC'))).toBe(`HIERARCHY
ROOT B
{
\t# the elbow
\tOFFSET 1.25 0.00 0.00
\tCHANNELS 2 YROTATION ZROTATION
\tEnd Site
\t{
\t\tOFFSET 0.00 2.50 0.00
\t}
}
${motion('2 3')}`);
});

it('deletes a joint that shares its line', () => {
  const root = 'HIERARCHY\nROOT A { OFFSET 0 0 0 CHANNELS 1 Xrotation ';
  expect(
    rewrite(`${root}JOINT B { OFFSET 1 2 3 CHANNELS 1 Yrotation } }\n${motion('1 2')}`, without('B')),
  ).toBe(`${root}End Site { OFFSET 1 2 3 } }\n${motion('1')}`);
});

it('reorders and adds channels in the case of their list, with their columns', () => {
  const repair = changeJoints(({ name, channels }) =>
    name === 'B' ? { channels: [channels[1], BVH_CHANNELS[3], channels[0]] } : {},
  );
  expect(rewrite(CHAIN, repair)).toBe(
    CHAIN.replace('2 YROTATION ZROTATION', '3 ZROTATION XROTATION YROTATION').replace('1 2 3 4', '1 3 7 2 4'),
  );
});

it('drops channels with their columns', () => {
  const repair = changeJoints(({ channels }) => ({ channels: channels.slice(-1) }));
  expect(rewrite(ARM_BVH, repair)).toBe(
    ARM_BVH.replace('4 Xposition Yposition Zposition', '1').replace('0 0 0 0 12.5\n1 2 3 90', '0 12.5\n90'),
  );
});

it('gives channels to a joint without a list', () => {
  const text = CHAIN.replace('\tCHANNELS 1 Xrotation\n', '').replace('1 2 3 4', '2 3 4');
  const repair = changeJoints(({ name }) => (name === 'A' ? { channels: [BVH_CHANNELS[3]] } : {}));
  expect(rewrite(text, repair)).toBe(CHAIN.replace('1 2 3 4', '7 2 3 4'));
});

it('refuses to delete where braces do not balance, or above a cut row', () => {
  expect(() => rewrite(CHAIN.replace('}\nMOTION', 'MOTION'), without('B'))).toThrow(/Line 2 .* expected "}"/);
  expect(() => rewrite(`${CHAIN}5 6`, without('B'))).toThrow(/cut short/);
});

it('refuses to move a joint', () => {
  const repair = changeJoints(({ name }) => (name === 'C' ? { parent: 0 } : {}));
  expect(() => rewrite(CHAIN, repair)).toThrow(/not add or move/);
});
