import * as vscode from 'vscode';
import { counted } from '../../core/formats/text/phrases';
import { shownName } from '../../core/model/wording';
import type { Clip } from '../../core/model/clip';
import type { Joint } from '../../core/model/skeleton';
import { ROTATION_ORDERS } from '../../core/operations/repairRequest';
import { pick } from '../dialogs';
import { plainLabel } from '../language/plainLabel';
import { jointField, optional, orderField, switchField } from './commandArguments';
import type { RepairCommand, RepairOrder, RepairTarget } from './repairCommand';

const jointsOf = (clip: Clip): readonly Joint[] => (clip.kind === 'skeleton' ? clip.skeleton.joints : []);

function rotationOrderOf({ channels }: Joint): string {
  return channels.map(({ kind, axis }) => (kind === 'rotation' ? 'XYZ'[axis] : '')).join('');
}

async function askRotationOrder({ motion }: RepairTarget): Promise<RepairOrder | undefined> {
  const used = jointsOf(motion.model.clip).map(rotationOrderOf);
  const choices = ROTATION_ORDERS.map((value) => {
    const count = used.filter((order) => order === value).length;
    return {
      label: value,
      description: count > 0 ? vscode.l10n.t('now on {0}', counted(count, 'joint')) : undefined,
      value,
    };
  });
  const order = await pick(
    vscode.l10n.t('Change Rotation Order'),
    vscode.l10n.t('The order in which CHANNELS lists rotations'),
    choices,
  );
  return order && { request: { kind: 'rotationOrder', order } };
}

async function askDeletion({
  motion: { model, lines },
  selection,
}: RepairTarget): Promise<RepairOrder | undefined> {
  const joints = jointsOf(model.clip);
  const atCursor = selection && model.sourceMap.locate(lines, selection.active).jointIndex;
  const choices = joints.map((joint, value) => {
    const place =
      joint.parent < 0
        ? vscode.l10n.t('root')
        : vscode.l10n.t('below {0}', plainLabel(shownName(joints[joint.parent])));
    return {
      label: plainLabel(shownName(joint)),
      description: value === atCursor ? vscode.l10n.t('{0}, at the cursor', place) : place,
      value,
    };
  });
  if (atCursor !== undefined) choices.unshift(...choices.splice(atCursor, 1));
  const joint = await pick(
    vscode.l10n.t('Delete Joint'),
    vscode.l10n.t('The joint to delete, with its columns'),
    choices,
  );
  if (joint === undefined) return undefined;
  if (!joints.some(({ parent }) => parent === joint)) return { request: { kind: 'deleteJoint', joint } };
  const subtree = await pick(
    vscode.l10n.t('Delete Joint'),
    vscode.l10n.t('What about the joints below it?'),
    [
      { label: vscode.l10n.t('Delete them too'), value: true },
      { label: vscode.l10n.t('Keep them'), description: vscode.l10n.t('they join its parent'), value: false },
    ],
  );
  return subtree === undefined ? undefined : { request: { kind: 'deleteJoint', joint, subtree } };
}

export const CHANNEL_COMMANDS: readonly RepairCommand[] = [
  {
    id: 'mocap.changeRotationOrder',
    title: vscode.l10n.t('Change Rotation Order…'),
    detail: vscode.l10n.t('Other Euler angles, the same poses'),
    formats: ['bvh'],
    fromArgument: (fields) => ({ request: { kind: 'rotationOrder', order: orderField(fields, 'order') } }),
    ask: askRotationOrder,
  },
  {
    id: 'mocap.deleteJoint',
    title: vscode.l10n.t('Delete Joint…'),
    detail: vscode.l10n.t('A joint or a subtree, with its columns'),
    formats: ['bvh'],
    fromArgument: (fields) => ({
      request: {
        kind: 'deleteJoint',
        joint: jointField(fields, 'joint'),
        subtree: optional(switchField, fields, 'subtree'),
      },
    }),
    ask: askDeletion,
  },
  {
    id: 'mocap.dropPositions',
    title: vscode.l10n.t('Drop Unused Position Channels'),
    detail: vscode.l10n.t('Those that never change'),
    formats: ['bvh'],
    fromArgument: () => ({ request: { kind: 'dropPositions' } }),
  },
  {
    id: 'mocap.unwrapAngles',
    title: vscode.l10n.t('Unwrap Angle Jumps'),
    detail: vscode.l10n.t('Remove jumps of a whole turn'),
    formats: ['bvh', 'amc'],
    fromArgument: () => ({ request: { kind: 'unwrap' } }),
  },
];
