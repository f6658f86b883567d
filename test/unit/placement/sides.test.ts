import { describe, expect, it } from 'vitest';
import { matchSides } from '../../../src/core/model/sides';

describe('a name by itself', () => {
  it.each([
    ['LeftArm', 'RightArm'],
    ['leftUpperArm', 'rightUpperArm'],
    ['LEFTARM', 'RIGHTARM'],
    ['ShoulderLeft', 'ShoulderRight'],
    ['pLeftASI', 'pRightASI'],
    ['lfemur', 'rfemur'],
    ['lCollar', 'rCollar'],
    ['LHipJoint', 'RHipJoint'],
    ['hand.L', 'hand.R'],
    ['hand.L.001', 'hand.R.001'],
    ['l_hip', 'r_hip'],
    ['mixamorig:LeftHand', 'mixamorig:RightHand'],
    ['Bip01 L Thigh', 'Bip01 R Thigh'],
    ['LASI', 'RASI'],
    ['LTOE', 'RTOE'],
    ['L.Heel', 'R.Heel'],
    ['Lars:LKNE', 'Lars:RKNE'],
    ['L_HEEL', 'R_HEEL'],
    ['LKneL', 'RKneL'],
    ['左足', '右足'],
  ])('%s is left and %s is right', (left, right) => {
    expect([left, right].map((name) => matchSides([name])[0].side)).toEqual(['left', 'right']);
    expect(matchSides([left, right]).map(({ counterpart }) => counterpart)).toEqual([1, 0]);
  });

  it.each([
    'lowerback',
    'LowerBack',
    'lowerneck',
    'root',
    'ROOT',
    'leg',
    'Ring1',
    'L5',
    'pL3Spine',
    'upright',
    'L:C7',
    '',
  ])('"%s" has no side', (name) => {
    expect(matchSides([name])).toEqual([{ side: 'centre', counterpart: -1 }]);
  });
});

describe('names together', () => {
  it('takes a mirrored name as evidence', () => {
    const matches = matchSides(['LXYZ', 'LUMB', 'rxyz', 'VRKN', 'VLKN']);
    expect(matches.map(({ side }) => side)).toEqual(['left', 'centre', 'right', 'right', 'left']);
    expect(matches.map(({ counterpart }) => counterpart)).toEqual([2, -1, 0, 4, 3]);
  });

  it('pairs within a subject, and repeats in order', () => {
    const names = ['A:LKNE', 'B:RKNE', 'A:RKNE', 'LTOE', 'LTOE', 'RTOE', 'RTOE'];
    expect(matchSides(names).map(({ counterpart }) => counterpart)).toEqual([2, -1, 0, 5, 6, 3, 4]);
  });
});

it('pairs joints that each end in a serial number, and keeps apart numbers that repeat', () => {
  const counterparts = (...names: string[]) => matchSides(names).map(({ counterpart }) => counterpart);
  expect(counterparts('_rootJoint', 'Hip_01', 'LeftLeg01_015', 'RightLeg01_019')).toEqual([-1, -1, 3, 2]);
  expect(counterparts('L_toe_1', 'L_toe_2', 'R_toe_2', 'R_toe_1')).toEqual([3, 2, 1, 0]);
});
