import './sidePane.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { mainClip } from '../state/viewerState';
import { ViewerElement } from '../viewerElement';
import { offeredTabs, paneTabs } from './paneTabs';
import { sideSash, sideWidthStyle } from './sideSash';
import { SIDE_TABS } from './tabList';

/** @element */
@customElement('mocap-side-pane')
export class SidePane extends ViewerElement {
  protected readonly watches = ['sideTab', 'quality', 'narrow', 'sideWidthPixels'] as const;

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip(this.state);
    if (!clip) return nothing;
    const tabs = offeredTabs(SIDE_TABS, clip).sort((a, b) => a.key.localeCompare(b.key));
    const fallback = clip.placement.noFigure ? tabs.find(({ id }) => id === 'info') : undefined;
    const current = tabs.find(({ id }) => id === this.state.sideTab) ?? fallback ?? tabs[0];
    const select = (sideTab: string): void => this.viewer.store.set({ sideTab });
    return html`${this.state.narrow ? nothing : sideSash(this.viewer, this)}
    ${paneTabs(this.viewer, clip, { label: t`Side pane`, tabs, current, select })}`;
  }

  protected override updated(): void {
    this.style.width = this.state.narrow ? '' : sideWidthStyle(this.state.sideWidthPixels);
  }
}
