import './sidePane.css';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { mainClip } from '../state/viewerState';
import { ViewerElement } from '../viewerElement';
import { leaveSpaceToPlay } from './leaveSpaceToPlay';
import { SIDE_TABS, type SideTab } from './sideTabs';

@customElement('mocap-side-pane')
export class SidePane extends ViewerElement {
  protected readonly watches = ['sideTab', 'quality'] as const;

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip(this.state);
    if (!clip) return nothing;
    const tabs = SIDE_TABS.filter(({ offered }) => offered?.(clip) ?? true);
    const fallback = clip.stage.noFigure ? tabs.find(({ id }) => id === 'info') : undefined;
    const current = tabs.find(({ id }) => id === this.state.sideTab) ?? fallback ?? tabs[0];
    return html`
      <div
        role="tablist"
        aria-label="Side pane"
        @keydown=${(event: KeyboardEvent) => this.onKey(event, tabs, current)}
      >
        ${tabs.map(
          (tab) =>
            html`<button
              role="tab"
              aria-selected=${tab === current}
              tabindex=${tab === current ? 0 : -1}
              title="${tab.label(clip)} (${tab.key})"
              @mousedown=${leaveSpaceToPlay}
              @click=${() => this.viewer.store.set({ sideTab: tab.id })}
            >
              ${tab.label(clip)}
            </button>`,
        )}
      </div>
      <div role="tabpanel" aria-label=${current.label(clip)}>${current.render(this.viewer, clip)}</div>
    `;
  }

  private onKey(event: KeyboardEvent, tabs: readonly SideTab[], current: SideTab): void {
    if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
    event.preventDefault();
    const next = (tabs.indexOf(current) + (event.key === 'ArrowLeft' ? tabs.length - 1 : 1)) % tabs.length;
    this.viewer.store.set({ sideTab: tabs[next].id });
    this.querySelectorAll<HTMLElement>('[role=tab]')[next].focus();
  }
}
