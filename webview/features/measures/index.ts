import './measures.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import * as z from 'zod/mini';
import type { FrameSpan } from '../../../src/core/model/frames';
import type { MeasureMarks } from '../../../src/core/queries/measureQueries';
import type { WireClip } from '../../../src/protocol';
import { hasMotion, toggles } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { spanStyle } from '../../shell/timelineMarks';
import { defineState, setting } from '../../state/defineState';
import { answers } from '../../state/host';
import { MEASURE_TEXT, measureValue } from '../../ui/measureText';

const measureState = defineState({ showMeasures: setting(false, z.boolean()) });

function lanesOf(clip: WireClip, { measures, lanes }: MeasureMarks): TemplateResult {
  const bar = (span: FrameSpan): TemplateResult =>
    html`<i data-frame-index=${span.start} .style=${spanStyle(span, clip)}></i>`;
  return html`<div class="measure-lanes">
    ${lanes.map(({ name, spans }) => {
      const { label, definition } = MEASURE_TEXT[name];
      return html`<div data-measure=${name} title=${measures.reasons[name] ?? definition}>
        ${spans.map(bar)}<span>${label} ${measureValue(measures, name)}</span>
      </div>`;
    })}
  </div>`;
}

/** Under the timeline's track: a lane for each measure, with its value and a bar over the frames that add to it. */
function strip(clip: WireClip): unknown {
  const marks = measureState.showMeasures && hasMotion() && answers.get('measureMarks', undefined);
  return marks ? guard([marks], () => lanesOf(clip, marks)) : nothing;
}

export const MEASURES: Feature = {
  commands: [
    {
      id: 'showMeasures',
      label: t`Skating, jerk and floor contact`,
      place: 'show.motion',
      enabled: hasMotion,
      ...toggles(measureState, 'showMeasures'),
    },
  ],
  strips: [strip],
};
