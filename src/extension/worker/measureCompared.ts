// Measures a clip against a comparison's reference, and words the result for the viewer.
import { t } from '@vscode/l10n';
import { compareClips } from '../../core/analysis/compare/compareClips';
import { basisOf, basisText, type Comparison } from '../../core/analysis/compare/comparison';
import { asShown, optionsFor } from '../../core/analysis/compare/placeCompared';
import type { Clip } from '../../core/model/clip';
import type { Placement } from '../../core/model/placement';
import { Refusal } from '../../core/model/refusal';
import type { WireErrors } from '../../protocol';

/** Curves travel whole, after every edit. */
const MAX_CURVE_VALUES = 8192;

const orNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

function peaksOf(values: Float32Array, framesPerValue: number): Float32Array {
  const peaks = new Float32Array(Math.ceil(values.length / framesPerValue)).fill(NaN);
  values.forEach((value, index) => {
    const at = Math.floor(index / framesPerValue);
    if (Number.isNaN(peaks[at]) || value > peaks[at]) peaks[at] = value;
  });
  return peaks;
}

/** The core calls the two clips A and B. */
function explained(notes: readonly string[]): string[] {
  return notes.some((note) => /\b[AB]\b/.test(note))
    ? [...notes, t`A is the reference, and B is this clip.`]
    : [...notes];
}

function describeErrors(comparison: Comparison): WireErrors {
  const framesPerValue = Math.ceil(comparison.frameErrors.length / MAX_CURVE_VALUES);
  const measure = (label: string, mean: number, values: Float32Array): WireErrors['measures'][number] => ({
    label,
    mean: orNull(mean),
    curve: peaksOf(values, framesPerValue),
  });
  return {
    measures: [
      measure(t`Mean`, comparison.meanError, comparison.frameErrors),
      measure(t`Root-aligned`, comparison.rootAlignedMeanError, comparison.rootAlignedFrameErrors),
      measure(t`Procrustes`, comparison.procrustesMeanError, comparison.procrustesFrameErrors),
    ],
    framesPerValue,
    basis: basisText(basisOf(comparison)),
    worst: comparison.worstFrame,
    pairs: comparison.joints.map(({ a, b, ends, meanError }) => ({
      reference: a,
      own: b,
      ends,
      mean: orNull(meanError),
    })),
    onlyInReference: comparison.unmatchedA,
    onlyInOwn: comparison.unmatchedB,
    notes: explained(comparison.notes),
  };
}

function describeRefusal(reason: string): WireErrors {
  return {
    measures: [],
    framesPerValue: 1,
    pairs: [],
    onlyInReference: [],
    onlyInOwn: [],
    notes: explained([reason]),
  };
}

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
