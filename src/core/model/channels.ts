import { AXES, type Axis, type Channel, type Joint, type Skeleton } from './skeleton';

export function isTurning({ kind }: Channel): boolean {
  return kind === 'rotation' || kind === 'rotationVector' || kind === 'quaternion' || kind === 'quaternionW';
}

export function isTranslation({ kind }: Channel): boolean {
  return kind === 'translation';
}

export function isLength({ kind }: Channel): boolean {
  return kind === 'translation' || kind === 'stretch';
}

/** The unit of a channel's values, as a column's heading gives it. */
export function channelUnit({ angleUnit }: Skeleton, channel: Channel, lengthUnit: string): string {
  if (channel.kind === 'rotation') return angleUnit === 'degrees' ? 'deg' : 'rad';
  if (channel.kind === 'rotationVector') return 'rad';
  return isLength(channel) ? lengthUnit : '';
}

/** A clip's value as its file has it. */
export function fileValue({ isNegated }: Channel, value: number): number {
  return isNegated ? -value : value;
}

/** Whether the joint's channels can hold any rotation. */
export function turnsFreely({ channels }: Joint): boolean {
  const axes = channels.filter(isTurning).map(({ axis }) => axis);
  return axes.filter((axis, i) => axis !== axes[i - 1]).length >= 3;
}

/** Whether the joint's channels can hold any position. */
export function slidesFreely({ channels }: Joint): boolean {
  return AXES.every((axis) => channels.some((channel) => isTranslation(channel) && channel.axis === axis));
}

/** The same kind of channel for another axis, spelt the same way. Its limits no longer apply. */
export function onAxis({ limits, ...channel }: Channel, axis: Axis): Channel {
  const name = channel.name.replace(/[xyz]/i, (old) => (old < 'a' ? 'XYZ' : 'xyz')[axis]);
  return { ...channel, name, axis };
}

export function sameChannels(a: readonly Channel[], b: readonly Channel[]): boolean {
  return a.length === b.length && a.every((channel, i) => isSameChannel(channel, b[i]));
}

/** The columns of the joint's channels, or of those that pass a test. */
export function columnsOf({ channels, firstColumn }: Joint, test?: (channel: Channel) => boolean): number[] {
  return channels.flatMap((channel, i) => (!test || test(channel) ? [firstColumn + i] : []));
}

export function isSameChannel(a: Channel, b: Channel): boolean {
  return a.kind === b.kind && a.axis === b.axis;
}
