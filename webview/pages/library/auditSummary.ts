import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { durationText, type Outlier } from '../../../src/core/audit/summarizeAudit';
import { counted } from '../../../src/core/formats/text/phrases';
import { icon } from '../../ui/controls';
import { formatCount } from './columns';
import type { Library } from './library';
import { outlierKey } from './tableView';

const ICONS: Readonly<Record<Outlier['kind'], string>> = {
  unreadable: 'error',
  'no-skeleton': 'debug-disconnect',
  rate: 'watch',
  skeleton: 'type-hierarchy',
  scale: 'symbol-ruler',
  duplicates: 'files',
  quality: 'pulse',
  'not-scanned': 'circle-slash',
};

/** Sets off the number in a phrase such as `3 clips`. */
function total(count: number, phrase: string): TemplateResult {
  const [before, after] = phrase.split(String(count));
  return html`<span>${before}<b>${formatCount(count)}</b>${after}</span>`;
}

/** The folder's totals, and what stands out as buttons that filter the table. */
export function auditSummary(library: Library): TemplateResult | typeof nothing {
  const { audit, outlier: chosen } = library;
  if (audit.fileCount === 0) return nothing;
  const [amount, unit] = durationText(audit.totalSeconds).split(' ');
  const assumed =
    audit.assumedSeconds > 0 ? ` ${t`(${durationText(audit.assumedSeconds)} at assumed rates)`}` : '';
  const { clipCount, errorCount, warningCount } = audit;
  const skeletonCount = audit.groups.length;
  const skeletons = skeletonCount === 1 ? t`1 skeleton` : t`${skeletonCount} skeletons`;
  const button = (outlier: Outlier): TemplateResult =>
    html`<button
      aria-pressed=${outlier === chosen}
      title=${outlier === chosen ? t`Show all files` : t`Show only these files`}
      @click=${() => library.arrange({ standout: outlier === chosen ? undefined : outlierKey(outlier) })}
    >
      ${icon(ICONS[outlier.kind])}${outlier.message}
    </button>`;
  return html`<section class="audit" aria-label=${t`Summary`}>
    <p class="totals">
      ${total(clipCount, counted(clipCount, 'clip'))}<span><b>${amount}</b> ${unit}${assumed}</span>
      ${total(skeletonCount, skeletons)}${total(errorCount, counted(errorCount, 'error'))}${total(warningCount, counted(warningCount, 'warning'))}
    </p>
    <div
      class="outliers"
      role="group"
      aria-label=${t`What stands out`}
      ?hidden=${audit.standouts.length === 0}
    >
      ${audit.standouts.map(button)}
    </div>
  </section>`;
}
