import { t } from '@vscode/l10n';
import { html, type TemplateResult } from 'lit';
import type { WireClip } from '../../../src/protocol';
import { mainClip, state } from '../../state/viewerState';
import { icon } from '../../ui/controls';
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
  const top = Number(errorScaleTop(reference).toPrecision(1));
  return { clips, scale: { least: t`error 0`, most: `≥ ${top} ${unitLabel(reference)}` } };
}

/** The chosen clip's mean with what it rests on, and each clip's warning, as the tab may be closed. */
function findings(): TemplateResult[] {
  // A narrow view has little room, and the open tab says the same.
  if (state.narrow && state.sideOpen && state.sideTab === 'compare') return [];
  const [reference, chosen, errors] = [mainClip(), chosenClip(), chosenErrors()];
  const warning = html`<span class="warning">${icon('warning')}</span>`;
  const lines = compareState.compared
    .filter(({ failure }) => failure)
    .map(
      ({ title, failure }) => html`<span class="finding failure cut">${warning} ${title}: ${failure}</span>`,
    );
  if (!reference || !chosen || !errors?.basis) return lines;
  const mean = `${formatError(errors.measures[0].mean)} ${unitLabel(reference)}`;
  const text = t`mean error ${mean} (${errors.basis})`;
  return [...lines, html`<span class="finding">${clipSwatch(chosen.colorIndex)}${text}</span>`];
}

/** In a comparison, colours stand for clips or for errors. Otherwise this gives nothing. */
export function compareLegend(): TemplateResult[] | undefined {
  const entries = legendEntries();
  if (!entries) return undefined;
  const { clips, scale } = entries;
  return [
    ...clips.map(
      ({ colorIndex, title }) => html`<span class="clip cut">${clipSwatch(colorIndex)}${title}</span>`,
    ),
    ...(scale ? [html`<span class="error-scale">${scale.least} <i></i> ${scale.most}</span>`] : []),
    ...findings(),
  ];
}
