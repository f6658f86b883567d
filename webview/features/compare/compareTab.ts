import '../plots/timeChart';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { frameNumberOf } from '../../../src/core/model/clip';
import type { CompareRequest, WireClip, WireCompared, WireErrors } from '../../../src/protocol';
import { itemCountOf, itemNameOf } from '../../figure/clipFacts';
import { post } from '../../state/host';
import { playback } from '../../state/playback';
import { mainClip, state } from '../../state/viewerState';
import { icon, terms, toggled, toolButton } from '../../ui/controls';
import { defineElement } from '../../ui/element';
import { offsetField } from '../../ui/fields';
import type { ChartCurve } from '../plots/chartCurve';
import { clipSwatch } from './compareLegend';
import { formatError, unitLabel, withoutNoise } from './errorScale';
import { chosenClip, chosenErrors, compareState } from './state';

/** Longer lists are cut; `mocap compare` prints them whole. */
const MAX_ROWS = 200;

const more = (count: number): TemplateResult | typeof nothing =>
  count > MAX_ROWS ? html`<p class="empty">${t`and ${count - MAX_ROWS} more`}</p>` : nothing;

/** The numbers for one compared clip. */
function errorDetails(reference: WireClip, title: string, errors: WireErrors): TemplateResult {
  const { measures, worst, notes, onlyInReference, onlyInOwn, pairs, parameters } = errors;
  const unmatchedCount = onlyInReference.length + onlyInOwn.length;
  return html`<h3>${t`Errors`} <span class="unit">(${unitLabel(reference)})</span></h3>
    ${errors.basis ? html`<p class="basis">${errors.basis}</p>` : nothing}
    <dl class="summary">
      ${terms(measures.map(({ label, mean }) => [label, formatError(mean)]))}
      ${
        worst
          ? html`<dt>${t`Worst`}</dt>
              <dd>
                ${t`${formatError(worst.error)} at`}
                <button
                  class="link"
                  title=${t`Go to the worst frame (Shift+W)`}
                  @click=${() => playback.seek(worst.frameIndex)}
                >
                  ${t`frame ${frameNumberOf(reference, worst.frameIndex)}`}
                </button>
              </dd>`
          : nothing
      }
    </dl>
    ${notes.map((note) => html`<p class="empty">${note}</p>`)}
    ${section(t`Not matched`, unmatchedCount, [unmatched(reference.title, onlyInReference), unmatched(title, onlyInOwn)], true)}
    ${section(t`Matched`, pairs.length, pairRows(reference, pairs))}
    ${parameters?.length === 0 ? html`<p class="empty">${t`No parameter differs.`}</p>` : nothing}
    ${parameters ? section(t`Parameters that differ`, parameters.length, parameterRows(parameters)) : nothing}`;
}

function section(
  label: string,
  count: number,
  content: unknown,
  isOpen = false,
): TemplateResult | typeof nothing {
  if (count === 0) return nothing;
  return html`<details ?open=${isOpen}>
    <summary>${t`${label}: ${count}`}</summary>
    ${content}
  </details>`;
}

function unmatched(title: string, names: readonly string[]): TemplateResult | typeof nothing {
  if (names.length === 0) return nothing;
  return html`<p class="names">
      <span class="note">${t`Just in ${title}:`}</span> ${names.slice(0, MAX_ROWS).join(', ')}
    </p>
    ${more(names.length)}`;
}

/** The worst first. */
function pairRows(reference: WireClip, pairs: WireErrors['pairs']): TemplateResult {
  const rows = pairs
    .filter((pair) => pair.reference < itemCountOf(reference))
    .sort((a, b) => (b.mean ?? -1) - (a.mean ?? -1))
    .slice(0, MAX_ROWS)
    .map(
      ({ reference: index, mean }) =>
        html`<button class="row" @click=${() => playback.pick(index)}>
          <span class="name">${itemNameOf(reference, index)}</span
          ><span class="note">${formatError(mean)}</span>
        </button>`,
    );
  return html`${rows}${more(pairs.length)}`;
}

function parameterRows(parameters: NonNullable<WireErrors['parameters']>): TemplateResult {
  const rows = parameters.slice(0, MAX_ROWS).map(
    ({ name, reference = t`(absent)`, own = t`(absent)` }) =>
      html`<dt>${name}</dt>
        <dd><span class="note">${t`reference`}</span> ${reference}</dd>
        <dd><span class="note">${t`this clip`}</span> ${own}</dd>`,
  );
  return html`<dl class="differences">${rows}</dl>
    ${more(parameters.length)}`;
}

