import { type Lines, type ParsedText, rangeInHeader } from '../formats/text/textModel';
import { namesOf } from '../model/positions';
import type { Steps } from '../model/slices';
import type { TextPosition, TextRange } from '../model/textRange';
import { channelNamesOf } from '../model/wording';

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
  model: ParsedText,
  lines: Lines,
  position: TextPosition,
): SubjectAtCursor | undefined {
  const { jointIndex, channelIndex, token } = model.sourceMap.locate(lines, position);
  return token && jointIndex !== undefined ? { jointIndex, channelIndex, range: token.range } : undefined;
}

/**
 * The same joint and channel in another model, between a motion and its skeleton file. Names decide: the motion
 * may have been read against an earlier text of the skeleton, and its header can add and reorder channels. A channel
 * that the other model lacks leaves the joint.
 */
export function subjectIn(to: ParsedText, from: ParsedText, subject: Subject): Subject | undefined {
  if (to === from) return subject;
  const name = namesOf(from.clip)[subject.jointIndex];
  const names = namesOf(to.clip);
  const jointIndex = names.includes(name)
    ? names.indexOf(name)
    : names.findIndex((other) => other.toLowerCase() === name.toLowerCase());
  if (jointIndex < 0) return undefined;
  const channelName = channelNamesOf(from.clip, subject.jointIndex)[subject.channelIndex ?? -1];
  const channelIndex = channelNamesOf(to.clip, jointIndex).indexOf(channelName);
  return channelIndex < 0 ? { jointIndex } : { jointIndex, channelIndex };
}

/** Where a model's own text declares a subject. Some formats declare nothing. */
export function definitionOf({ sourceMap }: ParsedText, subject: Subject): TextRange | undefined {
  return rangeInHeader(sourceMap.joints, subject);
}

/** VS Code builds a row and a preview for each reference, and nobody reads a list of 100,000. */
export const MAX_REFERENCED_FRAMES = 1000;

export function referencesInHeader(
  model: ParsedText,
  subject: Subject,
  withDefinition: boolean,
): TextRange[] {
  const definition = definitionOf(model, subject);
  if (!definition) return [];
  const mentions =
    subject.channelIndex === undefined ? model.sourceMap.joints[subject.jointIndex].mentions : [];
  return withDefinition ? [definition, ...mentions] : [...mentions];
}

export interface FrameReferences {
  readonly ranges: readonly TextRange[];
  /** Whether frames were left out to keep within the limit. */
  readonly isCut: boolean;
}

/** A channel's value in each frame; for a joint, its name where frames have one, and else its values. */
export function* referencesInFrames(
  { clip, sourceMap }: ParsedText,
  lines: Lines,
  { jointIndex, channelIndex }: Subject,
  { maxFrames = MAX_REFERENCED_FRAMES, aroundLine = 0 } = {},
): Steps<FrameReferences> {
  const centred = sourceMap.frameIndexAt(aroundLine) - Math.floor(maxFrames / 2);
  const start = Math.max(0, Math.min(centred, clip.frameCount - maxFrames));
  const end = Math.min(clip.frameCount, start + maxFrames);
  const ranges: TextRange[] = [];
  for (let frameIndex = start; frameIndex < end; frameIndex++) {
    yield;
    const range = sourceMap.rangeOf(lines, { frameIndex, jointIndex, channelIndex });
    if (!range) continue;
    // Where a frame lacks the place, `rangeOf` gives a wider one.
    const found = sourceMap.locate(lines, range.start);
    if (found.jointIndex !== jointIndex) continue;
    if (channelIndex !== undefined && found.channelIndex !== channelIndex) continue;
    ranges.push(found.token?.kind === 'joint' ? found.token.range : range);
  }
  return { ranges, isCut: ranges.length > 0 && end - start < clip.frameCount };
}
