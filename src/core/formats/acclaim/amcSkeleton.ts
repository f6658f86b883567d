import type { Channel, Joint, Skeleton } from '../../model/skeleton';
import { hasValues, splitCells } from '../text/cells';
import { trimmedWord, withoutComment, type Word } from '../text/words';
import { DOFS } from './asfBone';
import { acclaimWords, BoneNames } from './boneNames';

export type AmcLine =
  | { readonly kind: 'nothing' }
  | { readonly kind: 'keyword'; readonly words: readonly Word[] }
  /** `number` is NaN for a garbled one, such as `12a`. */
  | { readonly kind: 'frame'; readonly word: Word; readonly number: number }
  /** `jointIndex` is -1 for a name that the skeleton lacks. The values follow the name. */
  | { readonly kind: 'bone'; readonly name: Word; readonly jointIndex: number }
  | { readonly kind: 'text'; readonly word: Word };

export function classifyLine(text: string, names: BoneNames): AmcLine {
  const words = acclaimWords(text.replaceAll(';', ' '));
  if (words.length === 0) return { kind: 'nothing' };
  const [first] = words;
  if (first.text.startsWith(':')) return { kind: 'keyword', words };
  if (words.length === 1 && /^[-+]?\d{1,15}$/.test(first.text))
    return { kind: 'frame', word: first, number: Number(first.text) };
  const { index, name } = names.match(words, 0);
  if (index >= 0) return { kind: 'bone', name, jointIndex: index };
  if (words.length === 1 && /^(?:begin|end)$/i.test(first.text)) return { kind: 'keyword', words };
  if (words.length === 1 && /^\d/.test(first.text)) return { kind: 'frame', word: first, number: NaN };

  const firstValue = words.findIndex((word, at) => at > 0 && hasValues(splitCells(word.text, 0, 1)));
  if (firstValue < 0 || /^[-+.\d]/.test(first.text))
    return { kind: 'text', word: trimmedWord(withoutComment(text)) };
  return { kind: 'bone', name: trimmedWord(text, first.start, words[firstValue - 1].end), jointIndex: -1 };
}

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
