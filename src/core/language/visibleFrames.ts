import type { TextModel } from '../formats/text/textModel';

/** Both ends are included. */
export type LineSpan = readonly [first: number, last: number];

/** The indices of the frames with text in the spans, each once and `limit` at most. Earlier spans come first. */
export function framesIn(
  { clip, sourceMap }: TextModel,
  spans: readonly LineSpan[],
  limit: number,
): number[] {
  const frames = new Set<number>();
  for (const [first, last] of spans) {
    const end = Math.min(sourceMap.frameIndexAt(last) + 1, clip.frameCount);
    for (
      let index = Math.max(0, sourceMap.frameIndexAt(first));
      index < end && frames.size < limit;
      index++
    ) {
      if (sourceMap.frameLines(index)[1] >= first) frames.add(index);
    }
  }
  return [...frames];
}
