import { t } from '@vscode/l10n';
import { quat, vec3 } from 'gl-matrix';
import { centreOf } from '../analysis/placement/cloud';
import { nameList } from '../formats/text/phrases';
import { columnsOf, isTranslation, isTurning, onAxis, slidesFreely, turnsFreely } from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import { angleBetween } from '../model/euler';
import { localTranslation } from '../model/kinematics';
import { Refusal } from '../model/refusal';
import { AXES, type Channel, type Joint, NO_TURN, type Skeleton, type Vec3 } from '../model/skeleton';
import { localRotation, setLocalRotation, setLocalTranslation } from '../model/localPose';
import { roughly } from './notes';
import { type JointPlan, rebuild } from './rebuild';
import { type Repaired } from './repair';

/** As a share of a bone's length. */
const NOTABLE_SHIFT = 1e-4;

function findJoint({ joints }: Skeleton, joint: string | number): number {
  if (typeof joint === 'number') {
    if (joint in joints) return joint;
    throw new Refusal(
      'operation',
      t`There is no joint ${joint}: this skeleton has ${joints.length}, counted from 0.`,
    );
  }
  const named = (spelling: (name: string) => string): number[] =>
    joints.flatMap(({ name }, index) => (spelling(name) === spelling(joint) ? [index] : []));
  const exact = named((name) => name);
  const found = exact.length > 0 ? exact : named((name) => name.toLowerCase());
  if (found.length === 1) return found[0];
  if (found.length > 1) throw new Refusal('operation', t`${found.length} joints are named "${joint}".`);
  throw new Refusal(
    'operation',
    t`No joint is named "${joint}". There are ${nameList(joints.map(({ name }) => name))}.`,
  );
}

/** A child of the deleted joint, as its new parent sees it. */
interface Orphan {
  readonly index: number;
  readonly plan: JointPlan;
  /** Per frame. */
  readonly positions: readonly Vec3[];
  readonly needsRotation: boolean;
}

/** Three channels of a kind, spelt like one of `known`. */
function fullSet(kind: 'translation' | 'rotation', known: readonly Channel[]): Channel[] {
  const name = kind === 'translation' ? 'Xposition' : 'Xrotation';
  const model = known.find((channel) => channel.kind === kind) ?? { name, kind, axis: 0 };
  return (kind === 'translation' ? AXES : ([2, 0, 1] as const)).map((axis) => onAxis(model, axis));
}

function furthest(positions: readonly Vec3[], from: Vec3): number {
  return positions.reduce((most, position) => Math.max(most, vec3.distance(position, from)), 0);
}

function adopt(clip: SkeletonClip, deleted: Joint, index: number): Orphan {
  const { skeleton, values, frameCount } = clip;
  const child = skeleton.joints[index];
  const [rotation, origin] = [new Float64Array(4), new Float64Array(3)];
  let needsRotation = false;
  const positions = Array.from({ length: frameCount }, (_, frame): Vec3 => {
    const start = frame * skeleton.columnCount;
    const position: [number, number, number] = [0, 0, 0];
    localRotation(clip, deleted, start, rotation);
    needsRotation ||= angleBetween(rotation, NO_TURN) > 0;
    vec3.transformQuat(position, localTranslation(child, values, start, position), rotation);
    vec3.add(position, position, localTranslation(deleted, values, start, origin));
    return position;
  });

  const known = [...child.channels, ...deleted.channels];
  const isRoot = deleted.parent < 0;
  const slides = child.channels.some(isTranslation) || (isRoot && deleted.channels.length > 0);
  let { channels } = child;
  if (slides && !slidesFreely(child))
    channels = [...fullSet('translation', known), ...channels.filter((each) => !isTranslation(each))];
  if (needsRotation && !turnsFreely(child))
    channels = [...channels.filter((each) => !isTurning(each)), ...fullSet('rotation', known)];

  // The rest pose stays, unless the deleted joint is so far from rest that its usual place fits much better.
  const [x, y, z] = AXES.map((axis) => deleted.offset[axis] + child.offset[axis]);
  const usual = centreOf(positions);
  const keepsRest = slides || furthest(positions, [x, y, z]) <= 3 * furthest(positions, usual);
  const offset: Vec3 = keepsRest ? [x, y, z] : usual;
  const joint = { ...child, parent: deleted.parent, offset, channels };
  const oldColumns = columnsOf(child);
  const columns = channels.map((each, i) =>
    channels === child.channels ? oldColumns[i] : (oldColumns[child.channels.indexOf(each)] ?? -1),
  );
  const plan = { joint: isRoot ? { ...joint, translation: deleted.translation } : joint, columns };
  return { index, plan, positions, needsRotation };
}

