import type { Axis, Channel, Joint } from '../model/skeleton';

export const AXES = [0, 1, 2] as const;

export function isTurning({ kind }: Channel): boolean {
  return kind === 'rotation' || kind === 'rotationVector';
}

export function isTranslation({ kind }: Channel): boolean {
  return kind === 'translation';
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
  return a.length === b.length && a.every(({ kind, axis }, i) => kind === b[i].kind && axis === b[i].axis);
}

/** The columns of the joint's channels, or of those that pass a test. */
export function columnsOf({ channels, firstColumn }: Joint, test?: (channel: Channel) => boolean): number[] {
  return channels.flatMap((channel, i) => (!test || test(channel) ? [firstColumn + i] : []));
}
