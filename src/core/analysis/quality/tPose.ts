import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { columnsOf, isTurning } from '../../model/channels';
import type { FrameSpan } from '../../model/frames';
import { finding, framesText, type QualityFinding } from './finding';
import type { Jump } from './pops';
import type { ScannedClip } from './scannedClip';

/** As shares of the figure's size: how far an inserted pose may drift, and the least span of outstretched arms. */
const DRIFT = 0.005;
const ARM_SPAN = 0.65;
/** As a share of the arms' span: how far from level they may be. */
const LEVEL = 0.12;
/** The share of angles that are zero in a rest pose; exporters turn a few joints to straighten the limbs. */
const ZERO_ANGLES = 0.9;

function hasArmsOut(scanned: ScannedClip, frameIndex: number): boolean {
  const { size, up, sides } = scanned.placement;
  const positions = scanned.positionsAt(frameIndex);
  const [left, right] = ['left', 'right'].map((side) =>
    positions.filter(
      (_, i) => scanned.points[i].part === 'arm' && sides[scanned.points[i].jointIndex] === side,
    ),
  );
  if (left.length === 0 || right.length === 0) return false;
  const furthest = (arm: Float64Array[], from: Float64Array): Float64Array =>
    arm.reduce((a, b) => (vec3.distance(b, from) > vec3.distance(a, from) ? b : a));
  const ends = [furthest(left, right[0]), furthest(right, left[0])];
  const span = vec3.distance(ends[0], ends[1]);
  const heights = [left[0], right[0], ...ends].map((point) => point[up.value.axis]);
  return span > ARM_SPAN * size && Math.max(...heights) - Math.min(...heights) < LEVEL * span;
}

/** Serves skeletons whose names tell nothing, and those that rest in an A-pose. */
function isAtRest({ clip: { skeleton, values, frameCount } }: ScannedClip, frameIndex: number): boolean {
  const columns = skeleton.joints.flatMap((joint) => columnsOf(joint, isTurning));
  const zeroShare = (index: number): number =>
    columns.filter((column) => Math.abs(values[index * skeleton.columnCount + column]) < 1e-4).length /
    columns.length;
  // In a rig that is mostly never animated, every frame is mostly zeros.
  const others = [0, frameCount >> 1, frameCount - 1].map(zeroShare);
  return zeroShare(frameIndex) >= ZERO_ANGLES && Math.min(...others) < ZERO_ANGLES;
}

function isStill(scanned: ScannedClip, { start, end }: FrameSpan): boolean {
  const first = scanned.positionsAt(start).map((point) => point.slice());
  return [(start + end) >> 1, end - 1].every((frameIndex) =>
    scanned
      .positionsAt(frameIndex)
      .every((point, i) => vec3.distance(point, first[i]) < DRIFT * scanned.placement.size),
  );
}

/** Still T-poses that jumps cut off from the motion. One that an actor moves into or out of is not inserted. */
export function findInsertedPoses(scanned: ScannedClip, jumps: readonly Jump[]): QualityFinding[] {
  if (jumps.length === 0) return [];
  const cuts = [0, ...jumps.map(({ frameIndex }) => frameIndex), scanned.clip.frameCount];
  const findings = [];
  for (let i = 1; i < cuts.length; i++) {
    const stretch = { start: cuts[i - 1], end: cuts[i] };
    if (!isStill(scanned, stretch)) continue;
    const isT = hasArmsOut(scanned, stretch.start);
    if (!isT && !isAtRest(scanned, stretch.start)) continue;
    const frames = framesText(scanned.clip, stretch);
    const message = isT
      ? t`A T-pose is inserted in ${frames}: it does not join up with the motion.`
      : t`The rest pose is inserted in ${frames}: it does not join up with the motion.`;
    findings.push(finding('inserted-t-pose', stretch, message));
  }
  return findings;
}
