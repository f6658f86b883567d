import { t } from '@vscode/l10n';
import { basisOf, basisText, type Comparison } from '../../core/analysis/compare/comparison';
import type { C3dFile } from '../../core/formats/c3d/c3dFile';
import { parameterDifferences } from '../../core/queries/parameterTree';
import type { WireErrors } from '../../protocol';

/** Curves travel whole, after every edit. */
const MAX_CURVE_VALUES = 8192;
const MAX_PARAMETER_VALUES = 6;
const MAX_PARAMETER_CHARACTERS = 160;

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

export function describeErrors(comparison: Comparison): WireErrors {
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

export function describeRefusal(reason: string): WireErrors {
  return {
    measures: [],
    framesPerValue: 1,
    pairs: [],
    onlyInReference: [],
    onlyInOwn: [],
    notes: explained([reason]),
  };
}

/** A long list is shown from its first difference. */
function excerpt(values: readonly string[] | null, others: readonly string[] | null): string | undefined {
  if (!values) return undefined;
  if (values.length === 0) return '(empty)';
  const isLong = Math.max(values.length, others?.length ?? 0) > MAX_PARAMETER_VALUES;
  const differing = others ? values.findIndex((value, index) => value !== others[index]) : 0;
  const first = !isLong ? 0 : differing < 0 ? values.length - 1 : differing;
  const text = values.slice(first, first + MAX_PARAMETER_VALUES).join(', ');
  const isCut = first + MAX_PARAMETER_VALUES < values.length || text.length > MAX_PARAMETER_CHARACTERS;
  const shown = `${first > 0 ? '… ' : ''}${text.slice(0, MAX_PARAMETER_CHARACTERS)}${isCut ? ' …' : ''}`;
  return isLong ? t`${shown} (from ${first + 1} of ${values.length})` : shown;
}

export function describeParameters(reference: C3dFile, own: C3dFile): WireErrors['parameters'] {
  return parameterDifferences(reference, own).map(({ name, a, b }) => ({
    name,
    reference: excerpt(a, b),
    own: excerpt(b, a),
  }));
}
