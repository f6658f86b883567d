import './gaitTab';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Contact } from '../../../src/core/analysis/gait/gait';
import type { FoundGait } from '../../../src/core/queries/gaitQueries';
import type { WireClip } from '../../../src/protocol';
import type { Feature } from '../../shell/feature';
import { footprintsLayer } from './footprintsLayer';
import { ADD_EVENTS, KEEP_GAIT, RESET_FEET, SET_FOOT } from './gaitCommands';
import { followGait, GAIT_TAB, gaitState, mayHaveGait } from './state';

/** In pixels from the strip's top; gait.css repeats the height. */
const HEIGHT = 26;
const BAR = 4;
const PHASE = { top: 1, bottom: 14 };
const BAR_TOPS = { left: 17, right: 22 };

function barsPath(contacts: readonly Contact[], top: number): string {
  return contacts
    .map(
      ({ start, end, strike, toeOff }) =>
        `M${strike?.frame ?? start} ${top}H${toeOff?.frame ?? end}v${BAR}H${strike?.frame ?? start}z`,
    )
    .join('');
}

function phasePath(corners: Float32Array): string {
  return Array.from({ length: corners.length / 2 }, (_, i) => {
    const y = PHASE.bottom + ((PHASE.top - PHASE.bottom) * corners[i * 2 + 1]) / (2 * Math.PI);
    return `${i === 0 ? 'M' : 'L'}${corners[i * 2]} ${y.toFixed(2)}`;
  }).join('');
}

/** Above the timeline's track: phase as a sawtooth, and under it a bar for each contact of each foot. */
function gaitStrip({ frameCount }: WireClip, found: FoundGait | undefined): TemplateResult | typeof nothing {
  if (!found) return nothing;
  const { contacts, phaseCorners } = found;
  return html`<div
    class="gait-strip"
    title=${t`Gait phase, from 0 at a left strike to 2π at the next; below it, the left foot's contacts and the right's`}
  >
    <svg viewBox="0 0 ${frameCount - 1} ${HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
      <path class="phase" d=${phasePath(phaseCorners)}></path>
      <path class="left" d=${barsPath(contacts.left, BAR_TOPS.left)}></path>
      <path class="right" d=${barsPath(contacts.right, BAR_TOPS.right)}></path>
    </svg>
  </div>`;
}

/** Contacts, phase, footprints and the measures of a walk or run. */
export const GAIT: Feature = {
  commands: [KEEP_GAIT, SET_FOOT.left, SET_FOOT.right, RESET_FEET, ADD_EVENTS],
  bottomTabs: [
    {
      id: GAIT_TAB,
      label: () => t`Gait`,
      key: 'Shift+Z',
      offered: mayHaveGait,
      render: () => html`<mocap-gait></mocap-gait>`,
    },
  ],
  strips: [(clip) => guard([clip, gaitState.gait], () => gaitStrip(clip, gaitState.gait?.answer.found))],
  sceneLayers: [footprintsLayer],
  start: followGait,
};
