import './takeList';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import type { BatchItem } from '../../../src/core/model/clipBase';
import type { WireClip } from '../../../src/protocol';
import type { Feature } from '../../shell/feature';
import { type PaneTab, showSideTab } from '../../shell/panes';
import { sendOverrides } from '../../state/host';
import { mainClip } from '../../state/viewerState';
import { focusScene, icon, withKey } from '../../ui/controls';

const mainItem = (): BatchItem | undefined => mainClip()?.placement.item;
const isBatch = (): boolean => mainItem() !== undefined;
const hasTakes = (): boolean => mainItem()?.all !== undefined;

/** Whether the file holds a clip that many places on from the one shown. */
function hasItemAt(step: number): boolean {
  const item = mainItem();
  return item !== undefined && item.index + step >= 0 && item.index + step < item.count;
}

/** Asks the host for another clip of the same file. */
function stepItem(step: number): void {
  const item = mainItem();
  if (item && hasItemAt(step)) sendOverrides({ item: item.index + step });
}

const TAKES_TAB: PaneTab = {
  id: 'takes',
  label: () => (mainClip()?.hasArrays ? t`Clips` : t`Takes`),
  key: '2',
  focus: 'mocap-takes input',
  offered: hasTakes,
  render: () => html`<mocap-takes class="column"></mocap-takes>`,
};

function takeButton({ index, count, name }: BatchItem, { hasArrays, prompt }: WireClip): TemplateResult {
  // A prompt has its caption, and a person's bare number would run into the count.
  const label = prompt ? '' : hasArrays && /^\d+$/.test(name) ? `[${name}]` : name;
  return html`<button
    class="fact take"
    title=${withKey(hasArrays ? t`Choose a clip` : t`Choose a take`, TAKES_TAB.key)}
    @click=${() => showSideTab(TAKES_TAB)}
  >
    ${icon('list-selection')}${label && html`<span class="name">${label}</span>`}${t`item ${index} (${count} in all)`}
  </button>`;
}

/** For clips that have just numbers. */
function itemNumber({ index, count, name }: BatchItem): TemplateResult {
  const choose = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (input.reportValidity()) sendOverrides({ item: input.valueAsNumber });
  };
  const leave = ({ key }: KeyboardEvent): void => {
    if (key === 'Enter' || key === 'Escape') focusScene();
  };
  return html`<label
    class="item"
    title=${t`Showing ${name}, of ${count} clips in this file (Shift+PageUp, Shift+PageDown)`}
  >
    ${t`item`}
    <input
      type="number"
      required
      min="0"
      max=${count - 1}
      .value=${String(index)}
      @change=${choose}
      @keydown=${leave}
    />
    ${t`of 0–${count - 1}`}
  </label>`;
}

function itemFact(clip: WireClip): TemplateResult | typeof nothing {
  const { item } = clip.placement;
  if (!item) return nothing;
  return item.all ? takeButton(item, clip) : itemNumber(item);
}

function promptCaption({ prompt }: WireClip): TemplateResult | typeof nothing {
  return prompt ? html`<p class="prompt" title=${prompt}>${prompt}</p>` : nothing;
}

/** The choice among a file's items: takes, people and prompts by name, and the clips of a plain batch by number. */
export const TAKES: Feature = {
  // prettier-ignore
  commands: [
    { id: 'previousItem', label: t`Previous clip in the file`, key: 'Shift+PageUp', place: 'more.goTo', offered: isBatch,
      enabled: () => hasItemAt(-1), run: () => stepItem(-1) },
    { id: 'nextItem', label: t`Next clip in the file`, key: 'Shift+PageDown', place: 'more.goTo', offered: isBatch,
      enabled: () => hasItemAt(1), run: () => stepItem(1) },
  ],
  sideTabs: [TAKES_TAB],
  facts: [itemFact],
  captions: [promptCaption],
};
