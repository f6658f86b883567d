import { AXES, type Axis, type Channel, type Joint, type Skeleton } from './skeleton';

export function isTurning({ kind }: Channel): boolean {
  return kind === 'rotation' || kind === 'rotationVector';
}

export function isTranslation({ kind }: Channel): boolean {
  return kind === 'translation';
}

export function isLength({ kind }: Channel): boolean {
  return kind === 'translation' || kind === 'stretch';
}

/** The unit of a channel's values, as a column's heading gives it. */
export function channelUnit({ angleUnit }: Skeleton, channel: Channel, lengthUnit: string): string {
  if (!isTurning(channel)) return isLength(channel) ? lengthUnit : '';
  return channel.kind === 'rotation' && angleUnit === 'degrees' ? 'deg' : 'rad';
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
export function onAxis({ name, kind }: Channel, axis: Axis): Channel {
  return { name: name.replace(/[xyz]/i, (old) => (old < 'a' ? 'XYZ' : 'xyz')[axis]), kind, axis };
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
