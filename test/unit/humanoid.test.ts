import { describe, expect, it } from 'vitest';
import { LAYOUTS } from '../../src/core/formats/arrays/positions/layouts';
import { findHumanoids } from '../../src/core/model/humanoid/findHumanoids';
import { atRest } from '../../src/core/model/humanoid/rig';
import { markerNamed, POINTS_ALONE } from '../../src/core/model/markerTrial';
import { EMPTY_SKELETON } from '../../src/core/model/skeleton';

type Offset = [number, number, number];
type Bone = [name: string, ...offset: Offset];

/** Each chain hangs from a named joint. One whose names hold `*` is built for each side, mirrored in X. */
function skeletonOf(chains: [from: string, ...bones: Bone[]][], sides = ['Left', 'Right']) {
  const joints = [];
  for (const [from, ...bones] of chains) {
    for (const [side, word] of bones.some(([name]) => name.includes('*')) ? sides.entries() : [[0, '']]) {
      let parent = joints.findIndex(({ name }) => name === from.replace('*', word));
      for (const [name, x, y, z] of bones) {
        const channels = [{ name: 'Xrotation', kind: 'rotation', axis: 0 }];
        const joint = { parent, channels, firstColumn: joints.length, translation: 'replace', tips: [] };
        parent = joints.push({ ...joint, name: name.replace('*', word), offset: [side ? -x : x, y, z] }) - 1;
      }
    }
  }
  return { ...EMPTY_SKELETON, joints, columnCount: joints.length };
}

const along = (names: string, offsets: Offset[]): Bone[] =>
  names.split(',').map((name, at) => [name, ...offsets[at]]);
// prettier-ignore
const PERSON: Record<string, Offset[]> = {
  trunk: [[0, 95, 0], [0, 12, 0], [0, 20, 0], [0, 22, 0], [0, 10, 0]],
  leg: [[9, -5, 0], [0, -43, 0], [0, -41, 0], [0, -6, 14]],
  arm: [[3, 17, 0], [15, 0, 0], [29, 0, 0], [25, 0, 0]],
};
function person(trunk: string, leg: string, arm: string, sides?: string[], ...more) {
  const names = trunk.split(',');
  return skeletonOf(
    [
      ['', ...along(trunk, PERSON.trunk)],
      [names[0], ...along(leg, PERSON.leg)],
      [names[2], ...along(arm, PERSON.arm)],
      ...more,
    ],
    sides,
  );
}
const ROLES = {
  trunk: ['hips', 'spine', 'chest', 'neck', 'head'],
  leg: ['leftUpperLeg', 'leftLowerLeg', 'leftFoot', 'leftToes'],
  arm: ['leftShoulder', 'leftUpperArm', 'leftLowerArm', 'leftHand'],
};

const rolesOf = ({ roles }, names: string[]) =>
  Object.fromEntries(
    [...roles].map(([role, { index, isTip }]) => [role, names[index] + (isTip ? ' tip' : '')]),
  );
const skeletonRoles = (skeleton) =>
  rolesOf(
    findHumanoids(atRest(skeleton))[0],
    skeleton.joints.map(({ name }) => name),
  );
const figuresOf = (names: readonly string[]) =>
  findHumanoids({
    kind: 'markers',
    frameCount: 0,
    points: names.map((name) => markerNamed(name)),
    ...POINTS_ALONE,
  }).map((figure) => rolesOf(figure, names));

