import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { frameNumberOf } from '../../../src/core/model/clip';
import type { WireClip, WireErrors } from '../../../src/protocol';
import { itemCountOf, itemNameOf } from '../../figure/clipFacts';
import { playback } from '../../state/playback';
import { formatError, unitLabel } from './errorScale';

/** Longer lists are cut; `mocap compare` prints them whole. */
const MAX_ROWS = 200;

const more = (count: number): TemplateResult | typeof nothing =>
  count > MAX_ROWS ? html`<p class="empty">${t`and ${count - MAX_ROWS} more`}</p>` : nothing;

/** The numbers for one compared clip. */
export function errorDetails(reference: WireClip, title: string, errors: WireErrors): TemplateResult {
  const { measures, worst, notes, onlyInReference, onlyInOwn, pairs, parameters } = errors;
  const unmatchedCount = onlyInReference.length + onlyInOwn.length;
  return html`<h3>${t`Errors (${unitLabel(reference)})`}</h3>
    ${errors.basis ? html`<p class="basis">${errors.basis}</p>` : nothing}
    <dl class="summary">
      ${measures.map(
        ({ label, mean }) =>
          html`<dt>${label}</dt>
            <dd>${formatError(mean)}</dd>`,
      )}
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
    ${section(t`Not matched`, unmatchedCount, true, () => [unmatched(reference.title, onlyInReference), unmatched(title, onlyInOwn)])}
    ${section(t`Matched`, pairs.length, false, () => pairRows(reference, pairs))}
    ${parameters?.length === 0 ? html`<p class="empty">${t`No parameter differs.`}</p>` : nothing}
    ${parameters ? section(t`Parameters that differ`, parameters.length, false, () => parameterRows(parameters)) : nothing}`;
}

function section(
  label: string,
  count: number,
  isOpen: boolean,
  content: () => unknown,
): TemplateResult | typeof nothing {
  return count > 0
    ? html`<details ?open=${isOpen}>
        <summary>${t`${label}: ${count}`}</summary>
        ${content()}
      </details>`
    : nothing;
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
