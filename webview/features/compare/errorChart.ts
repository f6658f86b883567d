import '../plots/timeChart';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import type { WireErrors } from '../../../src/protocol';
import { mainClip } from '../../state/viewerState';
import { PageElement } from '../../ui/element';
import type { ChartCurve } from '../plots/chartCurve';
import { unitLabel, withoutNoise } from './errorScale';
import { chosenClip, chosenErrors } from './state';

function curvesOf(title: string, { measures, framesPerValue }: WireErrors): ChartCurve[] {
  return measures.map(({ label, curve }) => ({
    title,
    name: label,
    values: withoutNoise(curve),
    framesPerValue,
  }));
}

/**
 * The chosen clip's errors over the reference's time.
 * @element
 */
@customElement('mocap-error-chart')
export class ErrorChart extends PageElement {
  protected override render(): TemplateResult | typeof nothing {
    const reference = mainClip();
    const chosen = chosenClip();
    const errors = chosenErrors();
    if (!reference || !chosen) return nothing;
    if (!errors?.worst)
      return html`<p class="empty">${errors?.notes.join(' ') ?? chosen.failure ?? t`Measuring…`}</p>`;
    return html`<mocap-time-chart
      .unit=${unitLabel(reference)}
      .curves=${guard([errors], () => curvesOf(chosen.title, errors))}
    ></mocap-time-chart>`;
  }
}