describe('a skeleton', () => {
  // prettier-ignore
  it.each([
    ['Mixamo', 'm:Hips,m:Spine,m:Spine1,m:Neck,m:Head', 'm:*UpLeg,m:*Leg,m:*Foot,m:*ToeBase', 'm:*Shoulder,m:*Arm,m:*ForeArm,m:*Hand', ['Left', 'Right']],
    ['Xsens', 'Hips,Chest,Chest2,Neck,Head', '*Hip,*Knee,*Ankle,*Toe', '*Collar,*Shoulder,*Elbow,*Wrist', ['Left', 'Right']],
    ['CMU', 'root,lowerback,thorax,lowerneck,head', '*femur,*tibia,*foot,*toes', '*clavicle,*humerus,*radius,*hand', ['l', 'r']],
    ['SMPL', 'pelvis,spine1,spine2,neck,head', '*_hip,*_knee,*_ankle,*_foot', '*_collar,*_shoulder,*_elbow,*_wrist', ['left', 'right']],
    ['Unreal', 'pelvis,spine_01,spine_02,neck_01,head', 'thigh_*,calf_*,foot_*,ball_*', 'clavicle_*,upperarm_*,lowerarm_*,hand_*', ['l', 'r']],
    ['Biped', 'Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Neck,Bip01 Head', 'Bip01 * Thigh,Bip01 * Calf,Bip01 * Foot,Bip01 * Toe0', 'Bip01 * Clavicle,Bip01 * UpperArm,Bip01 * Forearm,Bip01 * Hand', ['L', 'R']],
    ['VRM', 'hips,spine,chest,neck,head', '*UpperLeg,*LowerLeg,*Foot,*Toes', '*Shoulder,*UpperArm,*LowerArm,*Hand', ['left', 'right']],
    ['a scheme whose Leg is the thigh', 'Hips,Spine1,Chest,Neck1,Head', '*Leg,*Shin,*Foot,*ToeBase', '*Shoulder,*Arm,*ForeArm,*Hand', ['Left', 'Right']],
    ['MikuMikuDance', '下半身,上半身,上半身2,首,頭', '*足,*ひざ,*足首,*つま先', '*肩,*腕,*ひじ,*手首', ['左', '右']],
    ['no known language', 'a,b,c,d,e', 'f*,g*,h*,i*', 'j*,k*,m*,n*', ['1', '2']],
  ])('has its roles in the names of %s', (_, trunk, leg, arm, sides) => {
    const roles = skeletonRoles(person(trunk, leg, arm, sides));
    const found = Object.values(ROLES).map((chain) => chain.map((role) => roles[role]).join());
    expect(found).toEqual([trunk, leg, arm].map((names) => names.replaceAll('*', sides[0])));
    expect(roles.rightHand).toBe(arm.split(',')[3].replace('*', sides[1]));
  });

  it('passes over a root above the hips, twist bones, controls and the bones of the palm', () => {
    // prettier-ignore
    const roles = skeletonRoles(skeletonOf([
      ['', ['root', 0, 0, 0], ...along('pelvis,spine_01,spine_02,neck_01,head', PERSON.trunk)],
      ['root', ['ik_foot_*', 9, 6, 0]],
      ['pelvis', ['thigh_*', 9, -5, 0], ['thigh_twist_*', 0, -21, 0], ['calf_*', 0, -22, 0], ['foot_*', 0, -41, 0]],
      ['spine_02', ...along('clavicle_*,upperarm_*,lowerarm_*,hand_*', PERSON.arm)],
      ['hand_*', ['index_metacarpal_*', 3, 0, 2], ['index_01_*', 6, 0, 0], ['index_02_*', 4, 0, 0], ['index_03_*', 2, 0, 0]],
    ], ['l', 'r']));
    expect(roles).toMatchObject({
      hips: 'pelvis',
      leftLowerLeg: 'calf_l',
      leftFoot: 'foot_l',
      rightIndexProximal: 'index_01_r',
      rightIndexDistal: 'index_03_r',
    });
    expect(Object.values(roles).join()).not.toMatch(/root|twist|ik_|metacarpal/);
  });

  it("numbers a Biped's fingers from the thumb", () => {
    const finger = (digit: number) => [
      '* Hand',
      [`* Finger${digit}`, 8, 0, digit],
      [`* Finger${digit}1`, 3, 0, 0],
    ];
    const skeleton = person(
      'Pelvis,Spine,Spine1,Neck,Head',
      '* Thigh,* Calf,* Foot,* Toe0',
      '* Clavicle,* UpperArm,* Forearm,* Hand',
      ['L', 'R'],
      finger(0),
      finger(1),
    );
    expect(skeletonRoles(skeleton)).toMatchObject({
      leftThumbMetacarpal: 'L Finger0',
      rightIndexIntermediate: 'R Finger11',
    });
  });

  it('may name each bone for the joint at its far end', () => {
    const skeleton = skeletonOf([
      ['', ['root', 0, 95, 0]],
      ['root', ['*Hip', 0, 0, 0], ['*Knee', 9, -5, 0], ['*Ankle', 0, -43, 0]],
    ]);
    for (const joint of skeleton.joints) if (joint.name.endsWith('Ankle')) joint.tips = [[0, -41, 0]];
    expect(skeletonRoles(skeleton)).toMatchObject({
      leftUpperLeg: 'LeftKnee',
      leftLowerLeg: 'LeftAnkle',
      leftFoot: 'LeftAnkle tip',
    });
  });

  it('has no legs if it has arms alone', () => {
    const skeleton = skeletonOf([
      ['', ...along('hip,abdomen,chest', PERSON.trunk)],
      ['chest', ...along('*Collar,*Shldr,*ForeArm,*Hand', PERSON.arm)],
    ]);
    expect(Object.keys(skeletonRoles(skeleton)).join()).not.toMatch(/Leg|Foot/);
  });
});

