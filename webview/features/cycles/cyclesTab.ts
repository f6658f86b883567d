import './cycles.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import {
  BODY_MASS_RANGE,
  eventSourceOf,
  eventSourceText,
  type Section,
  sectionName,
  type Stride,
} from '../../../src/core/analysis/cycles/cycles';
import { fixed, PARAMETERS, spreadText } from '../../../src/core/analysis/cycles/strideParameters';
import { isMarked, markOf } from '../../../src/core/analysis/gait/gait';
import { listedInFull } from '../../../src/core/formats/text/phrases';
import type { StrideMark } from '../../../src/core/model/clipBase';
import { LIMB_SIDES } from '../../../src/core/model/humanoid/roles';
import type { CyclesAnswer } from '../../../src/core/queries/cycleQueries';
import { type ChartLine, cycleChart } from '../../../src/core/report/cycleChart';
import type { WireClip } from '../../../src/protocol';
import { commandButton, type ViewerCommand } from '../../shell/command';
import { answers, post, sendOverrides } from '../../state/host';
import { playback } from '../../state/playback';
import { mainClip } from '../../state/viewerState';
import { leaveSpaceToPlay } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import { dropdown } from '../../ui/fields';
import { subjectChoice } from '../gait/gaitTab';
import { GAIT_FAILED, hasFeet, mayHaveGait } from '../gait/state';
import { cyclesRequest, cyclesState } from './state';

type Panel = CyclesAnswer['panels'][number];

async function exportCycles(): Promise<void> {
  const text = await answers.ask('cyclesCsv', { ...cyclesRequest(), file: mainClip()?.title ?? '' });
  if (text) post({ type: 'save', extension: 'csv', bytes: new TextEncoder().encode(text) });
}

export const EXPORT_CYCLES: ViewerCommand = {
  id: 'exportCycles',
  label: t`Export the gait cycles as CSV…`,
  icon: 'export',
  enabled: () => mayHaveGait(mainClip()),
  run: () => void exportCycles(),
};

export const WRITE_REPORT: ViewerCommand = {
  id: 'report',
  label: t`Write a gait report…`,
  icon: 'output',
  place: 'more.save',
  offered: hasFeet,
  enabled: () => mayHaveGait(mainClip()),
  run: () => post({ type: 'action', action: 'report' }),
};

function linesOf(
  panel: Panel,
  strides: ReadonlyMap<string, Stride>,
  picked: string | undefined,
): ChartLine[] {
  if (panel.curves.length === 0)
    return LIMB_SIDES.flatMap((side) => {
      const cycle = panel[side];
      return cycle ? { ...cycle, kind: side } : [];
    });
  return panel.curves.flatMap(({ side, cycles }) =>
    cycles.map(({ stride, values }) => {
      const share = strides.get(stride)?.parameters.stanceShare;
      return {
        mean: values,
        stride,
        kind: stride === picked ? `${side} picked` : side,
        footOff: share && 100 * share,
      };
    }),
  );
}

function charts({ panels, strides, section }: CyclesAnswer, picked: string | undefined): unknown {
  if (panels.length === 0) {
    const hint = t`Select a joint or marker, or pin a series in Plots, to see it over the gait cycle.`;
    return html`<p>${strides.length > 0 && section === 'channels' ? hint : t`Every stride is left out.`}</p>`;
  }
  const byName = new Map(strides.map((stride) => [stride.name, stride]));
  return panels.map((panel) => {
    const { variable, bases, warnings, left, right } = panel;
    const title = variable.label ?? variable.title;
    const lines = linesOf(panel, byName, picked);
    const isEstimated = bases.includes('estimated') && section !== 'channels';
    const doubts = listedInFull([...(isEstimated ? [t`estimated`] : []), ...warnings]);
    const reason = bases.includes('unreliable')
      ? t`Not drawn: unreliable without the subject's measurements`
      : t`No data`;
    return html`<figure title=${`${title}\n${t`n = ${left?.count ?? 0} left, ${right?.count ?? 0} right`}`}>
      <figcaption>${title} <small>${variable.unit}</small> ${doubts && html`<em>${doubts}</em>`}</figcaption>
      ${lines.length > 0 ? unsafeHTML(cycleChart(variable, lines, title).text) : html`<p>${reason}</p>`}
    </figure>`;
  });
}

function parameterTable({ summary }: CyclesAnswer): TemplateResult {
  return html`<table aria-label=${t`Stride parameters`}>
    <tr>
      <td></td>
      <th scope="col">${t`Left`}</th>
      <th scope="col">${t`Right`}</th>
      <th scope="col" title=${t`Symmetry`}>${t`SI %`}</th>
    </tr>
    ${PARAMETERS.map(
      (each) =>
        html`<tr>
          <th scope="row">${each.label()} <small>${each.unit}</small></th>
          ${LIMB_SIDES.map((side) => {
            const spread = summary[side][each.name];
            return html`<td title=${spreadText(spread, each)}>
              ${spreadText({ mean: spread?.mean }, each)}
            </td>`;
          })}
          <td>${each.hasSymmetry ? fixed(summary.symmetry[each.name], 1) : ''}</td>
        </tr>`,
    )}
  </table>`;
}

