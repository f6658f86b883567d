import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { frameNumberOf } from '../../src/core/model/clip';
import type { Cure } from '../../src/core/operations/cleanup/cures';
import type { WireClip, WireProblem } from '../../src/protocol';
import { post, runOperation } from '../state/host';
import { playback } from '../state/playback';
import { state } from '../state/viewerState';
import { icon, terms } from '../ui/controls';
import type { PaneTab } from './panes';
import { qualityOf } from './timelineMarks';

const SEVERITY_NAMES = { error: t`error`, warning: t`warning`, information: t`information`, hint: t`hint` };
const SEVERITY_ICONS = {
  error: 'error',
  warning: 'warning',
  information: 'info',
  hint: 'lightbulb',
} as const;

export const INFO_TAB: PaneTab = { id: 'info', label: () => t`Info`, key: '3', render: infoTab };

function infoTab(clip: WireClip): TemplateResult {
  const { summary, problems, problemCount = 0 } = clip;
  const showAll = (): void => post({ type: 'action', action: 'showProblems' });
  return html`
    <dl class="summary">${terms(summary.map(({ label, value }) => [label, value]))}</dl>
    <h3>
      ${problemCount > problems.length ? t`Problems: ${problems.length} of ${problemCount}` : t`Problems`}
    </h3>
    ${
      problems.length === 0
        ? html`<p class="empty">${t`None found.`}</p>`
        : html`<ul class="problems">
              ${problems.map((problem) => problemRow(clip, problem))}
            </ul>
            <p class="empty">
              <button class="link" @click=${showAll}>${t`Open the Problems panel`}</button>
            </p>`
    }
    ${qualityList(clip)}
  `;
}

/** The timeline's quality marks again, where the keyboard and a screen reader reach them. */
function qualityList(clip: WireClip): TemplateResult | typeof nothing {
  const { quality } = state;
  const findings = qualityOf(clip, quality);
  if (!quality || findings.length === 0) return nothing;
  return html`<h3>
      ${quality.count > findings.length ? t`Motion quality: ${findings.length} of ${quality.count}` : t`Motion quality`}
    </h3>
    <ul class="problems">
      ${findings.map((finding) => problemRow(clip, { ...finding, frameIndex: finding.start }, quality.revision === clip.revision ? finding.cures : []))}
    </ul>`;
}

function cureButton({ title, request }: Cure): TemplateResult {
  const run = (): void => runOperation(request.kind, { ...request, preview: true });
  return html`<div><button class="link" @click=${run}>${title}</button></div>`;
}

function problemRow(
  clip: WireClip,
  problem: Omit<WireProblem, 'place'> & { readonly place?: string },
  cures: readonly Cure[] = [],
): TemplateResult {
  const { severity, message, code, place, frameIndex } = problem;
  const jump =
    frameIndex === undefined || frameIndex >= clip.frameCount
      ? nothing
      : html` ·
          <button class="link" @click=${() => playback.seek(frameIndex)}>
            ${t`frame ${frameNumberOf(clip, frameIndex)}`}
          </button>`;
  return html`<li>
    <span class=${severity} role="img" aria-label=${SEVERITY_NAMES[severity]}
      >${icon(SEVERITY_ICONS[severity])}</span
    >
    <div>
      ${message}
      <div class="note">${code}${place ? ` · ${place}` : ''}${jump}</div>
      ${cures.map(cureButton)}
    </div>
  </li>`;
}
