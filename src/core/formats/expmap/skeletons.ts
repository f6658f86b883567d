import type { LengthUnit } from '../../model/clipBase';
import { AXES, type Channel, type Joint, type Skeleton } from '../../model/skeleton';
import { LENGTH_UNITS } from '../../model/units';

/** The text names no skeleton: its width says which of the two in published motion-prediction data it is. */
export interface ExpmapLayout {
  readonly skeleton: Skeleton;
  readonly unit: LengthUnit;
  /** The rate of the source database. Papers often keep every second row. */
  readonly frameRate: number;
  /** Whether the root's six numbers are steps since the previous row. */
  readonly hasRootSteps: boolean;
}

type JointRow = readonly [name: string, parent: number, x: number, y: number, z: number];

const HUMAN36M: readonly JointRow[] = [
  ['Hips', -1, 0, 0, 0],
  ['RightUpLeg', 0, -132.948591, 0, 0],
  ['RightLeg', 1, 0, -442.894612, 0],
  ['RightFoot', 2, 0, -454.206447, 0],
  ['RightToeBase', 3, 0, 0, 162.767078],
  ['Site', 4, 0, 0, 74.999437],
  ['LeftUpLeg', 0, 132.948826, 0, 0],
  ['LeftLeg', 6, 0, -442.894413, 0],
  ['LeftFoot', 7, 0, -454.20659, 0],
  ['LeftToeBase', 8, 0, 0, 162.767426],
  ['Site', 9, 0, 0, 74.999948],
  ['Spine', 0, 0, 0.1, 0],
  ['Spine1', 11, 0, 233.383263, 0],
  ['Neck', 12, 0, 257.077681, 0],
  ['Head', 13, 0, 121.134938, 0],
  ['Site', 14, 0, 115.002227, 0],
  ['LeftShoulder', 12, 0, 257.077681, 0],
  ['LeftArm', 16, 0, 151.034226, 0],
  ['LeftForeArm', 17, 0, 278.882773, 0],
  ['LeftHand', 18, 0, 251.733451, 0],
  ['LeftHandThumb', 19, 0, 0, 0],
  ['Site', 20, 0, 0, 99.999627],
  ['L_Wrist_End', 19, 0, 100.000188, 0],
  ['Site', 22, 0, 0, 0],
  ['RightShoulder', 12, 0, 257.077681, 0],
  ['RightArm', 24, 0, 151.031437, 0],
  ['RightForeArm', 25, 0, 278.892924, 0],
  ['RightHand', 26, 0, 251.72868, 0],
  ['RightHandThumb', 27, 0, 0, 0],
  ['Site', 28, 0, 0, 99.999888],
  ['R_Wrist_End', 27, 0, 137.499922, 0],
  ['Site', 30, 0, 0, 0],
];

const CMU: readonly JointRow[] = [
  ['Hips', -1, 0, 0, 0],
  ['LHipJoint', 0, 0, 0, 0],
  ['LeftUpLeg', 1, 1.65674, -1.80282, 0.62477],
  ['LeftLeg', 2, 2.5972, -7.13576, 0],
  ['LeftFoot', 3, 2.49236, -6.8477, 0],
  ['LeftToeBase', 4, 0.19704, -0.54136, 2.14581],
  ['Site', 5, 0, 0, 1.11249],
  ['RHipJoint', 0, 0, 0, 0],
  ['RightUpLeg', 7, -1.6107, -1.80282, 0.62476],
  ['RightLeg', 8, -2.59502, -7.12977, 0],
  ['RightFoot', 9, -2.4678, -6.78024, 0],
  ['RightToeBase', 10, -0.23024, -0.63258, 2.13368],
  ['Site', 11, 0, 0, 1.11569],
  ['LowerBack', 0, 0, 0, 0],
  ['Spine', 13, 0.01961, 2.0545, -0.14112],
  ['Spine1', 14, 0.01021, 2.06436, -0.05921],
  ['Neck', 15, 0, 0, 0],
  ['Neck1', 16, 0.00713, 1.56711, 0.14968],
  ['Head', 17, 0.03429, 1.56041, -0.10006],
  ['Site', 18, 0.01305, 1.6256, -0.05265],
  ['LeftShoulder', 15, 0, 0, 0],
  ['LeftArm', 20, 3.54205, 0.90436, -0.17364],
  ['LeftForeArm', 21, 4.86513, 0, 0],
  ['LeftHand', 22, 3.35554, 0, 0],
  ['LeftFingerBase', 23, 0, 0, 0],
  ['LeftHandIndex1', 24, 0.66117, 0, 0],
  ['Site', 25, 0.53306, 0, 0],
  ['LThumb', 23, 0, 0, 0],
  ['Site', 27, 0.5412, 0, 0.5412],
  ['RightShoulder', 15, 0, 0, 0],
  ['RightArm', 29, -3.49802, 0.75994, -0.32616],
  ['RightForeArm', 30, -5.02649, 0, 0],
  ['RightHand', 31, -3.36431, 0, 0],
  ['RightFingerBase', 32, 0, 0, 0],
  ['RightHandIndex1', 33, -0.73041, 0, 0],
  ['Site', 34, -0.58887, 0, 0],
  ['RThumb', 32, 0, 0, 0],
  ['Site', 36, -0.59786, 0, 0.59786],
];

function channelsOf(kind: Channel['kind'], prefix: string): Channel[] {
  return AXES.map((axis) => ({ name: prefix + 'xyz'[axis], kind, axis }));
}

function skeletonOf(rows: readonly JointRow[]): Skeleton {
  const rotation = channelsOf('rotationVector', 'r').map((each): Channel => ({ ...each, isNegated: true }));
  const joints = rows.map(([name, parent, x, y, z], index): Joint => ({
    name,
    parent,
    offset: [x, y, z],
    channels: index === 0 ? [...channelsOf('translation', 't'), ...rotation] : rotation,
    firstColumn: index === 0 ? 0 : 3 + 3 * index,
    translation: 'replace',
    tips: [],
  }));
  return {
    joints,
    columnCount: 3 + 3 * rows.length,
    eulerConvention: 'intrinsic',
    angleUnit: 'radians',
    namedPoint: 'origin',
  };
}

export const EXPMAP_LAYOUTS: readonly ExpmapLayout[] = [
  { skeleton: skeletonOf(HUMAN36M), unit: LENGTH_UNITS.mm, frameRate: 50, hasRootSteps: true },
  { skeleton: skeletonOf(CMU), unit: LENGTH_UNITS.cmu, frameRate: 120, hasRootSteps: false },
];
