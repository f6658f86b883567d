import { t } from '@vscode/l10n';
import { mat4, quat, vec3 } from 'gl-matrix';
import * as z from 'zod/mini';
import { nameList } from '../formats/text/phrases';
import { centreOf } from '../model/arithmetic';
import type { Change } from '../model/change';
import { columnsOf, isTranslation, isTurning, onAxis, slidesFreely, turnsFreely } from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import { angleBetween } from '../model/euler';
import { localTranslation, solveRestPose } from '../model/kinematics';
import { localRotation, setLocalRotation, setLocalTranslation } from '../model/localPose';
import { Refusal } from '../model/refusal';
import {
  AXES,
  type Channel,
  hasScale,
  type Joint,
  NO_TURN,
  type Quat,
  RIG_CHANNELS,
  type Skeleton,
  type Vec3,
} from '../model/skeleton';
import { matrixBetween, reboundSkin, type Skin } from '../model/skin';
import { shownName } from '../model/wording';
import { roughly } from './notes';
import { defineOperation } from './operation';
import { field, switchField } from './parameters';
import { type JointPlan, rebuild } from './skeleton/rebuild';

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
  // Any joint of a rig may slide, so its children keep their places.
  const mayGainPositions = isRoot || skeleton.isRig === true;
  const slides = child.channels.some(isTranslation) || (mayGainPositions && deleted.channels.length > 0);
  let { channels } = child;
  const setOf = (kind: 'translation' | 'rotation'): readonly Channel[] =>
    skeleton.isRig ? RIG_CHANNELS[kind] : fullSet(kind, known);
  if (slides && !slidesFreely(child))
    channels = [...setOf('translation'), ...channels.filter((each) => !isTranslation(each))];
  if (needsRotation && !turnsFreely(child))
    channels = [...channels.filter((each) => !isTurning(each)), ...setOf('rotation')];

  // The rest pose stays, unless the deleted joint is so far from rest that its usual place fits much better.
  const restTurn = skeleton.isRig && deleted.before;
  const bone = restTurn ? vec3.transformQuat([], child.offset, restTurn) : child.offset;
  const [x, y, z] = AXES.map((axis) => deleted.offset[axis] + bone[axis]);
  const usual = centreOf(positions);
  const keepsRest = slides || furthest(positions, [x, y, z]) <= 3 * furthest(positions, usual);
  const offset: Vec3 = keepsRest ? [x, y, z] : usual;
  const before = restTurn
    ? (quat.multiply([0, 0, 0, 1], restTurn, child.before ?? NO_TURN) as Quat)
    : child.before;
  const joint = { ...child, parent: deleted.parent, offset, ...(before && { before }), channels };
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

/** Vertices on a joint that is gone follow `heir`, from where they are at rest. */
function skinWithout(
  skin: Skin,
  skeleton: Skeleton,
  newIndices: ReadonlyMap<number, number>,
  heir: number,
): Skin {
  const rest = solveRestPose(skeleton);
  return reboundSkin(skin, (old) => {
    const joint = old < 0 ? old : newIndices.get(old);
    if (joint !== undefined) return { joint, matrix: mat4.create() };
    return {
      joint: newIndices.get(heir) ?? -1,
      matrix: matrixBetween(rest, old, heir),
    };
  });
}

/**
 * Deletes a joint and its columns, or with `subtree` all below it too. Otherwise its children go to its parent
 * and take over its motion: they point the same way as before, and keep their places if they can.
 */
function withoutJoint(clip: SkeletonClip, which: string | number, subtree = false): Change<SkeletonClip> {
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

  if (children.length > 0 && hasScale({ ...clip.skeleton, joints: [deleted] }))
    throw new Refusal(
      'operation',
      t`${deleted.name} has a scale, which the joints below it cannot take over.`,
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
  if (!clip.skin) return { clip: out, jointSources, notes };
  const heir = deleted.parent >= 0 ? deleted.parent : (children.at(0) ?? -1);
  const isBound = clip.skin.meshes.some((mesh) => mesh.joints.some((joint) => isGone[joint]));
  if (isBound && heir >= 0)
    notes.push(t`What ${deleted.name} moved of the meshes follows ${joints[heir].name}.`);
  return {
    clip: { ...out, skin: skinWithout(clip.skin, clip.skeleton, newIndices, heir) },
    jointSources,
    notes,
  };
}

export const deleteJoint = defineOperation({
  id: 'deleteJoint',
  command: 'mocap.deleteJoint',
  title: () => t`Delete Joint…`,
  description: () => t`A joint or a subtree, with its columns`,
  reference:
    'Deletes a joint and its columns, and with `subtree` the joints below it. Children that stay take over its motion.',
  accepts: ['skeleton'],
  params: z.object({
    joint: field(z.union([z.string(), z.int()]), () => t`a joint's name or index`),
    subtree: z.optional(switchField),
  }),
  flags: [
    {
      usage: '--delete-subtree <joint>',
      help: 'delete a joint and all below it; may be repeated',
      repeats: true,
      showsIn: ['positions'],
    },
    {
      usage: '--delete-joint <joint>',
      help: 'delete a joint and keep its children; may be repeated',
      repeats: true,
      showsIn: ['positions'],
    },
  ],
  fromFlags: (flags: { deleteSubtree?: string[]; deleteJoint?: string[] }) => [
    ...(flags.deleteSubtree ?? []).map((joint) => ({ joint, subtree: true })),
    ...(flags.deleteJoint ?? []).map((joint) => ({ joint })),
  ],
  async ask(prompts) {
    const { joints } = prompts.clip.skeleton;
    const atCursor = prompts.selection.indices.at(0);
    const choices = joints.map((joint, value) => {
      const place = joint.parent < 0 ? t`root` : t`below ${shownName(joints[joint.parent])}`;
      return {
        label: shownName(joint),
        description: value === atCursor ? t`${place}, at the cursor` : place,
        value,
      };
    });
    if (atCursor !== undefined) choices.unshift(...choices.splice(atCursor, 1));
    const joint = await prompts.pick(t`The joint to delete, with its columns`, choices);
    if (!joints.some(({ parent }) => parent === joint)) return { joint };
    const subtree = await prompts.pick(t`What about the joints below it?`, [
      { label: t`Delete them too`, value: true },
      { label: t`Keep them`, description: t`they join its parent`, value: false },
    ]);
    return { joint, subtree };
  },
  apply: (clip, { joint, subtree }) => withoutJoint(clip, joint, subtree),
});
