import type { SmplFamily } from '../../model/clip';
import { LIMB_SIDES } from '../../model/humanoid/roles';
import type { Vec3 } from '../../model/skeleton';

export interface BodyJoint {
  readonly name: string;
  readonly parent: number;
  /** The stand-in's, in metres. */
  readonly offset: Vec3;
  /** Where a joint without children ends. */
  readonly tip?: Vec3;
}

type Row = readonly [name: string, parent: string, offset: Vec3, tip?: Vec3];

// The stand-in is an adult of 1.72 m in a T, with Y up, facing +Z. Its lengths are round figures from the usual shares
// of a person's height, and none comes from a body model. `*` stands for each side, and the numbers are the left's.
const BODY: readonly Row[] = [
  // SMPL and SMPL-H have their origin in the chest.
  ['pelvis', '', [0, -0.25, 0]],
  ['*hip', 'pelvis', [0.08, -0.08, 0]],
  ['spine1', 'pelvis', [0, 0.11, -0.02]],
  ['*knee', '*hip', [0.01, -0.4, 0]],
  ['spine2', 'spine1', [0, 0.12, 0]],
  ['*ankle', '*knee', [0, -0.4, -0.02]],
  ['spine3', 'spine2', [0, 0.08, 0.01]],
  ['*foot', '*ankle', [0.01, -0.05, 0.13], [0, 0, 0.06]],
  ['neck', 'spine3', [0, 0.2, -0.01]],
  ['*collar', 'spine3', [0.06, 0.12, 0]],
  ['head', 'neck', [0, 0.1, 0.02], [0, 0.16, 0]],
  ['*shoulder', '*collar', [0.12, 0.02, -0.01]],
  ['*elbow', '*shoulder', [0.28, 0, 0]],
  ['*wrist', '*elbow', [0.25, 0, 0], [0.18, 0, 0]],
];
/** SMPL-X has its origin higher: in public clips, someone who stands on the floor has a translation of about 1.35 m. */
const SMPL_X_PELVIS: Row = ['pelvis', '', [0, -0.4, 0]];
const HANDS: readonly Row[] = [['*hand', '*wrist', [0.09, 0, 0], [0.09, 0, 0]]];
const FACE: readonly Row[] = [
  ['jaw', 'head', [0, 0, 0.02], [0, -0.05, 0.07]],
  ['*eye', 'head', [0.03, 0.05, 0.07], [0, 0, 0.01]],
];

/** The knuckle from the wrist, and the first bone. The next two are shorter. */
const FINGERS: readonly (readonly [name: string, knuckle: Vec3, bone: Vec3])[] = [
  ['index', [0.09, 0, 0.025], [0.04, 0, 0]],
  ['middle', [0.095, 0, 0.005], [0.043, 0, 0]],
  ['pinky', [0.08, 0, -0.035], [0.03, 0, 0]],
  ['ring', [0.09, 0, -0.015], [0.04, 0, 0]],
  ['thumb', [0.03, -0.01, 0.025], [0.03, 0, 0.025]],
];

const scaled = ([x, y, z]: Vec3, factor: number): Vec3 => [x * factor, y * factor, z * factor];
const mirrored = ([x, y, z]: Vec3): Vec3 => [0 - x, y, z];

function onSide(side: 'left' | 'right', [name, parent, offset, tip]: Row): Row {
  const place = (vector: Vec3): Vec3 => (side === 'left' ? vector : mirrored(vector));
  return [name.replace('*', `${side}_`), parent.replace('*', `${side}_`), place(offset), tip && place(tip)];
}

const HAND = FINGERS.flatMap(([name, knuckle, bone]): Row[] => [
  [`*${name}1`, '*wrist', knuckle],
  [`*${name}2`, `*${name}1`, bone],
  [`*${name}3`, `*${name}2`, scaled(bone, 0.6), scaled(bone, 0.5)],
]);
const BOTH_HANDS = LIMB_SIDES.flatMap((side) => HAND.map((row) => onSide(side, row)));

function jointsOf(...parts: (readonly Row[])[]): BodyJoint[] {
  const rows = parts
    .flat()
    .flatMap((row) => (row[0][0] === '*' ? LIMB_SIDES.map((side) => onSide(side, row)) : [row]));
  return rows.map(([name, parent, offset, tip]) => ({
    name,
    parent: rows.findIndex(([other]) => other === parent),
    offset,
    // The head goes on above the jaw and the eyes.
    tip: name === 'head' || !rows.some(([, above]) => above === name) ? tip : undefined,
  }));
}

/** The 22 joints with which every family begins. */
export const BODY_JOINTS: readonly BodyJoint[] = jointsOf(BODY);

export const FAMILY_JOINTS: Readonly<Record<SmplFamily, readonly BodyJoint[]>> = {
  SMPL: jointsOf(BODY, HANDS),
  'SMPL-H': jointsOf(BODY, BOTH_HANDS),
  'SMPL-X': jointsOf([SMPL_X_PELVIS], BODY.slice(1), FACE, BOTH_HANDS),
};

/** The stand-in for parameters of this many joints. The 22 alone have their family's origin, if that is known. */
export function standInJoints(jointCount: number, family: SmplFamily = 'SMPL'): readonly BodyJoint[] {
  const whole = familyWith(jointCount);
  return whole ? FAMILY_JOINTS[whole] : [FAMILY_JOINTS[family][0], ...BODY_JOINTS.slice(1)];
}

export function familyWith(jointCount: number): SmplFamily | undefined {
  return (Object.keys(FAMILY_JOINTS) as SmplFamily[]).find(
    (family) => FAMILY_JOINTS[family].length === jointCount,
  );
}

/** A joint's name as it is here. The models' own FBX files have `m_avg_L_Hip` and `left_eye_smplhf`. */
export function smplName(name: string): string {
  return name
    .toLowerCase()
    .replace(/^.*[:|]|^[fm]_avg_|_smplhf$/g, '')
    .replace(/^l_/, 'left_')
    .replace(/^r_/, 'right_');
}

/** The first of the 22 that is not among the names of a clip's joints or points. */
export function missingBodyJoint(names: readonly string[]): string | undefined {
  const known = new Set(names.map(smplName));
  return BODY_JOINTS.find(({ name }) => !known.has(name))?.name;
}
