import './bottomPane.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { mainClip } from '../state/viewerState';
import { ViewerElement } from '../viewerElement';
import { icon } from './icon';
import { offeredTabs, paneTabs } from './paneTabs';
import { BOTTOM_TABS } from './tabList';

/** Of the window's height. */
const MIN_SHARE = 0.15;
const MAX_SHARE = 0.75;
const KEY_SHARE = 0.05;

/**
 * Charts over time, between the scene and the timeline.
 * @element
 */
@customElement('mocap-bottom-pane')
export class BottomPane extends ViewerElement {
  protected readonly watches = ['bottomTab', 'bottomShare'] as const;

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip(this.state);
    const tabs = offeredTabs(BOTTOM_TABS, clip);
    const current = tabs.find(({ id }) => id === this.state.bottomTab);
    this.hidden = !current;
    if (!clip || !current) return nothing;
    const select = (bottomTab?: string): void => this.viewer.store.set({ bottomTab });
    this.style.setProperty('--share', String(this.state.bottomShare));
    return html`<div
        class="sash"
        role="separator"
        tabindex="0"
        aria-label=${t`Height of the bottom pane`}
        aria-valuemin=${MIN_SHARE * 100}
        aria-valuemax=${MAX_SHARE * 100}
        aria-valuenow=${Math.round(this.state.bottomShare * 100)}
        @pointerdown=${this.onPress}
        @pointermove=${this.onDrag}
        @keydown=${this.onKey}
      ></div>
      ${paneTabs(this.viewer, clip, { label: t`Bottom pane`, tabs, current, select })}
      <button
        class="tool close"
        aria-label=${t`Close`}
        title=${t`Close (${current.key})`}
        @click=${() => select()}
      >
        ${icon('close')}
      </button>`;
  }

  private resize(share: number): void {
    this.viewer.store.set({ bottomShare: Math.max(MIN_SHARE, Math.min(share, MAX_SHARE)) });
  }

  private onPress({ currentTarget, pointerId, button }: PointerEvent): void {
    if (button === 0) (currentTarget as HTMLElement).setPointerCapture(pointerId);
  }

  private onDrag({ currentTarget, pointerId, clientY }: PointerEvent): void {
    if ((currentTarget as HTMLElement).hasPointerCapture(pointerId))
      this.resize((this.getBoundingClientRect().bottom - clientY) / innerHeight);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    this.resize(this.state.bottomShare + (event.key === 'ArrowUp' ? KEY_SHARE : -KEY_SHARE));
  }
}
