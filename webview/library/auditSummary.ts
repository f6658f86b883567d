import { html, nothing, type TemplateResult } from 'lit';
import { durationText, type Standout } from '../../src/core/audit/summarizeAudit';
import { icon } from '../panels/icon';
import { formatCount } from './columns';
import type { Library } from './library';
import { standoutKey } from './tableView';

const ICONS: Readonly<Record<Standout['kind'], string>> = {
  unreadable: 'error',
  'no-skeleton': 'debug-disconnect',
  rate: 'watch',
  skeleton: 'type-hierarchy',
  scale: 'symbol-ruler',
  duplicates: 'files',
};

function total(count: number, noun: string): TemplateResult {
  return html`<span><b>${formatCount(count)}</b> ${noun}${count === 1 ? '' : 's'}</span>`;
}

/** The folder's totals, and what stands out as buttons that filter the table. */
export function auditSummary(library: Library): TemplateResult | typeof nothing {
  const { audit, standout: chosen } = library;
  if (audit.fileCount === 0) return nothing;
  const [amount, unit] = durationText(audit.totalSeconds).split(' ');
  const assumed = audit.assumedSeconds > 0 ? ` (${durationText(audit.assumedSeconds)} at assumed rates)` : '';
  const button = (standout: Standout): TemplateResult =>
    html`<button
      aria-pressed=${standout === chosen}
      title=${standout === chosen ? 'Show all files' : 'Show only these files'}
      @click=${() => library.arrange({ standout: standout === chosen ? undefined : standoutKey(standout) })}
    >
      ${icon(ICONS[standout.kind])}${standout.message}
    </button>`;
  return html`<section class="audit" aria-label="Summary">
    <p class="totals">
      ${total(audit.clipCount, 'clip')}<span><b>${amount}</b> ${unit}${assumed}</span>
      ${total(audit.groups.length, 'skeleton')}${total(audit.errorCount, 'error')}${total(audit.warningCount, 'warning')}
    </p>
    <div class="standouts" role="group" aria-label="What stands out" ?hidden=${audit.standouts.length === 0}>
      ${audit.standouts.map(button)}
    </div>
  </section>`;
}
