import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import type { Contact } from '../../../src/core/analysis/gait/gait';
import type { FoundGait } from '../../../src/core/queries/gaitQueries';
import type { WireClip } from '../../../src/protocol';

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
export function gaitStrip(
  { frameCount }: WireClip,
  found: FoundGait | undefined,
): TemplateResult | typeof nothing {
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
