import './gait.css';
import '../plots/timeChart';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { caveatOf, type GaitMeasures } from '../../../src/core/analysis/gait/gait';
import { counted } from '../../../src/core/formats/text/phrases';
import { eventMeaning } from '../../../src/core/model/eventNames';
import { LIMB_SIDES, type LimbSide } from '../../../src/core/model/humanoid/roles';
import type { FoundGait, GaitAnswer, SpeedSpan } from '../../../src/core/queries/gaitQueries';
import type { WireClip } from '../../../src/protocol';
import { eventsOf, isEditable, itemNameOf, SIDE_NAMES } from '../../figure/clipFacts';
import { isEnabled, textButton } from '../../shell/command';
import { answers } from '../../state/host';
import { mainClip } from '../../state/viewerState';
import { PageElement } from '../../ui/element';
import { dropdown } from '../../ui/fields';
import type { ChartCurve } from '../plots/chartCurve';
import { spanToFetch, visibleSpan } from '../plots/timeSpan';
import { ADD_EVENTS, gaitEventsOf, newEvents, RESET_FEET, SET_FOOT } from './gaitCommands';
import { gaitState } from './state';

const FOOT_NAMES = { left: t`Left foot`, right: t`Right foot` };

/** The legend's numbers come in chunks of this many frames, where the curve holds just extremes. */
const CHUNK_FRAMES = 1024;

function exactSpeeds(subject: string, side: LimbSide): ChartCurve['valueAt'] {
  return (frameIndex) => {
    const start = frameIndex - (frameIndex % CHUNK_FRAMES);
    const request = { subject, start, end: start + CHUNK_FRAMES, columns: CHUNK_FRAMES };
    return answers.get('footSpeeds', request)?.[side][frameIndex - start];
  };
}

/** Each foot's speed, with its strikes and toe-offs marked. */
function speedCurves(found: FoundGait, span: SpeedSpan): ChartCurve[] {
  const { start, framesPerValue } = span;
  const events = gaitEventsOf(found);
  return LIMB_SIDES.map((side) => ({
    title: FOOT_NAMES[side],
    side,
    values: span[side],
    start,
    framesPerValue,
    valueAt: framesPerValue > 1 ? exactSpeeds(found.subject, side) : undefined,
    marks: events
      .filter((event) => event.side === side)
      .map(({ frame, kind }) => ({ frameIndex: frame, points: kind === 'strike' ? 'down' : 'up' })),
  }));
}

// prettier-ignore
const ROWS: readonly { key: keyof GaitMeasures; name: string; unit: string; factor?: number; digits: number }[] = [
  { key: 'strideCount', name: t`Strides`, unit: '', digits: 0 },
  { key: 'cadence', name: t`Cadence`, unit: t`steps/min`, digits: 0 },
  { key: 'speed', name: t`Speed`, unit: 'm/s', digits: 2 },
  { key: 'strideLength', name: t`Stride length`, unit: 'm', digits: 2 },
  { key: 'strideSeconds', name: t`Stride time`, unit: 's', digits: 2 },
  { key: 'stanceShare', name: t`Stance`, unit: '%', factor: 100, digits: 0 },
  { key: 'footSlide', name: t`Foot slide`, unit: 'cm/s', factor: 100, digits: 1 },
];

function measuresTable({ measures }: FoundGait): TemplateResult {
  const row = ({ key, name, unit, factor = 1, digits }: (typeof ROWS)[number]): TemplateResult =>
    html`<tr>
      <th scope="row">${name} <small>${unit}</small></th>
      ${[measures, measures.left, measures.right].map(
        ({ [key]: value }) => html`<td>${value === undefined ? '–' : (value * factor).toFixed(digits)}</td>`,
      )}
    </tr>`;
  return html`<table aria-label=${t`Gait measures`}>
    <tr>
      <td></td>
      <th scope="col">${t`Both`}</th>
      <th scope="col"><i class="swatch left"></i> ${t`Left`}</th>
      <th scope="col"><i class="swatch right"></i> ${t`Right`}</th>
    </tr>
    ${ROWS.map(row)}
  </table>`;
}

const CHART_PIXELS = 1024;
const FEET_FROM = {
  names: t`Feet found by name.`,
  shape: t`Feet found by shape.`,
  user: t`Feet set by you.`,
};

function assumptionOf({ placement: { unit, frameRate }, rowTimes }: WireClip): string | false {
  // Uneven rows are measured at their own times.
  const isRateAssumed = frameRate.source === 'assumed' && !rowTimes;
  if (unit.source !== 'assumed') return isRateAssumed && t`The measures rest on an assumed frame rate.`;
  return isRateAssumed
    ? t`The measures rest on an assumed unit and frame rate.`
    : t`The measures rest on an assumed unit.`;
}

const hasMeasures = (found: FoundGait): boolean =>
  gaitEventsOf(found).length > 0 || found.measures.footSlide !== undefined;

