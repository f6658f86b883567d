import { t } from '@vscode/l10n';
import { html, type TemplateResult } from 'lit';
import { mainClip, type ViewerState } from '../state/viewerState';
import { clipSwatch } from './clipSwatch';
import { errorScaleTop, unitLabel } from './errorScale';

export const COMPARE_LEGEND_STATE = ['compared', 'comparedErrors', 'showErrors', 'rest'] as const;

/** In a comparison, colours stand for clips or for errors. Otherwise this gives nothing. */
export function compareLegend(state: Readonly<ViewerState>): TemplateResult[] | undefined {
  const reference = mainClip(state);
  if (!reference || state.compared.length === 0) return undefined;
  const showsErrors = state.showErrors && !state.rest;
  const entries = state.figures
    .filter(({ isConcealed, colorIndex }) => !isConcealed && !(showsErrors && colorIndex))
    .map(
      ({ colorIndex = 0, clip }) => html`<span class="clip">${clipSwatch(colorIndex)}${clip.title}</span>`,
    );
  if (!showsErrors) return entries;
  const top = Number(errorScaleTop(state, reference).toPrecision(1));
  return [
    ...entries,
    html`<span class="error-scale">${t`error 0`} <i></i> ≥ ${top} ${unitLabel(reference)}</span>`,
  ];
}
