import { t } from '@vscode/l10n';
import { html, svg, type TemplateResult } from 'lit';
import type { TrainingProgress } from '../../../src/core/pfnn/training';

const HEIGHT = 240;
const MARGIN = { left: 44, right: 18, top: 8, bottom: 22 };
const CURVES = ['loss', 'validationLoss'] as const;
const MAX_GRID_LINES = 8;

/** Ones, twos and fives that take in the span, or powers of ten where those would crowd. */
function gridLosses(least: number, greatest: number): number[] {
  const all: number[] = [];
  for (let power = Math.floor(Math.log10(least)); power <= Math.ceil(Math.log10(greatest)) + 1; power++)
    all.push(...[1, 2, 5].map((digit) => Number(`${digit}e${power}`)));
  const within = (losses: number[]): number[] =>
    losses.filter((_, at) => (losses[at + 1] ?? Infinity) > least && (losses[at - 1] ?? 0) <= greatest);
  return within(all).length > MAX_GRID_LINES ? within(all.filter((_, at) => at % 3 === 0)) : within(all);
}

/** Both losses against the step, on a logarithmic scale. `width` is in pixels. */
export function lossChart(
  reports: readonly TrainingProgress[],
  steps: number,
  width: number,
): TemplateResult {
  const losses = reports
    .flatMap((report) => CURVES.map((curve) => report[curve] ?? 0))
    .filter((it) => it > 0);
  losses.sort((a, b) => a - b);
  const grid = gridLosses(losses.at(0) ?? 0.1, losses.at(-1) ?? 1);
  const [low, high] = [grid[0], grid[grid.length - 1]];
  const xOf = (step: number): number => MARGIN.left + (step / steps) * (width - MARGIN.left - MARGIN.right);
  const yOf = (loss: number): number =>
    MARGIN.top + (Math.log(high / loss) / Math.log(high / low)) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const pathOf = (curve: (typeof CURVES)[number]): string => {
    const points = reports.flatMap(({ step, [curve]: loss }) =>
      loss ? [`${xOf(step).toFixed(1)} ${yOf(loss).toFixed(1)}`] : [],
    );
    // The first point comes twice, so that a single one shows as a dot.
    return points.length > 0 ? `M${points[0]}L${points.join('L')}` : '';
  };
  return html`<svg width=${width} height=${HEIGHT} role="img" aria-label=${t`Loss against training step`}>
    ${grid.map(
      (loss) => svg`<line x1=${xOf(0)} x2=${xOf(steps)} y1=${yOf(loss)} y2=${yOf(loss)} />
        <text x=${MARGIN.left - 6} y=${yOf(loss) + 4} text-anchor="end">${loss}</text>`,
    )}
    <text x=${xOf(0)} y=${HEIGHT - 4}>${t`step 0`}</text>
    <text x=${xOf(steps)} y=${HEIGHT - 4} text-anchor="end">${steps}</text>
    ${CURVES.map((curve) => svg`<path class=${curve} ?data-alone=${reports.length === 1} d=${pathOf(curve)} />`)}
  </svg>`;
}
