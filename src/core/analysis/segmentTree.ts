import { vec3 } from 'gl-matrix';
import { spreadIndices } from '../model/frames';
import type { MarkerTrial } from '../model/markerTrial';
import { matchSides, wordsOf } from '../model/sides';
import { mapped, type Steps } from '../model/slices';
import type { Side } from '../model/stage';
import { POSE_ORIGIN, POSE_VALUES, segmentPoses } from './segmentPoses';

/** Each part, how its name begins, and the parts that it can hang from, the nearest first. */
const PARTS: readonly (readonly [string, RegExp, readonly string[]])[] = [
  ['pelvis', /^(?:pelvis|hips)/, []],
  ['thigh', /^(?:thigh|femur|up(?:per)?leg)/, ['pelvis']],
  ['shank', /^(?:shank|shin|tibia|calf|(?:low|lower)?leg)/, ['thigh']],
  ['toes', /^(?:toe|forefoot)/, ['foot']],
  ['foot', /^(?:foot|calc)/, ['shank']],
  ['torso', /^(?:torso|thorax|trunk|chest)/, ['pelvis']],
  ['neck', /^neck/, ['torso', 'pelvis']],
  ['head', /^(?:head|skull)/, ['neck', 'torso']],
  ['clavicle', /^(?:clav|collar|shoulder)/, ['torso']],
  ['forearm', /^(?:(?:l|low|lower|fore)arm|radius|ulna)/, ['arm']],
  ['arm', /^(?:(?:u|up|upper)?arm|humerus)/, ['clavicle', 'torso']],
  ['hand', /^hand/, ['forearm']],
];

/** As shares of the figure's size: how far a joint may wander within its parent, and lie from its origin. */
const JOINT_PLAY = 0.01;
const LONGEST_SEGMENT = 0.45;
/** An unnamed segment's parent is looked for among this many before it. */
const MOST_CANDIDATES = 64;

export interface Segment {
  readonly name: string;
  readonly side: Side;
  /** The segment whose origin this one's is joined to, or -1. */
  readonly parent: number;
  /** A `lab` segment stays at the origin, and is no part of a body. */
  readonly role: 'lab' | 'head' | 'body';
}

function partOf(name: string): (typeof PARTS)[number] | undefined {
  const words = wordsOf(name);
  const stems = words.map((word, i) => word + (words[i + 1] ?? '')).filter((_, i) => words[i].length > 1);
  const find = (list: string[]): (typeof PARTS)[number] | undefined =>
    PARTS.find(([, pattern]) => list.some((stem) => pattern.test(stem)));
  return find(stems) ?? find(stems.map((stem) => stem.replace(/^(?:left|right|l|r)/, '')));
}

function columnOf(poses: Float32Array, segment: number, start: number): Float32Array {
  return poses.subarray(segment * POSE_VALUES + start, segment * POSE_VALUES + start + 3);
}

/** How far the child's origin is from the parent's, if it keeps one place in the parent's axes. */
function rigidReach(samples: readonly Float32Array[], parent: number, child: number, play: number): number {
  const places = samples
    .map((poses): vec3 => {
      const [from, to] = [parent, child].map((segment) => columnOf(poses, segment, POSE_ORIGIN));
      const offset = vec3.subtract([0, 0, 0], to, from);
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
export function* segmentTree(
  trial: Pick<MarkerTrial, 'rotations' | 'frameCount'>,
  size: number,
): Steps<Segment[]> {
  const names = trial.rotations?.names ?? [];
  const samples = spreadIndices(trial.frameCount).map((index) => segmentPoses(trial.rotations, index, 1));
  const sides = matchSides(names).map(({ side }) => side);
  const parts = names.map(partOf);
  const isLab = names.map(
    (_, i) => !parts[i] && samples.every((poses) => !columnOf(poses, i, POSE_ORIGIN).some(Boolean)),
  );
  const keyOf = (index: number, part: string | undefined, side: Side): string =>
    `${names[index].slice(0, names[index].lastIndexOf(':') + 1)} ${side} ${part}`;
  const byKey = new Map<string, number[]>();
  // Where people share names, the second thigh belongs to the second pelvis.
  const repeats = names.map((_, index) => {
    const key = keyOf(index, parts[index]?.[0], sides[index]);
    const same = byKey.get(key) ?? [];
    byKey.set(key, same);
    return same.push(index) - 1;
  });

  const namedParent = (index: number): number | undefined =>
    parts[index]?.[2]
      .flatMap((part) => [keyOf(index, part, sides[index]), keyOf(index, part, 'centre')])
      .map((key) => byKey.get(key)?.[repeats[index]])
      .find((parent) => parent !== undefined);
  const carrier = (index: number): number => {
    let [parent, least] = [-1, LONGEST_SEGMENT * size];
    for (let other = Math.max(0, index - MOST_CANDIDATES); other < index; other++) {
      const reach = isLab[other] ? Infinity : rigidReach(samples, other, index, JOINT_PLAY * size);
      if (reach < least) [parent, least] = [other, reach];
    }
    return parent;
  };
  return yield* mapped(names, (name, index): Segment => ({
    name,
    side: sides[index],
    parent: isLab[index] || parts[index]?.[0] === 'pelvis' ? -1 : (namedParent(index) ?? carrier(index)),
    role: isLab[index] ? 'lab' : parts[index]?.[0] === 'head' ? 'head' : 'body',
  }));
}
