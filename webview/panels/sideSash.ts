import './sideSash.css';
import { t } from '@vscode/l10n';
import { html, type TemplateResult } from 'lit';
import type { Viewer } from '../viewer';

const MIN_PIXELS = 220;
/** What the scene keeps, however wide the pane. */
const SCENE_PIXELS = 200;
const STEP_PIXELS = 40;

/** The pane's CSS width: the user's, as far as the window has room. */
export function sideWidthStyle(pixels: number | undefined): string {
  return pixels === undefined ? '' : `clamp(${MIN_PIXELS}px, ${pixels}px, 100vw - ${SCENE_PIXELS}px)`;
}

/** The side pane's left edge. Dragging or the arrow keys resize the pane; a double click or Enter resets it. */
export function sideSash({ store }: Viewer, pane: HTMLElement): TemplateResult {
  const most = innerWidth - SCENE_PIXELS;
  const resize = (pixels: number): void =>
    store.set({
      sideWidthPixels: Math.round(Math.max(MIN_PIXELS, Math.min(pixels, innerWidth - SCENE_PIXELS))),
    });
  const reset = (): void => store.set({ sideWidthPixels: undefined });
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
    aria-valuenow=${Math.max(MIN_PIXELS, Math.min(store.state.sideWidthPixels ?? pane.offsetWidth, most))}
    @pointerdown=${({ target, pointerId }: PointerEvent) => (target as HTMLElement).setPointerCapture(pointerId)}
    @pointermove=${onDrag}
    @dblclick=${reset}
    @keydown=${onKey}
  ></div>`;
}