describe('a creature', () => {
  const legsAt = (joint: string) => [
    joint,
    ...along([1, 2, 3, 4].map((at) => `${joint}${at}*`).join(), PERSON.leg),
  ];
  const trunk = ['', ['a', 0, 90, 0], ['b', 0, 0, 50], ['c', 0, 0, 50], ['d', 0, 20, 25]];

  it('on four legs is an animal', () => {
    expect(findHumanoids(atRest(skeletonOf([trunk, legsAt('a'), legsAt('c')])))).toMatchObject([
      { isAnimal: true },
    ]);
  });

  it.each([
    ['six legs', [trunk, legsAt('a'), legsAt('b'), legsAt('c')]],
    ['no limbs', [trunk]],
  ])('with %s has no roles', (_, chains) => {
    expect(findHumanoids(atRest(skeletonOf(chains)))).toEqual([]);
  });
});

describe('points without bones', () => {
  const layout = (wanted: string) => LAYOUTS.find(({ name }) => name === wanted).names;

  it.each([
    [
      'SMPL 24',
      {
        hips: 'pelvis',
        upperChest: 'spine3',
        leftToes: 'left_foot',
        leftUpperArm: 'left_shoulder',
        leftHand: 'left_wrist',
      },
    ],
    ['Human3.6M 17', { spine: 'spine', neck: 'thorax', head: 'nose', rightUpperLeg: 'right_hip' }],
    ['COCO 17', { leftFoot: 'left_ankle', rightLowerArm: 'right_elbow' }],
  ])('have roles in the names of %s', (name, roles) => {
    expect(figuresOf(layout(name))).toMatchObject([roles]);
  });

  it.each([':', '_'])('are a figure for each prefix that ends in %s', (mark) => {
    const names = ['S1', 'S2'].flatMap((subject) => layout('COCO 17').map((name) => subject + mark + name));
    expect(figuresOf(names).map(({ leftFoot }) => leftFoot)).toEqual([
      `S1${mark}left_ankle`,
      `S2${mark}left_ankle`,
    ]);
  });

  it.each(['LASI LTHI LKNE LTIB LANK LTOE Head', 'LHipFront LKneeOut LAnkleOut LToeIn LShoulderTop'])(
    'are no joints if they are the markers %s',
    (names) => expect(figuresOf(names.split(' '))).toEqual([]),
  );
});
