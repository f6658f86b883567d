import { t } from '@vscode/l10n';
import { legendEntries } from '../compare/compareLegend';
import { readPalette } from '../scene/palette';
import type { Viewer } from '../viewer';
import type { CapturePlan } from './capturePlan';
import { drawLegend } from './drawLegend';

/** Draws each of some frames of the clip into the context, once all of its data is there, and yields its position. */
export async function* shoot(
  viewer: Viewer,
  plan: CapturePlan,
  clipIndices: readonly number[],
  context: CanvasRenderingContext2D,
  signal: AbortSignal,
): AsyncGenerator<number> {
  const { store, answers, scene } = viewer;
  if (!scene) throw new Error(t`There is no 3D view to capture.`);
  const rest = plan.format === 'png' && store.state.rest;
  const palette = readPalette();
  const film = scene.startFilm(plan, plan.transparent);
  try {
    for (const [index, frameIndex] of clipIndices.entries()) {
      // Each round sets the playhead again, as the text cursor can move it during a wait.
      for (;;) {
        signal.throwIfAborted();
        store.set({ frameIndex, rest, playing: false, hovered: undefined });
        if (store.state.waitingForFrames) {
          await unlessAborted(signal, (done) => store.watch(['waitingForFrames'], done));
          continue;
        }
        const isPosed = film.compose(index > 0);
        if (!answers.isIdle) await unlessAborted(signal, (done) => answers.onIdle(done));
        else if (isPosed) break;
        else throw new Error(t`The figure has no pose to draw.`);
      }
      film.expose(context);
      const legend = store.state.captureLegend && legendEntries(store.state);
      if (legend)
        drawLegend(context, legend, palette, { pixelRatio: film.pixelRatio, transparent: plan.transparent });
      yield index;
      await nextTask();
    }
  } finally {
    film.end();
  }
}

/** Waits for an event or for the signal. `listen` returns the function that stops it. */
function unlessAborted(signal: AbortSignal, listen: (done: () => void) => () => void): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      stop();
      signal.removeEventListener('abort', done);
      resolve();
    };
    const stop = listen(done);
    signal.addEventListener('abort', done);
  });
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
