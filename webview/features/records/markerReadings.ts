import { t } from '@vscode/l10n';
import { anglesDegrees, distances } from '../../../src/core/analysis/series/trackMeasures';
import type { MarkerDetails } from '../../../src/core/queries/markerDetails';

export type Reading = readonly [label: string, value: string];

/** How lengths are written: to about a tenth of a millimetre. */
export interface LengthStyle {
  readonly unit: string;
  readonly digits: number;
}

const UNKNOWN = '–';
const WORDS = {
  speed: t`Speed`,
  residual: t`Residual`,
  cameras: t`Cameras`,
  computed: t`computed`,
  distance: t`Distance`,
  angle: t`Angle`,
};

export function lengthStyle(unit: string, metres: number): LengthStyle {
  return { unit, digits: Math.max(1, Math.min(Math.round(4 + Math.log10(metres)), 6)) };
}

function written(value: number, { unit, digits }: LengthStyle): string {
  return Number.isFinite(value) ? `${value.toFixed(digits)} ${unit}`.trim() : UNKNOWN;
}

export function positionFacts(position: readonly number[], style: LengthStyle): Reading[] {
  return position.map((value, axis) => ['XYZ'[axis], written(value, style)]);
}

/** `frame` counts within the chunk. While that is on its way the rows are there, but blank. */
export function sampleFacts(
  details: MarkerDetails | undefined,
  frame: number,
  style: LengthStyle,
): Reading[] {
  if (!details) return [WORDS.speed, WORDS.residual, WORDS.cameras].map((label) => [label, '…']);
  const { unit, digits } = style;
  const facts: Reading[] = [
    [WORDS.speed, written(details.speeds[frame], { unit: `${unit}/s`, digits: digits - 1 })],
  ];
  if (details.residuals) {
    const residual = details.residuals[frame];
    facts.push([
      WORDS.residual,
      residual === 0 ? WORDS.computed : written(residual, { unit, digits: digits + 1 }),
    ]);
  }
  if (details.cameraMasks) {
    const mask = details.cameraMasks[frame];
    const cameras = [1, 2, 3, 4, 5, 6, 7].filter((camera) => mask & (1 << (camera - 1)));
    facts.push([WORDS.cameras, cameras.join(' ') || UNKNOWN]);
  }
  return facts;
}

export function distanceFact([a, b]: readonly number[][], style: LengthStyle): Reading {
  return [WORDS.distance, written(distances(a, b)[0], style)];
}

/** At the second of three positions. */
export function angleFact([a, vertex, b]: readonly number[][]): Reading {
  const [degrees] = anglesDegrees(a, vertex, b);
  return [WORDS.angle, Number.isFinite(degrees) ? `${degrees.toFixed(1)}°` : UNKNOWN];
}
