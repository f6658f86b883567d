import type { Lines, TextModel } from '../formats/text/textModel';
import type { Steps } from '../model/slices';
import type { TextRange } from '../model/textRange';
import { definitionOf, type Subject } from './definition';

/** VS Code builds a row and a preview for each reference, and nobody reads a list of 100,000. */
export const MAX_REFERENCED_FRAMES = 1000;

export function referencesInHeader(model: TextModel, subject: Subject, withDefinition: boolean): TextRange[] {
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
  { clip, sourceMap }: TextModel,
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
