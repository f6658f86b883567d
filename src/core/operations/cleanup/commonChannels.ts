// Clips on the same joints can have different channels: a rig has those that its take moves, and retargeting adds some.
import { isSameChannel, isTranslation, isTurning, sameChannels } from '../../model/channels';
import type { SkeletonClip } from '../../model/clip';
import { noTurn, vector } from '../../model/geometry';
import { localTranslation } from '../../model/kinematics';
import { localRotation, setLocalRotation, setLocalTranslation } from '../../model/localPose';
import {
  type Channel,
  type Joint,
  namedChannels,
  restValues,
  RIG_CHANNELS,
  type Skeleton,
} from '../../model/skeleton';
import { withJoints } from '../skeleton/rebuild';

const EULER_CHANNELS = namedChannels('rotation');

const isOther = (channel: Channel): boolean => !isTranslation(channel) && !isTurning(channel);

/** The first skeleton, with channels that hold the motion of each. The `free` joints can take any place and turn. */
export function commonSkeleton(skeletons: readonly Skeleton[], free: ReadonlySet<number>): Skeleton {
  const [first] = skeletons;
  const joints = first.joints.map((own, index): Joint => {
    const versions = skeletons.map((skeleton) => skeleton.joints[index].channels);
    if (free.has(index))
      versions.push(RIG_CHANNELS.translation, first.isRig ? RIG_CHANNELS.rotation : EULER_CHANNELS);
    const widest = [isTranslation, isTurning, isOther].flatMap((isOfKind) =>
      versions.map((channels) => channels.filter(isOfKind)).reduce((a, b) => (b.length > a.length ? b : a)),
    );
    return widest.length === own.channels.length ? own : { ...own, channels: widest, forcedOrder: undefined };
  });
  return withJoints(first, joints);
}

/** The same poses on a `commonSkeleton`, in values of their own. */
export function onSkeleton(clip: SkeletonClip, skeleton: Skeleton): SkeletonClip {
  const values = new Float64Array(clip.frameCount * skeleton.columnCount);
  const rest = restValues(skeleton);
  for (let start = 0; start < values.length; start += rest.length) values.set(rest, start);
  const [rotation, position] = [noTurn(), vector()];
  skeleton.joints.forEach((joint, index) => {
    const old = clip.skeleton.joints[index];
    const isSame = sameChannels(old.channels, joint.channels);
    const sources = joint.channels.map((channel, at) =>
      isSame ? at : old.channels.findIndex((each) => isSameChannel(each, channel)),
    );
    for (let frame = 0; frame < clip.frameCount; frame++) {
      const [from, to] = [frame * clip.skeleton.columnCount, frame * skeleton.columnCount];
      sources.forEach((source, at) => {
        if (source >= 0) values[to + joint.firstColumn + at] = clip.values[from + old.firstColumn + source];
      });
      if (isSame) continue;
      setLocalTranslation(values, joint, to, localTranslation(old, clip.values, from, position));
      setLocalRotation({ skeleton, values }, joint, to, localRotation(clip, old, from, rotation));
    }
  });
  return { ...clip, skeleton, values, held: undefined };
}
