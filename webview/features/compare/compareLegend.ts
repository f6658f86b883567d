import { t } from '@vscode/l10n';
import { html, type TemplateResult } from 'lit';
import { toDigits } from '../../../src/core/model/arithmetic';
import type { WireClip } from '../../../src/protocol';
import { mainClip, state } from '../../state/viewerState';
import { icon } from '../../ui/controls';
import { defineElement } from '../../ui/element';
import { errorScaleTop, formatError, unitLabel } from './errorScale';
import { chosenClip, chosenErrors, compareState } from './state';

export function clipSwatch(colorIndex: number): TemplateResult {
  return html`<i class="swatch" .style=${`--swatch: var(--mocap-clip${colorIndex})`}></i>`;
}

/** What a comparison's colours stand for, on screen and in a capture. */
export interface LegendEntries {
  readonly clips: readonly { readonly colorIndex: number; readonly title: string }[];
  /** The words at each end of the error scale. */
  readonly scale?: { readonly least: string; readonly most: string };
}

const hasBones = ({ figure, placement }: WireClip): boolean =>
  figure.kind === 'skeleton' || placement.body !== undefined;

export function legendEntries(): LegendEntries | undefined {
  const reference = mainClip();
  if (!reference || compareState.compared.length === 0) return undefined;
  const showsErrors = compareState.showErrors && !state.rest;
  // Errors colour bones, but the links between bare points keep their clip's colour.
  const clips = state.figures
    .filter(
      ({ isConcealed, colorIndex, clip }) => !isConcealed && !(showsErrors && colorIndex && hasBones(clip)),
    )
    .map(({ colorIndex = 0, clip: { title, placement } }) => ({
      colorIndex,
      // A compared clip's title names its item already.
      title: colorIndex === 0 && placement.item ? `${title} ${placement.item.name}` : title,
    }));
  if (!showsErrors) return { clips };
  const top = toDigits(errorScaleTop(reference), 1);
  return { clips, scale: { least: t`error 0`, most: `≥ ${top} ${unitLabel(reference)}` } };
}

/** The chosen clip's mean with what it rests on, and each clip's warning, as the tab may be closed. */
function resultLines(): TemplateResult[] {
  // A narrow view has little room, and the open tab says the same.
  if (state.narrow && state.sideOpen && state.sideTab === 'compare') return [];
  const [reference, chosen, errors] = [mainClip(), chosenClip(), chosenErrors()];
  const warning = html`<span class="warning">${icon('warning')}</span>`;
  const lines = compareState.compared
    .filter(({ failure }) => failure)
    .map(({ title, failure }) => html`<span class="result cut">${warning} ${title}: ${failure}</span>`);
  if (!reference || !chosen || !errors?.basis) return lines;
  const mean = `${formatError(errors.measures[0].mean)} ${unitLabel(reference)}`;
  const text = t`mean error ${mean} (${errors.basis})`;
  return [...lines, html`<span class="result">${clipSwatch(chosen.colorIndex)}${text}</span>`];
}

/** It has a row of its own under the scene, as over it the lines would cover the figures' feet. */
defineElement('mocap-compare-legend', () => {
  const { clips = [], scale } = legendEntries() ?? {};
  return html`${clips.map(({ colorIndex, title }) => html`<span class="clip cut">${clipSwatch(colorIndex)}${title}</span>`)}
  ${scale && html`<span class="error-scale">${scale.least} <i></i> ${scale.most}</span>`} ${resultLines()}`;
});
