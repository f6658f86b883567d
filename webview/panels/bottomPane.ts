import './bottomPane.css';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { mainClip } from '../state/viewerState';
import { ViewerElement } from '../viewerElement';
import { icon } from './icon';
import { offeredTabs, paneTabs } from './paneTabs';
import { BOTTOM_TABS } from './tabList';

/** Charts over time, between the scene and the timeline. */
@customElement('mocap-bottom-pane')
export class BottomPane extends ViewerElement {
  protected readonly watches = ['bottomTab'] as const;

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip(this.state);
    const tabs = offeredTabs(BOTTOM_TABS, clip);
    const current = tabs.find(({ id }) => id === this.state.bottomTab);
    this.hidden = !current;
    if (!clip || !current) return nothing;
    const select = (bottomTab?: string): void => this.viewer.store.set({ bottomTab });
    return html`${paneTabs(this.viewer, clip, { label: 'Bottom pane', tabs, current, select })}
      <button class="tool close" aria-label="Close" title="Close (${current.key})" @click=${() => select()}>
        ${icon('close')}
      </button>`;
  }
}
