import type { Channel, Joint, Skeleton } from '../../model/skeleton';
import { DOFS } from './asfBone';
import { BoneNames } from './boneNames';

/** An ASF's skeleton as one AMC's header has it. */
export interface AmcSkeleton {
  readonly skeleton: Skeleton;
  readonly names: BoneNames;
  /** Per joint: the channel of each value on its line. */
  readonly valueChannels: readonly (readonly number[])[];
  /** Every frame must list every bone that has a dof. */
  readonly isFullySpecified: boolean;
}

export interface AmcKeywords {
  angleUnit?: Skeleton['angleUnit'];
  isFullySpecified: boolean;
  forcesThreeDofs: boolean;
}

/**
 * Under :FORCE-ALL-JOINTS-BE-3DOF a line gives the declared dofs and then the other rotations, while they
 * are applied as x, y, z. So the order of the values and of the channels part ways.
 */
function withThreeRotations(declared: readonly Channel[]): {
  written: readonly Channel[];
  applied: readonly Channel[];
} {
  const added = DOFS.filter(
    (dof) => dof.kind === 'rotation' && !declared.some(({ name }) => name === dof.name),
  );
  if (declared.length === 0 || added.length === 0) return { written: declared, applied: declared };
  const written = [...declared, ...added];
  const rotations = written.filter(({ kind }) => kind === 'rotation').sort((a, b) => a.axis - b.axis);
  return { written, applied: [...written.filter(({ kind }) => kind !== 'rotation'), ...rotations] };
}

export function adaptSkeleton(asf: Skeleton, keywords: AmcKeywords): AmcSkeleton {
  const { angleUnit = asf.angleUnit, isFullySpecified, forcesThreeDofs } = keywords;
  const factor = angleUnit === asf.angleUnit ? 1 : angleUnit === 'degrees' ? 180 / Math.PI : Math.PI / 180;
  const inAngleUnit = (channel: Channel): Channel =>
    channel.kind === 'rotation' && channel.limits
      ? { ...channel, limits: [channel.limits[0] * factor, channel.limits[1] * factor] }
      : channel;

  const valueChannels: number[][] = [];
  let columnCount = 0;
  const joints = asf.joints.map((joint): Joint => {
    const declared = joint.channels.map(inAngleUnit);
    const { written, applied } = forcesThreeDofs
      ? withThreeRotations(declared)
      : { written: declared, applied: declared };
    const order = written.map((channel) => applied.indexOf(channel));
    valueChannels.push(order);
    columnCount += applied.length;
    const adapted = { ...joint, channels: applied, firstColumn: columnCount - applied.length };
    return applied.length > declared.length ? { ...adapted, forcedOrder: order } : adapted;
  });
  const names = new BoneNames(joints.map(({ name }) => name));
  return { skeleton: { ...asf, joints, columnCount, angleUnit }, names, valueChannels, isFullySpecified };
}