function weightControls({ bodyMass, givenMass }: CyclesAnswer): TemplateResult {
  const { scaleToWeight } = cyclesState;
  const onMass = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (input.reportValidity()) sendOverrides({ bodyMass: input.valueAsNumber || 0 });
  };
  return html`<label>
      <input
        type="checkbox"
        .checked=${live(scaleToWeight)}
        @change=${() => cyclesState.set({ scaleToWeight: !scaleToWeight })}
      />${t`% of body weight`}
    </label>
    <label ?hidden=${!scaleToWeight}>
      <input
        type="number"
        step="any"
        min=${BODY_MASS_RANGE[0]}
        max=${BODY_MASS_RANGE[1]}
        aria-label=${t`Body mass`}
        placeholder=${bodyMass === undefined ? t`Body mass` : fixed(bodyMass, 1)}
        .value=${String(givenMass ?? '')}
        @change=${onMass}
      />kg
    </label>`;
}

/**
 * A chart for each variable of one section over 0 to 100% of the gait cycle, with the strides beside them.
 * @element
 */
@customElement('mocap-cycles')
export class CyclesTab extends PageElement {
  /** The stride that the user went to. */
  @property({ state: true }) private picked?: string;
  /** The last answer stays while the next is on its way, with the marks that have been sent since. */
  private shown?: { readonly source: string; readonly answer: CyclesAnswer; marks: readonly StrideMark[] };

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip();
    if (!clip) return nothing;
    const { cycleSection: section, eachStride } = cyclesState;
    const latest = answers.get('cycles', { ...cyclesRequest(), section, eachStride });
    if (this.shown?.source !== clip.source) this.shown = undefined;
    if (latest && latest !== this.shown?.answer)
      this.shown = { source: clip.source, answer: latest, marks: latest.marks };
    const answer = this.shown?.answer;
    if (!answer || answer.strides.length + answer.leftOut.length === 0) {
      const text = answer?.caveat ?? (answers.isIdle ? GAIT_FAILED : t`Finding the gait…`);
      return html`<p class="gait-message" role="status">${text} ${answer && subjectChoice(answer)}</p>`;
    }
    const source = eventSourceOf(answer.strides);
    const onClick = ({ target }: Event): void => {
      const name = (target as Element).closest<SVGElement>('[data-stride]')?.dataset.stride;
      const stride = answer.strides.find((each) => each.name === name);
      if (stride) this.goTo(stride);
    };
    return html`<div class="cycle-charts">
        ${this.renderBar(answer)}
        <div class="cycle-grid" @click=${onClick}>
          ${guard([answer, this.picked], () => charts(answer, this.picked))}
        </div>
      </div>
      <div class="gait-facts">
        ${answer.caveat && html`<p>${answer.caveat}</p>`} ${this.renderStrides(clip, answer)}
        ${parameterTable(answer)} ${source && html`<p>${t`Timed by ${eventSourceText(source)}.`}</p>`}
        ${answer.notes.map((note) => html`<p>${note}</p>`)}
      </div>`;
  }

  private renderBar(answer: CyclesAnswer): TemplateResult {
    const name = (section: Section): string =>
      section === 'channels' ? t`Selected and pinned` : sectionName(section);
    const sections = answer.sections.map((section) => [section, name(section)] as const);
    const modes = [
      [true, t`Each stride`],
      [false, t`Mean ± SD`],
    ] as const;
    const hasForces = answer.panels.some(({ variable }) => ['N', '% BW'].includes(variable.unit));
    return html`<div class="cycle-bar">
      ${dropdown(t`Curves`, sections, answer.section, (cycleSection) => cyclesState.set({ cycleSection }))}
      ${dropdown<boolean>(t`Strides`, modes, cyclesState.eachStride, (eachStride) => cyclesState.set({ eachStride }))}
      ${subjectChoice(answer)} ${hasForces ? weightControls(answer) : nothing}
      <span class="key"><i class="left"></i>${t`Left`} <i class="right"></i>${t`Right`}</span>
      <span>${commandButton(EXPORT_CYCLES, 'greyed')}${commandButton(WRITE_REPORT, 'greyed')}</span>
    </div>`;
  }

  private renderStrides(clip: WireClip, answer: CyclesAnswer): TemplateResult {
    const strides = [...answer.strides, ...answer.leftOut].sort((a, b) => a.start - b.start);
    const chip = (stride: Stride): TemplateResult => {
      const { name, side } = stride;
      const isOwn = (mark: StrideMark): boolean =>
        (mark.subject ?? answer.subject) === answer.subject && isMarked(stride, mark, clip.firstFrame);
      const isIn = !this.shown?.marks.some(isOwn);
      const toggle = (): void => {
        if (!this.shown) return;
        const subject = answer.subjects.length > 1 ? answer.subject : undefined;
        const others = this.shown.marks.filter((mark) => !isOwn(mark));
        this.shown.marks = isIn ? [...others, { ...markOf(stride, clip.firstFrame), subject }] : others;
        sendOverrides({ leftOut: this.shown.marks });
        this.requestUpdate();
      };
      const label = t`Include stride ${name}`;
      return html`<span class=${side}>
        <input type="checkbox" aria-label=${label} title=${label} .checked=${live(isIn)} @change=${toggle} />
        <button
          title=${t`Go to stride ${name}`}
          aria-pressed=${name === this.picked}
          @mousedown=${leaveSpaceToPlay}
          @click=${() => this.goTo(stride)}
        >
          ${name}
        </button>
      </span>`;
    };
    return html`<div class="cycle-strides" role="group" aria-label=${t`Strides`}>${strides.map(chip)}</div>`;
  }

  private goTo({ name, start }: Stride): void {
    this.picked = name;
    playback.seek(Math.round(start));
  }
}
