import './panes.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { clamp } from '../../src/core/model/arithmetic';
import type { WireClip } from '../../src/protocol';
import { DEFAULT_BOTTOM_SHARE, mainClip, state } from '../state/viewerState';
import { actOnKey, focusSoon, icon, leaveSpaceToPlay, withKey } from '../ui/controls';
import { PageElement } from '../ui/element';

export interface PaneTab {
  readonly id: string;
  readonly label: (clip: WireClip | undefined) => string;
  readonly key?: string;
  /** For a side tab: a selector of what gets the focus when a command shows the tab. */
  readonly focus?: string;
  /** By default, for every clip. */
  readonly offered?: (clip: WireClip | undefined) => boolean;
  /** For a bottom tab: false where it is of little use, so that just its key and the Command Palette open it. */
  readonly suggested?: () => boolean;
  /** For a bottom tab: whether it is all that there is to see of a clip, and so takes the scene's room. */
  readonly replacesScene?: (clip: WireClip | undefined) => boolean;
  readonly render: (clip: WireClip) => TemplateResult;
}

export function isOffered({ offered }: PaneTab): boolean {
  const clip = mainClip();
  return clip !== undefined && (offered?.(clip) ?? true);
}

/** Whether a bottom tab has a button in the toolbar, and a place in the row of tabs. */
export function isListedTab(tab: PaneTab): boolean {
  return isOffered(tab) && (tab.id === state.bottomTab || (tab.suggested?.() ?? true));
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
    const step = (by: number) => (): void => {
      const next = (tabs.indexOf(current) + by + tabs.length) % tabs.length;
      select(tabs[next].id);
      (event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('[role=tab]')[next].focus();
    };
    actOnKey(event, { ArrowLeft: step(-1), ArrowRight: step(1) });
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

/** The edge of a pane. Its numbers are all in one unit of the pane's choosing. */
interface Sash {
  readonly label: string;
  readonly orientation: 'vertical' | 'horizontal';
  readonly min: number;
  readonly max: number;
  /** What an arrow key adds or takes away. */
  readonly step: number;
  readonly size: () => number;
  /** The pane's size if its edge were at the pointer. */
  readonly sizeAt: (pointer: PointerEvent) => number;
  /** Without a size, the pane returns to its default. */
  readonly resize: (size?: number) => void;
}

/** Dragging or the arrow keys resize the pane, and a double click or Enter resets it. */
function sash({ label, orientation, min, max, step, size, sizeAt, resize }: Sash): TemplateResult {
  const [grow, shrink] = orientation === 'vertical' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
  const resizeTo = (wanted: number): void => resize(clamp(wanted, min, max));
  const onPress = ({ target, pointerId, button }: PointerEvent): void => {
    if (button === 0) (target as HTMLElement).setPointerCapture(pointerId);
  };
  const onDrag = (event: PointerEvent): void => {
    if ((event.target as HTMLElement).hasPointerCapture(event.pointerId)) resizeTo(sizeAt(event));
  };
  const onKey = (event: KeyboardEvent): void =>
    actOnKey(event, {
      [grow]: () => resizeTo(size() + step),
      [shrink]: () => resizeTo(size() - step),
      Enter: resize,
    });
  return html`<div
    class="sash"
    role="separator"
    tabindex="0"
    aria-label=${label}
    aria-orientation=${orientation}
    aria-valuemin=${min}
    aria-valuemax=${max}
    aria-valuenow=${Math.round(clamp(size(), min, max))}
    @pointerdown=${onPress}
    @pointermove=${onDrag}
    @dblclick=${() => resize()}
    @keydown=${onKey}
  ></div>`;
}

const MIN_SIDE_PIXELS = 220;
/** What the scene keeps, however wide the side pane. */
const MIN_SCENE_PIXELS = 200;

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
    const width = state.narrow ? undefined : state.sideWidthPixels;
    this.style.width = width ? `clamp(${MIN_SIDE_PIXELS}px, ${width}px, 100vw - ${MIN_SCENE_PIXELS}px)` : '';
    const edge = sash({
      label: t`Side pane width`,
      orientation: 'vertical',
      min: MIN_SIDE_PIXELS,
      max: innerWidth - MIN_SCENE_PIXELS,
      step: 40,
      size: () => this.offsetWidth,
      sizeAt: ({ clientX }) => this.getBoundingClientRect().right - clientX,
      resize: (pixels) => state.set({ sideWidthPixels: pixels && Math.round(pixels) }),
    });
    return html`${state.narrow ? nothing : edge}
    ${paneTabs(clip, { label: t`Side pane`, tabs, current, select })}`;
  }
}

/**
 * Charts over time, between the scene and the timeline.
 * @element
 */
@customElement('mocap-bottom-pane')
export class BottomPane extends PageElement {
  tabs!: readonly PaneTab[];

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip();
    const tabs = this.tabs.filter(isListedTab);
    const current = tabs.find(({ id }) => id === state.bottomTab);
    this.hidden = !current;
    if (!clip || !current) return nothing;
    const select = (bottomTab?: string): void => state.set({ bottomTab });
    this.style.setProperty('--share', String(state.bottomShare));
    // In percent of the window's height.
    const edge = sash({
      label: t`Height of the bottom pane`,
      orientation: 'horizontal',
      min: 15,
      max: 75,
      step: 5,
      size: () => 100 * state.bottomShare,
      sizeAt: ({ clientY }) => (100 * (this.getBoundingClientRect().bottom - clientY)) / innerHeight,
      resize: (percent) => state.set({ bottomShare: percent ? percent / 100 : DEFAULT_BOTTOM_SHARE }),
    });
    return html`${edge} ${paneTabs(clip, { label: t`Bottom pane`, tabs, current, select })}
      <button
        class="tool close"
        aria-label=${t`Close`}
        title=${withKey(t`Close`, current.key)}
        @click=${() => select()}
      >
        ${icon('close')}
      </button>`;
  }
}