const request = (request: CompareRequest): void => post({ type: 'compare', request });

/** The chosen clip's errors over the reference's time. */
defineElement('mocap-error-chart', () => {
  const reference = mainClip();
  const chosen = chosenClip();
  const errors = chosenErrors();
  if (!reference || !chosen) return nothing;
  if (!errors?.worst)
    return html`<p class="empty">${errors?.notes.join(' ') ?? chosen.failure ?? t`Measuring…`}</p>`;
  const { measures, framesPerValue } = errors;
  const curves = measures.map(({ label, curve }): ChartCurve => ({
    title: chosen.title,
    name: label,
    values: withoutNoise(curve),
    start: 0,
    framesPerValue,
  }));
  return html`<mocap-time-chart .unit=${unitLabel(reference)} .curves=${curves}></mocap-time-chart>`;
});

/** The compared clips, each with its controls, and the numbers of the chosen one. */
defineElement('mocap-compare', () => {
  const reference = mainClip();
  const chosen = chosenClip();
  if (!reference || !chosen) return nothing;
  const errors = chosenErrors();
  const { sideBySide, showErrors } = compareState;
  const showsChart = state.bottomTab === 'errors';
  return html`<div class="tools">
      ${toolButton('add', t`Add clips (C)`, () => request({ kind: 'add' }))}
      ${toolButton('split-horizontal', t`Side by side (Shift+D)`, () => compareState.set({ sideBySide: !sideBySide }), sideBySide)}
      ${toolButton('flame', t`Errors on the figures (Shift+Q)`, () => compareState.set({ showErrors: !showErrors }), showErrors)}
      ${toolButton('graph-line', t`Errors over time (Shift+E)`, () => state.set({ bottomTab: showsChart ? undefined : 'errors' }), showsChart)}
      ${toolButton('close-all', t`End the comparison`, () => request({ kind: 'clear' }))}
    </div>
    <ul class="clips">
      <li>
        <div>
          <span class="title" title=${reference.title}
            >${clipSwatch(0)}<span class="cut">${reference.title}</span></span
          >
          <span class="note">${t`reference`}</span>${eye(reference.source, reference.title)}
        </div>
      </li>
      ${repeat(
        compareState.compared,
        ({ id }) => id,
        (entry) => clipRow(entry, entry === chosen, reference),
      )}
    </ul>
    ${errors ? errorDetails(reference, chosen.title, errors) : nothing}`;
});

function clipRow(entry: WireCompared, isChosen: boolean, reference: WireClip): TemplateResult {
  const { id, title, colorIndex, revision, failure } = entry;
  const errors = compareState.comparedErrors.get(id);
  const mean = errors?.measures.at(0)?.mean;
  const status =
    revision === undefined
      ? t`reading…`
      : !errors
        ? t`measuring…`
        : mean === undefined
          ? t`not measured`
          : t`mean ${formatError(mean)}`;
  const offset = offsetField(
    entry,
    reference.placement.frameRate.value,
    t`When it starts, in the reference's time. Up and Down move it by a frame.`,
    (seconds) => request({ kind: 'offset', id, seconds }),
  );
  return html`<li class=${isChosen ? 'chosen' : ''}>
    <div>
      <button
        class="title"
        title=${title}
        aria-pressed=${isChosen}
        @click=${() => compareState.set({ chosenClip: id })}
      >
        ${clipSwatch(colorIndex)}<span class="cut">${title}</span>
      </button>
      ${toolButton('close', t`Remove ${title}`, () => request({ kind: 'remove', id }))}${eye(id, title)}
    </div>
    ${failure ? html`<p role="alert"><span class="warning">${icon('warning')}</span>${failure}</p>` : nothing}
    <div class="note timing" ?hidden=${failure !== undefined && revision === undefined}>
      <span>${status}</span>
      ${offset}
    </div>
    ${errors?.basis && !isChosen ? html`<p class="note">${errors.basis}</p>` : nothing}
  </li>`;
}

function eye(id: string, title: string): TemplateResult {
  const { hiddenClips } = compareState;
  const isHidden = hiddenClips.includes(id);
  return toolButton(isHidden ? 'eye-closed' : 'eye', isHidden ? t`Show ${title}` : t`Hide ${title}`, () =>
    compareState.set({ hiddenClips: toggled(hiddenClips, id) }),
  );
}
