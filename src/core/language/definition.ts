import { BoneNames, acclaimWords } from '../formats/acclaim/boneNames';
import { rangeInHeader } from '../formats/text/headerMap';
import type { Lines, TextModel } from '../formats/text/textModel';
import type { TextPosition, TextRange } from '../model/textRange';

/** A joint, or one of its channels, in one model's numbering. */
export interface Subject {
  readonly jointIndex: number;
  readonly channelIndex?: number;
}

export interface SubjectAtCursor extends Subject {
  /** The name, channel or value under the cursor. */
  readonly range: TextRange;
}

export function subjectAt(
  model: TextModel,
  lines: Lines,
  position: TextPosition,
): SubjectAtCursor | undefined {
  const { jointIndex, channelIndex, token } = model.sourceMap.locate(lines, position);
  return token && jointIndex !== undefined ? { jointIndex, channelIndex, range: token.range } : undefined;
}

/**
 * The same joint and channel in another model, between an AMC and its ASF. Names decide: the AMC may have been
 * read against an earlier text of the ASF, and its header can add and reorder channels. A channel that the
 * other model lacks leaves the joint.
 */
export function subjectIn(to: TextModel, from: TextModel, subject: Subject): Subject | undefined {
  if (to === from) return subject;
  const { name, channels } = from.clip.skeleton.joints[subject.jointIndex];
  const { joints } = to.clip.skeleton;
  const jointIndex = new BoneNames(joints.map((joint) => joint.name)).match(acclaimWords(name), 0).index;
  if (jointIndex < 0) return undefined;
  const channelName = subject.channelIndex === undefined ? undefined : channels[subject.channelIndex].name;
  const channelIndex = joints[jointIndex].channels.findIndex((channel) => channel.name === channelName);
  return channelIndex < 0 ? { jointIndex } : { jointIndex, channelIndex };
}

/** Where a model's own text declares a subject. Exponential maps declare nothing. */
export function definitionOf({ sourceMap }: TextModel, subject: Subject): TextRange | undefined {
  return rangeInHeader(sourceMap.joints, subject);
}
