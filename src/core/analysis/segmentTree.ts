import { vec3 } from 'gl-matrix';
import { spreadIndices } from '../model/frames';
import { minus } from '../model/geometry';
import { linkByName } from '../model/humanoid/linkPoints';
import { pointRigs } from '../model/humanoid/rig';
import type { MarkerTrial } from '../model/markerTrial';
import type { Side } from '../model/placement';
import { POSE_ORIGIN, POSE_VALUES, segmentPoses } from './segmentPoses';

/** As shares of the figure's size: how far a joint may wander within its parent, and lie from its origin. */
const JOINT_PLAY = 0.01;
const LONGEST_SEGMENT = 0.45;
/** An unnamed segment's parent is looked for among this many before it. */
const MAX_CANDIDATES = 64;

export interface Segment {
  readonly name: string;
  readonly side: Side;
  /** The segment whose origin this one's is joined to, or -1. */
  readonly parent: number;
  /** A `lab` segment stays at the origin, and is no part of a body. */
  readonly role: 'lab' | 'head' | 'body';
}

function columnOf(poses: Float32Array, segment: number, start: number): Float32Array {
  return poses.subarray(segment * POSE_VALUES + start, segment * POSE_VALUES + start + 3);
}

/** How far the child's origin is from the parent's, if it keeps one place in the parent's axes. */
function rigidReach(samples: readonly Float32Array[], parent: number, child: number, play: number): number {
  const places = samples
    .map((poses): vec3 => {
      const [from, to] = [parent, child].map((segment) => columnOf(poses, segment, POSE_ORIGIN));
      const offset = minus(to, from);
      const [x, y, z] = [0, 3, 6].map((start) => vec3.dot(offset, columnOf(poses, parent, start)));
      return [x, y, z];
    })
    .filter((place) => Number.isFinite(vec3.length(place)));
  const isRigid = places.length > 1 && places.every((place) => vec3.distance(place, places[0]) <= play);
  return isRigid ? vec3.length(places[0]) : Infinity;
}

/**
 * Joins a trial's segments into bodies, as the file does not: by their names, and otherwise to the nearest
 * earlier segment that carries their origin along. `size` is the figure's, in the file's unit.
 */
export function segmentTree(trial: Pick<MarkerTrial, 'rotations' | 'frameCount'>, size: number): Segment[] {
  const names = trial.rotations?.names ?? [];
  const samples = spreadIndices(trial.frameCount).map((index) => segmentPoses(trial.rotations, index, 1));
  const people = pointRigs(names);
  people.forEach(linkByName);
  const nodes = people.flat().sort((a, b) => a.index - b.index);
  const isLab = nodes.map(
    ({ term }, i) => !term && samples.every((poses) => !columnOf(poses, i, POSE_ORIGIN).some(Boolean)),
  );
  const carrier = (index: number): number => {
    let [parent, least] = [-1, LONGEST_SEGMENT * size];
    for (let other = Math.max(0, index - MAX_CANDIDATES); other < index; other++) {
      const reach = isLab[other] ? Infinity : rigidReach(samples, other, index, JOINT_PLAY * size);
      if (reach < least) [parent, least] = [other, reach];
    }
    return parent;
  };
  return nodes.map(({ name, side, term, parent }, index): Segment => ({
    name,
    side,
    parent: isLab[index] || term === 'pelvis' ? -1 : (parent?.index ?? carrier(index)),
    role: isLab[index] ? 'lab' : term === 'head' ? 'head' : 'body',
  }));
}
