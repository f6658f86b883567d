import type { Clip, SkeletonClip } from '../../model/clip';
import { createPose, solvePose, tipPosition } from '../../model/kinematics';
import { isMarker, type MarkerTrial } from '../../model/markerTrial';
import type { Placement } from '../../model/placement';
import { findFeet } from '../gait/legs';
import { findMarkerFeet } from '../gait/markerFeet';
import { placeClip } from '../placement/placeClip';
import { viewedClip } from '../placement/rootView';
import { measuredPoints } from '../placement/sampling';

/** Which of a clip's points are measured. The lists hold indices into a frame of `read`. */
interface BodyPoints {
  readonly pointCount: number;
  /** Joints or markers, without those that just place the figure or that software derived. */
  readonly joints: readonly number[];
  /** Those, and a skeleton's tips. */
  readonly points: readonly number[];
  /** The front of each foot; empty if no feet were found. */
  readonly toes: readonly number[];
  readonly endsAtAnkles: boolean;
}

export interface MeasuredBody extends BodyPoints, Pick<Placement, 'frameRate' | 'unit' | 'up'> {
  /** Why nothing can be measured, as a sentence. */
  readonly fault?: string;
  /** In metres: zero, or the surface of the force plates. */
  readonly floor: number;
  /** frames × `pointCount` × 3 in the file's units and axes, NaN in gaps. */
  readonly read: (firstIndex: number, frameCount: number) => Float32Array;
}

function skeletonBody(clip: SkeletonClip, placement: Placement): BodyPoints & Pick<MeasuredBody, 'read'> {
  const { skeleton, values } = clip;
  const references = new Set(placement.referenceJoints);
  const joints = [...skeleton.joints.keys()].filter((joint) => !references.has(joint));
  const tips = joints.flatMap((joint) => skeleton.joints[joint].tips.map((_, tip) => ({ joint, tip })));
  const firstTip = skeleton.joints.length;
  const pointCount = firstTip + tips.length;
  const feet = findFeet(clip, placement) ?? [];
  const toes = feet.map(({ ankle, toe }) => {
    const tip = tips.findIndex(({ joint }) => joint === ankle);
    return toe ?? (tip < 0 ? ankle : firstTip + tip);
  });
  return {
    pointCount,
    joints,
    points: [...joints, ...tips.map((_, tip) => firstTip + tip)],
    toes,
    endsAtAnkles: feet.some(({ ankle }, side) => ankle === toes[side]),
    read(firstIndex, frameCount) {
      const out = new Float32Array(frameCount * pointCount * 3);
      const pose = createPose(skeleton);
      const point = new Float64Array(3);
      let at = 0;
      const put = (place: ArrayLike<number>): void => {
        for (let axis = 0; axis < 3; axis++) out[at++] = place[axis];
      };
      for (let frame = 0; frame < frameCount; frame++) {
        solvePose(skeleton, values, (firstIndex + frame) * skeleton.columnCount, pose);
        for (const origin of pose.origins) put(origin);
        for (const { joint, tip } of tips) put(tipPosition(skeleton, pose, joint, tip, point));
      }
      return out;
    },
  };
}

/** Some writers put a marker that they lack at the origin. A joint can well be there. */
function markerReader(trial: MarkerTrial): MeasuredBody['read'] {
  return (firstIndex, frameCount) => {
    if (trial.body) return trial.readPositions(firstIndex, frameCount);
    const out = trial.readPositions(firstIndex, frameCount).slice();
    for (let at = 0; at < out.length; at += 3)
      if (out[at] === 0 && out[at + 1] === 0 && out[at + 2] === 0) out.fill(NaN, at, at + 3);
    return out;
  };
}

/** The clips of a data set share their joints' names, and finding the feet takes far longer than measuring. */
let latest: { readonly named: MarkerTrial['points']; readonly found: BodyPoints } | undefined;

function knownPoints({ body, points }: MarkerTrial): BodyPoints | undefined {
  const isSame =
    latest?.named === points ||
    (latest?.named.length === points.length &&
      latest.named.every(({ name, kind }, i) => name === points[i].name && kind === points[i].kind));
  return body && isSame ? latest?.found : undefined;
}

function findPoints(trial: MarkerTrial, placement: Placement): BodyPoints {
  const joints = measuredPoints(trial).points.flatMap((point, index) => (isMarker(point) ? [index] : []));
  const subjects = placement.noFigure ? [] : findMarkerFeet(trial, placement);
  const feet = subjects.flatMap((subject) => subject.feet);
  const found = {
    pointCount: trial.points.length,
    joints,
    points: joints,
    toes: feet.map(({ toe }) => toe),
    endsAtAnkles: feet.some(({ heel, toe }) => heel === toe),
  };
  if (trial.body && subjects.length === 1 && subjects[0].feetFrom === 'names')
    latest = { named: trial.points, found };
  return found;
}

/** Joints of a known layout, in a stated unit and axis, need no `placement`. Root steps are taken as it views them. */
export function measuredBody(clip: Clip, placement?: Placement): MeasuredBody {
  if (clip.kind === 'markers' && !placement) {
    const { frameRate, unit, up } = clip;
    const known = knownPoints(clip);
    if (known && unit && up && unit.source !== 'assumed' && up.source !== 'assumed')
      return { frameRate, unit, up, floor: 0, read: markerReader(clip), ...known };
  }
  const placed = placement ?? placeClip(clip);
  const { frameRate, unit, up, noFigure } = placed;
  const facts = { frameRate, unit, up, fault: noFigure ?? placed.unitDoubt };
  if (clip.kind === 'skeleton')
    return { ...facts, floor: 0, ...skeletonBody(viewedClip(clip, placed), placed) };
  const floor = clip.forcePlates.length > 0 ? placed.floor * unit.value.metres : 0;
  return { ...facts, floor, read: markerReader(clip), ...(knownPoints(clip) ?? findPoints(clip, placed)) };
}
