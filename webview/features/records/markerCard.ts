import './markerCard.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { anglesDegrees, distances } from '../../../src/core/analysis/series/trackMeasures';
import { clamp } from '../../../src/core/model/arithmetic';
import { DETAIL_CHUNK_FRAMES, type MarkerDetails } from '../../../src/core/queries/markerDetails';
import { itemNameOf, POINT_KIND_NAMES } from '../../figure/clipFacts';
import { answers } from '../../state/host';
import { mainClip, posedFigure, selectedItems, state } from '../../state/viewerState';
import { terms } from '../../ui/controls';
import { defineElement } from '../../ui/element';

export type Reading = readonly [label: string, value: string];

/** How lengths are written: to about a tenth of a millimetre. */
export interface LengthStyle {
  readonly unit: string;
  readonly digits: number;
}

const UNKNOWN = '–';

export function lengthStyle(unit: string, metres: number): LengthStyle {
  return { unit, digits: clamp(Math.round(4 + Math.log10(metres)), 1, 6) };
}

function written(value: number, { unit, digits }: LengthStyle): string {
  return Number.isFinite(value) ? `${value.toFixed(digits)} ${unit}`.trim() : UNKNOWN;
}

/** `frame` counts within the chunk. While that is on its way the rows are there, but blank. */
export function sampleFacts(
  details: MarkerDetails | undefined,
  frame: number,
  style: LengthStyle,
): Reading[] {
  if (!details) return [t`Speed`, t`Residual`, t`Cameras`].map((label) => [label, '…']);
  const { unit, digits } = style;
  const facts: Reading[] = [
    [t`Speed`, written(details.speeds[frame], { unit: `${unit}/s`, digits: digits - 1 })],
  ];
  if (details.residuals) {
    const residual = details.residuals[frame];
    facts.push([t`Residual`, residual === 0 ? t`computed` : written(residual, { unit, digits: digits + 1 })]);
  }
  if (details.cameraMasks) {
    const mask = details.cameraMasks[frame];
    const cameras = [1, 2, 3, 4, 5, 6, 7].filter((camera) => mask & (1 << (camera - 1)));
    facts.push([t`Cameras`, cameras.join(' ') || UNKNOWN]);
  }
  return facts;
}

export function distanceFact([a, b]: readonly number[][], style: LengthStyle): Reading {
  return [t`Distance`, written(distances(a, b)[0], style)];
}

/** At the second of three positions. */
export function angleFact([a, vertex, b]: readonly number[][]): Reading {
  const [degrees] = anglesDegrees(a, vertex, b);
  return [t`Angle`, Number.isFinite(degrees) ? `${degrees.toFixed(1)}°` : UNKNOWN];
}

/** The selected marker's numbers in the frame that is drawn, over a corner of the scene. */
defineElement('mocap-marker-card', () => {
  const { selected } = state;
  if (selected === undefined || mainClip()?.figure.kind !== 'markers') return nothing;
  const figure = posedFigure();
  if (figure?.clip.figure.kind !== 'markers') return nothing;
  if (typeof figure.shown !== 'number' || !figure.visible) return nothing;
  const { clip, shown } = figure;
  const { points } = figure.clip.figure;
  const { kind, unit } = points[selected];
  const { name, metres } = clip.placement.unit.value;
  const style = kind === 'marker' ? lengthStyle(unit || name, metres) : { unit, digits: 2 };

  const position = figure.filePositionOf(selected);
  const facts = position.map((value, axis): Reading => ['XYZ'[axis], written(value, style)]);
  if (kind === 'marker') {
    const details = detailsAround(selected, shown, clip.frameCount);
    facts.push(...sampleFacts(details, shown % DETAIL_CHUNK_FRAMES, style));
  }
  const remark = Number.isNaN(position[0]) ? t`missing` : kind === 'marker' ? '' : POINT_KIND_NAMES[kind];

  const selection = selectedItems();
  let measure: TemplateResult | undefined;
  if ([2, 3].includes(selection.length) && selection.every((index) => points[index].kind === 'marker')) {
    const positions = selection.map((index) => figure.filePositionOf(index));
    measure = part(selection.map((index) => itemNameOf(clip, index)).join(' – '), '', [
      selection.length === 2 ? distanceFact(positions, style) : angleFact(positions),
    ]);
  }
  return html`<aside class="floating" aria-label=${t`Marker details`}>
    ${part(itemNameOf(clip, selected), remark, facts)}${measure}
  </aside>`;
});

/** Also asks for the chunk that playback reaches next. */
function detailsAround(point: number, frameIndex: number, frameCount: number): MarkerDetails | undefined {
  const chunk = Math.floor(frameIndex / DETAIL_CHUNK_FRAMES);
  const details = answers.get('markerDetails', { point, chunk });
  answers.get('markerDetails', { point, chunk: (chunk + 1) % Math.ceil(frameCount / DETAIL_CHUNK_FRAMES) });
  return details;
}

function part(title: string, remark: string, facts: readonly Reading[]): TemplateResult {
  return html`<h4><span>${title}</span><i>${remark}</i></h4>
    <dl>${terms(facts)}</dl>`;
}
