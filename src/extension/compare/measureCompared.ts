// The worker's share of comparing a clip with the reference.
import { compareClips } from '../../core/analysis/compare/compareClips';
import { asShown, optionsFor } from '../../core/analysis/compare/placeCompared';
import type { Clip } from '../../core/model/clip';
import type { Placement } from '../../core/model/placement';
import { Refusal } from '../../core/model/refusal';
import type { WireErrors } from '../../protocol';
import { describeErrors, describeRefusal } from './wireErrors';

export function measureCompared(
  [referenceClip, clip]: Clip[],
  reference: Placement,
  own: Placement,
  offsetSeconds: number,
): WireErrors {
  const [a, b] = [asShown(referenceClip, reference), asShown(clip, own)];
  try {
    return describeErrors(compareClips(a, b, optionsFor(a, offsetSeconds)));
  } catch (error) {
    if (error instanceof Refusal) return describeRefusal(error.message);
    throw error;
  }
}
