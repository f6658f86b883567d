import './panes.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { WireClip } from '../../src/protocol';
import { mainClip, state } from '../state/viewerState';
import { focusSoon, icon, leaveSpaceToPlay, withKey } from '../ui/controls';
import { PageElement } from '../ui/element';

export interface PaneTab {
  readonly id: string;
  readonly label: (clip: WireClip | undefined) => string;
  readonly key?: string;
  /** For a side tab: a selector of what gets the focus when a command shows the tab. */
  readonly focus?: string;
  /** By default, for every clip. */
  readonly offered?: (clip: WireClip | undefined) => boolean;
  /** For a bottom tab: whether it is all that there is to see of a clip, and so takes the scene's room. */
  readonly replacesScene?: (clip: WireClip | undefined) => boolean;
  readonly render: (clip: WireClip) => TemplateResult;
}

export function isOffered({ offered }: PaneTab): boolean {
  const clip = mainClip();
  return clip !== undefined && (offered?.(clip) ?? true);
}

export function showSideTab({ id, focus }: PaneTab): void {
  state.set({ sideOpen: true, sideTab: id });
  if (focus) focusSoon(focus);
}

interface Pane {
  readonly label: string;
  readonly tabs: readonly PaneTab[];
  readonly current: PaneTab;
  readonly select: (id: string) => void;
}

/** A row of tabs, and the current one's content. */
function paneTabs(clip: WireClip, { label, tabs, current, select }: Pane): TemplateResult {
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
            title=${withKey(tab.label(clip), tab.key)}
            @mousedown=${leaveSpaceToPlay}
            @click=${() => select(tab.id)}
          >
            ${tab.label(clip)}
          </button>`,
      )}
    </div>
    <div role="tabpanel" aria-label=${current.label(clip)}>${current.render(clip)}</div>
  `;
}

const MIN_PIXELS = 220;
/** What the scene keeps, however wide the pane. */
const SCENE_PIXELS = 200;
const STEP_PIXELS = 40;

/** The pane's CSS width: the user's, as far as the window has room. */
function sideWidthStyle(pixels: number | undefined): string {
  return pixels === undefined ? '' : `clamp(${MIN_PIXELS}px, ${pixels}px, 100vw - ${SCENE_PIXELS}px)`;
}

/** The side pane's left edge. Dragging or the arrow keys resize the pane; a double click or Enter resets it. */
function sideSash(pane: HTMLElement): TemplateResult {
  const most = innerWidth - SCENE_PIXELS;
  const resize = (pixels: number): void =>
    state.set({
      sideWidthPixels: Math.round(Math.max(MIN_PIXELS, Math.min(pixels, innerWidth - SCENE_PIXELS))),
    });
  const reset = (): void => state.set({ sideWidthPixels: undefined });
  const onDrag = ({ target, pointerId, clientX }: PointerEvent): void => {
    if ((target as HTMLElement).hasPointerCapture(pointerId))
      resize(pane.getBoundingClientRect().right - clientX);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === 'ArrowLeft') resize(pane.offsetWidth + STEP_PIXELS);
    else if (event.key === 'ArrowRight') resize(pane.offsetWidth - STEP_PIXELS);
    else if (event.key === 'Enter') reset();
    else return;
    event.preventDefault();
  };
  return html`<div
    class="side-sash"
    role="separator"
    tabindex="0"
    aria-label=${t`Side pane width`}
    aria-orientation="vertical"
    aria-valuemin=${MIN_PIXELS}
    aria-valuemax=${most}
    aria-valuenow=${Math.max(MIN_PIXELS, Math.min(state.sideWidthPixels ?? pane.offsetWidth, most))}
    @pointerdown=${({ target, pointerId }: PointerEvent) => (target as HTMLElement).setPointerCapture(pointerId)}
    @pointermove=${onDrag}
    @dblclick=${reset}
    @keydown=${onKey}
  ></div>`;
}

/** @element */
@customElement('mocap-side-pane')
export class SidePane extends PageElement {
  tabs!: readonly PaneTab[];

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip();
    if (!clip) return nothing;
    const tabs = this.tabs.filter(isOffered);
    const fallback = clip.placement.noFigure ? tabs.find(({ id }) => id === 'info') : undefined;
    const current = tabs.find(({ id }) => id === state.sideTab) ?? fallback ?? tabs[0];
    const select = (sideTab: string): void => state.set({ sideTab });
    return html`${state.narrow ? nothing : sideSash(this)}
    ${paneTabs(clip, { label: t`Side pane`, tabs, current, select })}`;
  }

  protected override updated(): void {
    this.style.width = state.narrow ? '' : sideWidthStyle(state.sideWidthPixels);
  }
}

/** Of the window's height. */
const MIN_SHARE = 0.15;
const MAX_SHARE = 0.75;
const KEY_SHARE = 0.05;

/**
 * Charts over time, between the scene and the timeline.
 * @element
 */
@customElement('mocap-bottom-pane')
export class BottomPane extends PageElement {
  tabs!: readonly PaneTab[];

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip();
    const tabs = this.tabs.filter(isOffered);
    const current = tabs.find(({ id }) => id === state.bottomTab);
    this.hidden = !current;
    if (!clip || !current) return nothing;
    const select = (bottomTab?: string): void => state.set({ bottomTab });
    this.style.setProperty('--share', String(state.bottomShare));
    return html`<div
        class="sash"
        role="separator"
        tabindex="0"
        aria-label=${t`Height of the bottom pane`}
        aria-valuemin=${MIN_SHARE * 100}
        aria-valuemax=${MAX_SHARE * 100}
        aria-valuenow=${Math.round(state.bottomShare * 100)}
        @pointerdown=${this.onPress}
        @pointermove=${this.onDrag}
        @keydown=${this.onKey}
      ></div>
      ${paneTabs(clip, { label: t`Bottom pane`, tabs, current, select })}
      <button
        class="tool close"
        aria-label=${t`Close`}
        title=${withKey(t`Close`, current.key)}
        @click=${() => select()}
      >
        ${icon('close')}
      </button>`;
  }

  private resize(share: number): void {
    state.set({ bottomShare: Math.max(MIN_SHARE, Math.min(share, MAX_SHARE)) });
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
    this.resize(state.bottomShare + (event.key === 'ArrowUp' ? KEY_SHARE : -KEY_SHARE));
  }
}
