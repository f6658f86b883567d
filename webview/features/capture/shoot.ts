import { t } from '@vscode/l10n';
import { readPalette } from '../../scene/palette';
import { activeScene } from '../../scene/sceneView';
import { answers } from '../../state/host';
import { state } from '../../state/viewerState';
import { until } from '../../ui/signals';
import { legendEntries } from '../compare/compareLegend';
import type { CapturePlan } from './capturePlan';
import { drawLegend } from './drawLegend';
import { captureState } from './state';

/** Draws each of some frames of the clip into the context, once all of its data is there, and yields its position. */
export async function* shoot(
  plan: CapturePlan,
  clipIndices: readonly number[],
  context: CanvasRenderingContext2D,
  signal: AbortSignal,
): AsyncGenerator<number> {
  const scene = activeScene.value;
  if (!scene) throw new Error(t`There is no 3D view to capture.`);
  const rest = plan.format === 'png' && state.rest;
  const palette = readPalette();
  const film = scene.startFilm(plan, plan.transparent);
  try {
    for (const [index, frameIndex] of clipIndices.entries()) {
      // Each round sets the playhead again, as the text cursor can move it during a wait.
      for (;;) {
        signal.throwIfAborted();
        state.set({ frameIndex, rest, playing: false, hovered: undefined });
        if (state.waitingForFrames) {
          await until(() => !state.waitingForFrames, signal);
          continue;
        }
        const isPosed = film.compose(index > 0);
        if (!answers.isIdle) await until(() => answers.isIdle, signal);
        else if (isPosed) break;
        else throw new Error(t`The figure has no pose to draw.`);
      }
      film.expose(context);
      const legend = captureState.captureLegend && legendEntries();
      if (legend)
        drawLegend(context, legend, palette, { pixelRatio: film.pixelRatio, transparent: plan.transparent });
      yield index;
      await nextTask();
    }
  } finally {
    film.end();
  }
}

/** Lets the page paint and hear Cancel. A timer would be slowed to one a second in a background window. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
