// The model's angles, with Plug-in Gait's names and signs.
import { nearestAngle } from '../../model/angles';
import type { Reliability } from '../../model/estimates';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Vec3 } from '../../model/skeleton';
import { type Leg, type LegSegments, posePelvis } from './calibrate';
import type { GaitModel } from './gaitModel';
import { posesOf, type SideLetter } from './markerSet';
import type { LegMeasurement } from './measurements';
import { type Axes, cardanDegrees, type Segment } from './segments';

const GAIT_JOINTS = ['Pelvis', 'Hip', 'Knee', 'Ankle', 'FootProgress'] as const;
export type GaitJoint = (typeof GAIT_JOINTS)[number];

export interface JointAngles {
  /** Plug-in Gait's, without a subject's prefix: `LHipAngles`. */
  readonly name: string;
  readonly side: 'left' | 'right';
  readonly joint: GaitJoint;
  /** frames × 3, in degrees, NaN in gaps. */
  readonly values: Float32Array;
  /** Of each of the three. */
  readonly reliability: readonly Reliability[];
}

/** Those that are taken against the lab. */
export type LabJoint = Extract<GaitJoint, 'Pelvis' | 'FootProgress'>;

/** `sign` is 1 for the left and -1 for the right. */
export function labAngles(joint: LabJoint, sign: number, lab: Axes, segment: Axes): Vec3 {
  const [a, b, c] = cardanDegrees(lab, segment);
  return joint === 'Pelvis' ? [a, sign * b, -sign * c] : [a, sign * c, -sign * b];
}

/** In the order of `GAIT_JOINTS`. */
function anglesOf(leg: Leg, lab: Axes, pelvis: Segment, segments: LegSegments): Vec3[] {
  const { thigh, shank, upperShank, foot } = segments;
  const { sign } = leg;
  const [hip, knee, ankle] = [
    cardanDegrees(pelvis, thigh),
    cardanDegrees(thigh, upperShank),
    cardanDegrees(shank, foot),
  ];
  return [
    labAngles('Pelvis', sign, lab, pelvis),
    [-hip[0], -sign * hip[1], -sign * hip[2]],
    [knee[0], -sign * knee[1], -sign * knee[2]],
    [nearestAngle(-ankle[0] - 90, 0, 360), -sign * ankle[2], -sign * ankle[1]],
    labAngles('FootProgress', sign, lab, foot),
  ];
}

/**
 * A wrong offset shifts a rotation by as much, and mixes knee flexion into varus. Without a heel marker the foot's
 * line is a guess. Wrong lengths cost a few degrees.
 */
function reliabilityIn({ sources, markers }: GaitModel, side: SideLetter): Record<GaitJoint, Reliability[]> {
  const isKnown = (...names: LegMeasurement[]): boolean =>
    names.every((name) => (sources[`${side}${name}`] ?? 'estimated') !== 'estimated');
  const upTo = (...names: LegMeasurement[]): Reliability => (isKnown(...names) ? 'measured' : 'estimated');
  const unless = (isSound: boolean, otherwise: Reliability): Reliability =>
    isSound ? otherwise : 'unreliable';
  const thigh = ['LegLength', 'KneeWidth', 'ThighRotation'] as const;
  const shank = [...thigh, 'AnkleWidth', 'ShankRotation'] as const;
  const [pelvis, hip, knee, foot] = [
    upTo('LegLength'),
    upTo(...thigh),
    upTo(...shank),
    upTo(...shank, 'StaticPlantFlex'),
  ];
  const hasAxes = isKnown('ThighRotation', 'ShankRotation');
  const hasLevel = isKnown('StaticPlantFlex') || markers.points[`${side}HEE`] !== undefined;
  return {
    Pelvis: [pelvis, pelvis, pelvis],
    Hip: [hip, hip, unless(isKnown('ThighRotation'), hip)],
    Knee: [knee, unless(hasAxes, knee), unless(hasAxes, knee)],
    Ankle: [unless(hasLevel, foot), unless(hasAxes, foot), unless(hasAxes, foot)],
    FootProgress: [unless(hasLevel, foot), unless(hasAxes, foot), foot],
  };
}

/** The angles of the model's legs, less those that no frame has the markers for. */
export function jointAnglesOf(trial: MarkerTrial, model: GaitModel): JointAngles[] {
  const { legs, lab } = model;
  const tracks = legs.map(() => GAIT_JOINTS.map(() => new Float32Array(trial.frameCount * 3).fill(NaN)));
  let at = 0;
  for (const pose of posesOf(trial, model.markers, model.millimetres)) {
    const pelvis = posePelvis(pose);
    legs.forEach((leg, index) =>
      anglesOf(leg, lab, pelvis, leg.segments(pose, pelvis)).forEach((angles, joint) => {
        if (angles.every(Number.isFinite)) tracks[index][joint].set(angles, at);
      }),
    );
    at += 3;
  }
  return legs.flatMap(({ side }, index) => {
    const reliability = reliabilityIn(model, side);
    return GAIT_JOINTS.map((joint, place): JointAngles => ({
      name: `${side}${joint}Angles`,
      side: side === 'L' ? 'left' : 'right',
      joint,
      values: tracks[index][place],
      reliability: reliability[joint],
    })).filter(({ values }) => values.some(Number.isFinite));
  });
}
