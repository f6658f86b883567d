import type { Vec3 } from '../../src/core/model/skeleton';
import { SIDES, type BodySide } from './body';

export interface Marker {
  readonly name: string;
  readonly description: string;
  /** The body's joint that carries it, and its place from there in the T-pose, in metres. */
  readonly joint: string;
  readonly offset: Vec3;
}

type Row = readonly [name: string, description: string, joint: string, offset: Vec3];

/** The rows are the left side's. A `*` stands for the side in a joint's name. */
function paired(rows: (side: BodySide) => Row[]): Row[] {
  return SIDES.flatMap((side) =>
    rows(side).map(([name, description, joint, [x, y, z]]): Row => [
      side.name[0] + name,
      `${side.name} ${description}`,
      joint.replace('*', side.name),
      [side.sign * x, y, z],
    ]),
  );
}

/** The 39 markers of the Plug-in Gait full-body set. Those in mid-limb sit at unlike heights, left and right. */
// prettier-ignore
const ROWS: readonly Row[] = [
  ...paired(() => [['FHD', 'temple', 'Head', [0.065, 0.1, 0.075]]]),
  ...paired(() => [['BHD', 'back of the head', 'Head', [0.062, 0.1, -0.075]]]),
  ['C7', 'Seventh cervical vertebra', 'Spine2', [0, 0.175, -0.075]],
  ['T10', 'Tenth thoracic vertebra', 'Spine1', [0, 0.055, -0.11]],
  ['CLAV', 'Jugular notch', 'Spine2', [0, 0.11, 0.065]],
  ['STRN', 'Xiphoid process', 'Spine2', [0, -0.06, 0.125]],
  ['RBAK', 'Right shoulder blade', 'Spine2', [-0.09, 0.04, -0.115]],
  ...paired(({ sign }) => [
    ['SHO', 'acromion', '*Shoulder', [0.175, 0.005, 0]],
    ['UPA', 'upper arm', '*Arm', [0.15 - 0.035 * sign, 0.052, 0]],
    ['ELB', 'lateral epicondyle of the elbow', '*Arm', [0.295, 0.042, 0]],
    ['FRM', 'forearm', '*ForeArm', [0.13 + 0.03 * sign, 0.038, 0]],
    ['WRA', 'wrist, thumb side', '*ForeArm', [0.25, 0.008, 0.036]],
    ['WRB', 'wrist, little finger side', '*ForeArm', [0.25, 0.008, -0.036]],
    ['FIN', 'second knuckle', '*Hand', [0.08, 0.022, 0.015]],
  ]),
  ...paired(() => [['ASI', 'anterior superior iliac spine', 'Hips', [0.122, 0.02, 0.07]]]),
  ...paired(() => [['PSI', 'posterior superior iliac spine', 'Hips', [0.045, 0.045, -0.11]]]),
  ...paired(({ sign }) => [
    ['THI', 'thigh', '*UpLeg', [0.083, -0.24 - 0.045 * sign, 0]],
    ['KNE', 'lateral epicondyle of the knee', '*UpLeg', [0.058, -0.43, 0]],
    ['TIB', 'shank', '*Leg', [0.057, -0.22 - 0.05 * sign, 0]],
    ['ANK', 'lateral malleolus', '*Leg', [0.042, -0.425, -0.005]],
    ['HEE', 'heel', '*Foot', [0, -0.025, -0.07]],
    ['TOE', 'second metatarsal head', '*Foot', [0, -0.025, 0.125]],
  ]),
];

export const MARKERS: readonly Marker[] = ROWS.map(([name, description, joint, offset]) => ({
  name,
  description,
  joint,
  offset,
}));
