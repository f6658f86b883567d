import { t } from '@vscode/l10n';
import { nameList } from '../formats/text/phrases';
import { columnsOf, isTurning, onAxis, sameChannels } from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import { Refusal } from '../model/refusal';
import type { Axis, Joint } from '../model/skeleton';
import { localRotation, setLocalRotation } from '../model/localPose';
import { copyOf } from './rebuild';
import { type Repaired } from './repair';
import type { RotationOrder } from './repairRequest';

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
export function rotationOrder(clip: SkeletonClip, order: RotationOrder): Repaired {
  const { skeleton } = clip;
  if (skeleton.joints.some(({ channels }) => channels.some(({ kind }) => kind === 'rotationVector')))
    throw new Refusal('operation', t`This clip holds rotation vectors, which have no rotation order.`);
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