/** What the measures rest on, as sentences. */
function basisOf(clip: WireClip, found: FoundGait): string {
  return [
    eventsOf(clip).some((event) => eventMeaning(event).kind === 'strike') &&
      t`Timed by motion, not stored events.`,
    found.beltSpeed !== undefined &&
      t`Measured against a floor that moves at ${found.beltSpeed.toFixed(2)} m/s.`,
    hasMeasures(found) && assumptionOf(clip),
  ]
    .filter(Boolean)
    .join(' ');
}

/** What to do about the feet, if anything. */
function feetHint({ figure }: WireClip, { chosen, found }: GaitAnswer): string | undefined {
  const pick =
    figure.kind === 'skeleton'
      ? t`ankle, then with Ctrl its toe joint`
      : t`heel marker, then with Ctrl its toe marker`;
  if (chosen.length === 1)
    return t`The ${SIDE_NAMES[chosen[0].side]} foot is set. Now select the other's ${pick}, and set it.`;
  if (!found) return t`To say where the feet are, select a foot's ${pick}, and set it below.`;
  return chosen.length > 0 && found.feetFrom !== 'user'
    ? t`The feet that you set are not in this clip.`
    : undefined;
}

export function subjectChoice({
  subject,
  subjects,
}: Pick<FoundGait, 'subject' | 'subjects'>): TemplateResult | typeof nothing {
  if (subjects.length < 2) return nothing;
  const names = subjects.map((name) => [name, name || t`(no subject)`] as const);
  return dropdown(t`Subject`, names, subject, (gaitSubject) => gaitState.set({ gaitSubject }));
}

/**
 * Each foot's speed with its events, the measures, and the feet that they come from.
 * @element
 */
@customElement('mocap-gait')
export class GaitTab extends PageElement {
  private drawn?: { readonly found: FoundGait; readonly span: SpeedSpan; readonly curves: ChartCurve[] };

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip();
    const { gait } = gaitState;
    if (!clip) return nothing;
    if (!gait) return html`<div class="gait-message" role="status">${t`Finding the gait…`}</div>`;
    const { found, reason } = gait.answer;
    const hint = feetHint(clip, gait.answer);
    const feet = html`${hint && html`<p>${hint}</p>`}${this.renderFeet(clip, found)}`;
    if (!found)
      return html`<div class="gait-message">
        <p role="status"><b>${reason}</b></p>
        ${feet}
      </div>`;
    const curves = this.curvesOf(found, gait.revision === clip.revision);
    const events = gaitEventsOf(found);
    // What qualifies the measures goes above them, as a short pane shows nothing below them.
    const caveat = caveatOf(events, found.measures, clip.placement.frameRate.value);
    const basis = basisOf(clip, found);
    const byPlates = events.filter(({ plate }) => plate !== undefined).length;
    return html`<div class="gait-chart">
        ${curves && html`<mocap-time-chart .unit=${'m/s'} .curves=${curves}></mocap-time-chart>`}
        <div class="gait-bar">
          <span>${t`▼ strike △ toe-off`}</span>
          ${subjectChoice(found)} ${this.renderOffer(clip, found)}
        </div>
      </div>
      <div class="gait-facts">
        ${caveat ? html`<p>${caveat}</p>` : nothing} ${basis && html`<p>${basis}</p>`}
        ${hasMeasures(found) ? measuresTable(found) : nothing}
        ${byPlates > 0 ? html`<p>${t`Force plates timed ${byPlates} of ${counted(events.length, 'event')}.`}</p>` : nothing}
        ${feet}
      </div>`;
  }

  /** The last curves stay while new ones are on their way. */
  private curvesOf(found: FoundGait, isCurrent: boolean): ChartCurve[] | undefined {
    const request = { subject: found.subject, ...spanToFetch(visibleSpan(), CHART_PIXELS) };
    const span = isCurrent ? answers.get('footSpeeds', request) : undefined;
    if (span && (span !== this.drawn?.span || found !== this.drawn.found))
      this.drawn = { found, span, curves: speedCurves(found, span) };
    return this.drawn?.curves;
  }

  private renderOffer(clip: WireClip, found: FoundGait): TemplateResult | typeof nothing {
    if (!isEditable(clip) || gaitEventsOf(found).length === 0) return nothing;
    const count = newEvents(clip, found).length;
    return count === 0
      ? html`<span>${t`The file has all these events.`}</span>`
      : textButton(ADD_EVENTS, 'primary', t`Add ${counted(count, 'event')} to the file`);
  }

  private renderFeet(clip: WireClip, found: FoundGait | undefined): TemplateResult {
    const rows = LIMB_SIDES.map((side, index) => {
      const foot = found?.feet[index];
      const names =
        foot && [...new Set([foot.heel, foot.toe])].map((item) => itemNameOf(clip, item)).join(', ');
      return html`<div class="gait-foot">
        <i class="swatch ${side}"></i
        ><span class="cut" title=${names ?? nothing}>${names ?? FOOT_NAMES[side]}</span>
        ${textButton(SET_FOOT[side], 'link', t`Set from selection`)}
      </div>`;
    });
    return html`${rows}
      <p>
        ${found && FEET_FROM[found.feetFrom]}
        ${isEnabled(RESET_FEET) ? textButton(RESET_FEET, 'link', t`Find automatically`) : nothing}
      </p>`;
  }
}
