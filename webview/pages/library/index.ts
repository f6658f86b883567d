import './library.css';
import './clipTable';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { assumedDurationText, durationText, type Outlier } from '../../../src/core/audit/summarizeAudit';
import { counted } from '../../../src/core/formats/text/phrases';
import type { FromLibrary, StoredLibraryState, ToLibrary } from '../../../src/protocol/library';
import { actOnKey, icon, messageCard, primaryButton, SPINNER } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import { logFailures } from '../../ui/failures';
import { onMotionPreferenceChange, prefersReducedMotion } from '../../ui/theme';
import type { ClipTable } from './clipTable';
import { formatCount } from './columns';
import { Library, outlierKey, restoreView } from './library';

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
function auditSummary(library: Library): TemplateResult | typeof nothing {
  const { audit, outlier: chosen } = library;
  if (audit.fileCount === 0) return nothing;
  const [amount, unit] = durationText(audit.totalSeconds).split(' ');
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
      ${total(clipCount, counted(clipCount, 'clip'))}<span
        ><b>${amount}</b> ${unit}${assumedDurationText(audit)}</span
      >
      ${total(skeletonCount, skeletons)}${total(errorCount, counted(errorCount, 'error'))}${total(warningCount, counted(warningCount, 'warning'))}
    </p>
    <div class="outliers" role="group" aria-label=${t`What stands out`}>
      ${audit.standouts.length === 0 && library.status.state === 'done' ? t`Nothing stands out.` : audit.standouts.map(button)}
    </div>
  </section>`;
}

/** The library page: toolbar, summary, table and status line. */
@customElement('mocap-library')
export class MocapLibrary extends PageElement {
  /** Set before the element is attached. */
  library!: Library;

  private get table(): ClipTable | null {
    return this.querySelector<ClipTable>('mocap-clip-table');
  }

  protected override render(): TemplateResult {
    const { library } = this;
    const { view, shown, status, post } = library;
    const [onArrows, onSpace] = prefersReducedMotion() ? [t`select`, t`play`] : [t`play`, t`pause`];
    const isReading = status.state === 'reading';
    const cancel = tool('debug-stop', t`Cancel`, t`Stop reading and keep the rows so far`, () =>
      post({ type: 'cancel' }),
    );
    const rescan = tool('refresh', t`Read Again`, t`Read the whole folder again`, () =>
      post({ type: 'rescan' }),
    );
    // Half-way, the table would lack files or measures without saying so.
    const exportCsv = tool(
      'export',
      t`Export CSV`,
      isReading ? t`Wait for the reading to end, or cancel it` : t`Save the rows that pass the filter`,
      () => post({ type: 'export', paths: shown.map(({ path }) => path) }),
      isReading || shown.length === 0,
    );
    const table = html`<mocap-clip-table
      role="grid"
      tabindex="0"
      aria-label=${t`Clips`}
      .library=${library}
    ></mocap-clip-table>`;
    return html`<header>
        <h1 class="cut">${library.name}</h1>
        <input
          type="text"
          aria-label=${t`Filter`}
          placeholder=${t`Filter by name, format or group:A`}
          spellcheck="false"
          .value=${view.filter}
          @input=${({ target }: Event) => library.arrange({ filter: (target as HTMLInputElement).value })}
          @keydown=${this.onFilterKey}
        />
        ${tool('checklist', t`Check Folder`, t`List every problem in the Problems panel`, () => post({ type: 'checkFolder' }))}
        ${exportCsv} ${isReading ? cancel : rescan}
        ${isReading ? html`<div class="reading" role="progressbar" aria-label=${t`Reading the folder`}></div>` : nothing}
      </header>
      ${auditSummary(library)}
      <main>${shown.length > 0 ? table : this.renderEmpty()}</main>
      <footer>
        <span role="status" aria-busy=${isReading}>${this.statusText()}</span>
        <span class="hints" ?hidden=${shown.length === 0}
          ><kbd>↑</kbd><kbd>↓</kbd> ${onArrows} <kbd>Space</kbd> ${onSpace} <kbd>Enter</kbd> ${t`open`}
          <i>?</i> ${t`assumed`}</span
        >
      </footer>`;
  }

  protected override updated(): void {
    const { table } = this;
    table?.requestUpdate();
    this.dataset.state = this.library.status.state;
    // So that the arrow keys work at once, and after a button that had the focus has gone.
    if (document.hasFocus() && document.activeElement === document.body) table?.focus();
  }

  private statusText(): string {
    const { shown, audit, status } = this.library;
    const count = formatCount(audit.fileCount);
    const all = audit.fileCount === 1 ? t`${count} file` : t`${count} files`;
    const files = shown.length < audit.fileCount ? t`${formatCount(shown.length)} of ${all}` : all;
    if (status.state === 'failed')
      return audit.fileCount > 0 ? t`${files}. Reading failed: ${status.message}` : t`Reading failed`;
    if (status.state === 'reading' && status.isListed)
      return t`${files}. Measuring… ${formatCount(this.library.unmeasuredCount)} left`;
    if (status.state === 'cancelled' && status.isListed)
      return t`${files}. Cancelled with ${formatCount(this.library.unmeasuredCount)} not measured`;
    if (status.state === 'done' && status.passedOverCount)
      return t`${files}; ${formatCount(status.passedOverCount)} passed over, with no motion that can be read`;
    return {
      reading: t`Reading… ${files} so far`,
      cancelled: t`Cancelled: ${files} so far, not measured`,
      done: files,
    }[status.state];
  }

  private renderEmpty(): TemplateResult {
    const { library } = this;
    const { status, audit, post } = library;
    const showAll = primaryButton(t`Show All Files`, () =>
      library.arrange({ filter: '', standout: undefined }),
    );
    const again = primaryButton(t`Read Again`, () => post({ type: 'rescan' }));
    if (audit.fileCount > 0) return messageCard('filter', t`No file matches the filter`, '', showAll);
    switch (status.state) {
      case 'reading':
        return messageCard(SPINNER, t`Looking for motion files…`, '');
      case 'cancelled':
        return messageCard('debug-stop', t`Cancelled before any file was read`, '', again);
      case 'failed':
        return messageCard('warning', t`The folder could not be read`, status.message, again);
      case 'done':
        return messageCard(
          'folder-opened',
          t`No motion files in this folder`,
          t`Subfolders are searched too. Files that you add appear here.`,
        );
    }
  }

  private onFilterKey(event: KeyboardEvent): void {
    const enterTable = (): void => {
      this.table?.focus();
      this.table?.select(0);
    };
    actOnKey(event, {
      Escape: () => this.library.arrange({ filter: '' }),
      ArrowDown: enterTable,
      Enter: enterTable,
    });
  }
}

function tool(
  codicon: string,
  label: string,
  tip: string,
  run: () => void,
  isDisabled = false,
): TemplateResult {
  return html`<button
    class="tool wide"
    aria-label=${label}
    title=${t`${label}: ${tip}`}
    ?disabled=${isDisabled}
    @click=${run}
  >
    ${icon(codicon)}<span class="caption">${label}</span>
  </button>`;
}

export function startLibrary(): void {
  const api = acquireVsCodeApi<StoredLibraryState>();
  const post = (message: FromLibrary): void => api.postMessage(message);
  const stored = api.getState();
  let folder = stored?.folder;
  let saved: StoredLibraryState | undefined;
  const root = new MocapLibrary();
  const library = new Library(restoreView(stored?.version === 1 ? stored.view : undefined), post, () => {
    root.requestUpdate();
    if (saved?.view !== library.view) api.setState((saved = { version: 1, folder, view: library.view }));
  });

  window.addEventListener('message', ({ data }: MessageEvent<ToLibrary>) => {
    if (data.type === 'start') ({ folder } = data);
    library.receive(data);
  });
  window.addEventListener('focus', () => root.requestUpdate());
  onMotionPreferenceChange(() => root.requestUpdate());
  logFailures(post);

  root.library = library;
  document.body.append(root);
  post({ type: 'ready' });
}