/** Writes an orphan's motion. Returns the distance by which it misses its old place, if that shows. */
function follow(clip: SkeletonClip, deleted: Joint, orphan: Orphan, out: SkeletonClip, joint: Joint): number {
  const child = clip.skeleton.joints[orphan.index];
  const [outer, inner] = [new Float64Array(4), new Float64Array(4)];
  let missed = 0;
  orphan.positions.forEach((position, frame) => {
    const [start, outStart] = [frame * clip.skeleton.columnCount, frame * out.skeleton.columnCount];
    missed = Math.max(missed, setLocalTranslation(out.values, joint, outStart, position));
    if (!orphan.needsRotation) return;
    quat.multiply(
      outer,
      localRotation(clip, deleted, start, outer),
      localRotation(clip, child, start, inner),
    );
    setLocalRotation(out, joint, outStart, outer);
  });
  return !slidesFreely(joint) && missed > NOTABLE_SHIFT * vec3.length(joint.offset) ? missed : 0;
}

/**
 * Deletes a joint and its columns, or with `subtree` all below it too. Otherwise its children go to its parent
 * and take over its motion: they point the same way as before, and keep their places if they can.
 */
export function deleteJoint(clip: SkeletonClip, which: string | number, subtree = false): Repaired {
  const { joints } = clip.skeleton;
  const target = findJoint(clip.skeleton, which);
  const deleted = joints[target];
  const isGone: boolean[] = [];
  joints.forEach(({ parent }, index) =>
    isGone.push(index === target || (subtree && isGone[parent] === true)),
  );
  const jointSources = joints.flatMap((_, index) => (isGone[index] ? [] : [index]));
  if (jointSources.length === 0)
    throw new Refusal('operation', t`Deleting ${deleted.name} would leave no joint.`);
  const children = jointSources.filter((index) => joints[index].parent === target);
  if (deleted.parent < 0 && children.length > 1)
    throw new Refusal(
      'operation',
      t`${deleted.name} is the root of ${children.length} branches, which would fall apart.`,
    );

  const orphans = new Map(children.map((index) => [index, adopt(clip, deleted, index)]));
  const newIndices = new Map(jointSources.map((source, index) => [source, index]));
  const endsLimb =
    children.length === 0 && !jointSources.some((index) => joints[index].parent === deleted.parent);
  const plans = jointSources.map((source): JointPlan => {
    const { joint, columns } = orphans.get(source)?.plan ?? {
      joint: joints[source],
      columns: columnsOf(joints[source]),
    };
    // The bone that led to the deleted joint keeps its length.
    const needsTip = endsLimb && source === deleted.parent && joint.tips.length === 0;
    const tips = needsTip ? [deleted.offset] : joint.tips;
    return { joint: { ...joint, parent: newIndices.get(joint.parent) ?? -1, tips }, columns };
  });
  const out = rebuild(clip, plans);
  const notes = jointSources.flatMap((source, index) => {
    const orphan = orphans.get(source);
    const missed = orphan ? follow(clip, deleted, orphan, out, out.skeleton.joints[index]) : 0;
    const note = t`Without ${deleted.name} to move it, ${joints[source].name} is up to ${roughly(missed)} units from where it was.`;
    return missed > 0 ? [note] : [];
  });
  return { clip: out, jointSources, notes };
}
