import { t } from '@vscode/l10n';
import { html, type TemplateResult } from 'lit';
import type { WireClip } from '../../src/protocol';
import { mainClip, type ViewerState } from '../state/viewerState';
import { clipSwatch } from './clipSwatch';
import { errorScaleTop, unitLabel } from './errorScale';

export const COMPARE_LEGEND_STATE = ['compared', 'comparedErrors', 'showErrors', 'rest'] as const;

/** What a comparison's colours stand for, on screen and in a capture. */
export interface LegendEntries {
  readonly clips: readonly { readonly colorIndex: number; readonly title: string }[];
  /** The words at each end of the error scale. */
  readonly scale?: { readonly least: string; readonly most: string };
}

const hasBones = ({ figure, stage }: WireClip): boolean =>
  figure.kind === 'skeleton' || stage.body !== undefined;

export function legendEntries(state: Readonly<ViewerState>): LegendEntries | undefined {
  const reference = mainClip(state);
  if (!reference || state.compared.length === 0) return undefined;
  const showsErrors = state.showErrors && !state.rest;
  // Errors colour bones, but the links between bare points keep their clip's colour.
  const clips = state.figures
    .filter(
      ({ isConcealed, colorIndex, clip }) => !isConcealed && !(showsErrors && colorIndex && hasBones(clip)),
    )
    .map(({ colorIndex = 0, clip: { title, stage } }) => ({
      colorIndex,
      // A compared clip's title names its item already.
      title: colorIndex === 0 && stage.item ? `${title} ${stage.item.name}` : title,
    }));
  if (!showsErrors) return { clips };
  const top = Number(errorScaleTop(state, reference).toPrecision(1));
  return { clips, scale: { least: t`error 0`, most: `≥ ${top} ${unitLabel(reference)}` } };
}

/** In a comparison, colours stand for clips or for errors. Otherwise this gives nothing. */
export function compareLegend(state: Readonly<ViewerState>): TemplateResult[] | undefined {
  const entries = legendEntries(state);
  if (!entries) return undefined;
  const { clips, scale } = entries;
  return [
    ...clips.map(
      ({ colorIndex, title }) => html`<span class="clip">${clipSwatch(colorIndex)}${title}</span>`,
    ),
    ...(scale ? [html`<span class="error-scale">${scale.least} <i></i> ${scale.most}</span>`] : []),
  ];
}
