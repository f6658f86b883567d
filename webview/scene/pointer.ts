import { t } from '@vscode/l10n';
import { itemNameOf } from '../figure/clipFacts';
import { playback } from '../state/playback';
import { mainFigure, poseCount, state } from '../state/viewerState';
import { DRAG_PIXELS } from '../ui/controls';
import { follow, onChange } from '../ui/signals';
import type { SceneView } from './sceneView';

const TOOLTIP_GAP_PIXELS = 14;

/** Each sees a click first, in CSS pixels of the canvas, and returns true if it has dealt with it. */
export const clickHandlers = new Set<(view: SceneView, x: number, y: number) => boolean>();

/** Hovering names a joint or marker, and clicking selects it. */
export function listenToPointer(view: SceneView, canvas: HTMLCanvasElement, tooltip: HTMLElement): void {
  let press: PointerEvent | undefined;

  canvas.addEventListener('pointerdown', (event) => (press = event));
  canvas.addEventListener('pointerup', (event) => {
    const { button, clientX, clientY, offsetX, offsetY } = event;
    if (
      press &&
      button === 0 &&
      Math.hypot(clientX - press.clientX, clientY - press.clientY) <= DRAG_PIXELS &&
      ![...clickHandlers].some((handle) => handle(view, offsetX, offsetY))
    ) {
      playback.pick(view.pickAt(offsetX, offsetY), event.ctrlKey || event.metaKey || event.shiftKey);
    }
    press = undefined;
  });
  canvas.addEventListener('pointerleave', () => state.set({ hovered: undefined }));
  canvas.addEventListener('pointermove', ({ buttons, offsetX, offsetY }) => {
    state.set({ hovered: buttons === 0 ? view.pickAt(offsetX, offsetY) : undefined });
    if (tooltip.hidden) return;
    const left = Math.min(offsetX + TOOLTIP_GAP_PIXELS, view.width - tooltip.offsetWidth);
    const top = Math.min(offsetY + TOOLTIP_GAP_PIXELS, view.height - tooltip.offsetHeight);
    tooltip.style.translate = `${Math.max(0, left)}px ${top}px`;
  });

  // The figure moves out from under a pointer that stays still.
  onChange(
    () => [poseCount.value],
    () => state.set({ hovered: undefined }),
  );

  follow(() => {
    const { hovered } = state;
    const figure = mainFigure();
    tooltip.hidden = hovered === undefined;
    canvas.classList.toggle('pickable', hovered !== undefined);
    if (!figure || hovered === undefined) return;
    const [x, y, z] = figure.filePositionOf(hovered);
    const { name, metres } = figure.clip.placement.unit.value;
    const digits = metres < 0.005 ? 1 : metres < 0.5 ? 2 : 3;
    tooltip.textContent = [
      itemNameOf(figure.clip, hovered),
      `${[x, y, z].map((value) => value.toFixed(digits)).join(', ')} ${name}`,
      ...(figure.lacking[hovered] ? [t`Held from an earlier frame`] : []),
    ].join('\n');
  });
}
