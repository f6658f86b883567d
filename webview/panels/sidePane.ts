import './sidePane.css';
import { nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { mainClip } from '../state/viewerState';
import { ViewerElement } from '../viewerElement';
import { offeredTabs, paneTabs } from './paneTabs';
import { SIDE_TABS } from './tabList';

@customElement('mocap-side-pane')
export class SidePane extends ViewerElement {
  protected readonly watches = ['sideTab', 'quality'] as const;

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip(this.state);
    if (!clip) return nothing;
    const tabs = offeredTabs(SIDE_TABS, clip);
    const fallback = clip.stage.noFigure ? tabs.find(({ id }) => id === 'info') : undefined;
    const current = tabs.find(({ id }) => id === this.state.sideTab) ?? fallback ?? tabs[0];
    const select = (sideTab: string): void => this.viewer.store.set({ sideTab });
    return paneTabs(this.viewer, clip, { label: 'Side pane', tabs, current, select });
  }
}
