import { html, type TemplateResult } from 'lit';
import type { WireClip } from '../../src/protocol';
import type { Viewer } from '../viewer';
import { leaveSpaceToPlay } from './leaveSpaceToPlay';

export interface PaneTab {
  readonly id: string;
  readonly label: (clip: WireClip | undefined) => string;
  readonly key: string;
  /** By default, for every clip. */
  readonly offered?: (clip: WireClip | undefined) => boolean;
  /** Runs when the clip changes. A tab that follows other state renders a `ViewerElement`. */
  readonly render: (viewer: Viewer, clip: WireClip) => TemplateResult;
}

export function offeredTabs(tabs: readonly PaneTab[], clip: WireClip | undefined): PaneTab[] {
  return tabs.filter(({ offered }) => clip !== undefined && (offered?.(clip) ?? true));
}

export interface Pane {
  readonly label: string;
  readonly tabs: readonly PaneTab[];
  readonly current: PaneTab;
  readonly select: (id: string) => void;
}

/** A row of tabs, and the current one's content. */
export function paneTabs(
  viewer: Viewer,
  clip: WireClip,
  { label, tabs, current, select }: Pane,
): TemplateResult {
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
    event.preventDefault();
    const next = (tabs.indexOf(current) + (event.key === 'ArrowLeft' ? tabs.length - 1 : 1)) % tabs.length;
    select(tabs[next].id);
    (event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('[role=tab]')[next].focus();
  };
  return html`
    <div role="tablist" aria-label=${label} @keydown=${onKey}>
      ${tabs.map(
        (tab) =>
          html`<button
            role="tab"
            aria-selected=${tab === current}
            tabindex=${tab === current ? 0 : -1}
            title="${tab.label(clip)} (${tab.key})"
            @mousedown=${leaveSpaceToPlay}
            @click=${() => select(tab.id)}
          >
            ${tab.label(clip)}
          </button>`,
      )}
    </div>
    <div role="tabpanel" aria-label=${current.label(clip)}>${current.render(viewer, clip)}</div>
  `;
}
