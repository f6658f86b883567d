import { t } from '@vscode/l10n';
import * as z from 'zod/mini';
import { counted, nameList } from '../formats/text/phrases';
import type { Change } from '../model/change';
import { columnsOf, isTurning, onAxis, sameChannels } from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import { localRotation, setLocalRotation } from '../model/localPose';
import { Refusal } from '../model/refusal';
import type { Axis, Joint } from '../model/skeleton';
import { defineOperation } from './operation';
import { oneOf, termField } from './parameters';
import { copyOf } from './skeleton/rebuild';

/** As a CHANNELS line lists them. */
export const ROTATION_ORDERS = ['ZXY', 'ZYX', 'XYZ', 'XZY', 'YXZ', 'YZX'] as const;
type RotationOrder = (typeof ROTATION_ORDERS)[number];
export const ROTATION_ORDER = oneOf(ROTATION_ORDERS);

function reordered(joint: Joint, axes: readonly Axis[]): Joint {
  if (joint.channels.filter(isTurning).length !== 3) return joint;
  let next = 0;
  const channels = joint.channels.map((each) => (isTurning(each) ? onAxis(each, axes[next++]) : each));
  return sameChannels(channels, joint.channels) ? joint : { ...joint, channels };
}

function follows({ channels }: Joint, axes: readonly Axis[]): boolean {
  const places = channels.filter(isTurning).map(({ axis }) => axes.indexOf(axis));
  return places.every((place, i) => i === 0 || place > places[i - 1]);
}

/** The same poses, with the three rotation channels of each joint listed in another order. */
function reorder(clip: SkeletonClip, order: RotationOrder): Change<SkeletonClip> {
  const { skeleton } = clip;
  if (
    skeleton.joints.some(({ channels }) =>
      channels.some(({ kind }) => kind === 'rotationVector' || kind === 'quaternion'),
    )
  )
    throw new Refusal(
      'operation',
      t`This clip holds rotation vectors or quaternions, which have no rotation order.`,
    );
  const axes = Array.from(order, (letter) => 'XYZ'.indexOf(letter) as Axis);
  const joints = skeleton.joints.map((joint) => reordered(joint, axes));
  const out = { ...copyOf(clip), skeleton: { ...skeleton, joints } };
  const rotation = new Float64Array(4);
  joints.forEach((joint, index) => {
    const old = skeleton.joints[index];
    if (joint === old) return;
    // The first frame takes the angles nearest to zero, and each later one follows on.
    for (const column of columnsOf(joint, isTurning)) out.values[column] = 0;
    for (let start = 0; start < out.values.length; start += skeleton.columnCount)
      setLocalRotation(out, joint, start, localRotation(clip, old, start, rotation));
  });
  const others = joints.filter((joint) => !follows(joint, axes)).map(({ name }) => name);
  const note = t`Joints without exactly three rotation channels keep their order: ${nameList(others)}.`;
  return { clip: out, notes: others.length > 0 ? [note] : [] };
}

export const rotationOrder = defineOperation({
  id: 'rotationOrder',
  command: 'mocap.changeRotationOrder',
  title: () => t`Change Rotation Order…`,
  description: () => t`Other Euler angles, the same poses`,
  reference:
    "The same poses, with each joint's three rotation channels in another order, as CHANNELS lists them.",
  accepts: ['skeleton'],
  params: z.object({ order: termField(ROTATION_ORDER, z.enum(ROTATION_ORDERS)) }),
  flags: [
    {
      usage: '--rotation-order <order>',
      help: 'list rotation channels in an order such as ZXY',
      term: ROTATION_ORDER,
      showsIn: ['channels'],
    },
  ],
  fromFlags: ({ rotationOrder: order }: { rotationOrder?: RotationOrder }) => [order && { order }],
  async ask(prompts) {
    const used = prompts.clip.skeleton.joints.map(({ channels }) =>
      channels.map(({ kind, axis }) => (kind === 'rotation' ? 'XYZ'[axis] : '')).join(''),
    );
    const choices = ROTATION_ORDERS.map((value) => {
      const count = used.filter((order) => order === value).length;
      return {
        label: value,
        description: count > 0 ? t`now on ${counted(count, 'joint')}` : undefined,
        value,
      };
    });
    return { order: await prompts.pick(t`The order in which CHANNELS lists rotations`, choices) };
  },
  apply: (clip, { order }) => reorder(clip, order),
});
