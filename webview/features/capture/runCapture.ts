import { t } from '@vscode/l10n';
import { clamp } from '../../../src/core/model/arithmetic';
import { gifPalette, GifWriter, PALETTE_FRAMES, samplePixels } from '../../../src/core/render/gif';
import { clockOf } from '../../figure/clipFacts';
import type { CaptureView } from '../../scene/captureView';
import { readPalette } from '../../scene/palette';
import { activeScene } from '../../scene/sceneView';
import { hasScene } from '../../shell/command';
import { answers, post } from '../../state/host';
import { mainClip, mainFigure, poseCount, state } from '../../state/viewerState';
import { focusScene } from '../../ui/controls';
import { onChange, until } from '../../ui/signals';
import { legendEntries } from '../compare/compareLegend';
import { type CapturePlan, isStill, MAX_FILE_BYTES, planCapture } from './capturePlan';
import { drawLegend } from './drawLegend';
import { drawStrip } from './drawStrip';
import { type Encoder, gifEncoder, pixelsOf, pngEncoder, videoEncoder } from './encoders';
import { type CaptureFormat, captureState } from './state';

const hasArrived = (): boolean => !state.waitingForFrames && !state.waitingForMeshes;

/** Brings the view to a pose, once all of its data is there. */
async function compose(
  view: CaptureView,
  pose: { readonly frameIndex: number; readonly rest: boolean },
  asPlaying: boolean,
  signal: AbortSignal,
): Promise<void> {
  // Each round sets the playhead again, as the text cursor can move it during a wait.
  for (;;) {
    signal.throwIfAborted();
    state.set({ ...pose, playing: false, hovered: undefined });
    if (!hasArrived()) {
      await until(hasArrived, signal);
      continue;
    }
    const isPosed = view.compose(asPlaying);
    if (!answers.isIdle) await until(() => answers.isIdle, signal);
    else if (isPosed) return;
    else throw new Error(t`The figure has no pose to draw.`);
  }
}

/** Draws each of some frames of the clip into the context, and yields its position. */
async function* renderFrames(
  plan: CapturePlan,
  clipIndices: readonly number[],
  context: CanvasRenderingContext2D,
  signal: AbortSignal,
): AsyncGenerator<number> {
  const scene = activeScene.value;
  if (!scene) throw new Error(t`There is no 3D view to capture.`);
  const rest = plan.format === 'png' && state.rest;
  const palette = readPalette();
  const view = scene.startCapture(plan, plan.transparent);
  try {
    for (const [index, frameIndex] of clipIndices.entries()) {
      if (plan.format === 'strip') {
        const composeAt = (at: number): Promise<void> =>
          compose(view, { frameIndex: at, rest }, false, signal).then(nextTask);
        await drawStrip(view, plan.span, composeAt, [context, createContext(plan)]);
      } else {
        await compose(view, { frameIndex, rest }, index > 0, signal);
        view.drawTo(context);
      }
      const legend = captureState.captureLegend && legendEntries();
      if (legend)
        drawLegend(context, legend, palette, { pixelRatio: view.pixelRatio, transparent: plan.transparent });
      yield index;
      await nextTask();
    }
  } finally {
    view.end();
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

const CANCELLED = Symbol('cancelled');

/** What a capture in this format would be, as things stand. */
export function currentPlan(format: CaptureFormat): CapturePlan | undefined {
  const clip = mainClip();
  const scene = activeScene.value;
  if (!clip || !scene) return undefined;
  const span =
    format === 'png'
      ? { start: state.frameIndex, end: state.frameIndex + 1 }
      : (state.range ?? { start: 0, end: Math.max(1, clip.frameCount) });
  return planCapture(format, captureState, scene.screenSize, {
    ...span,
    frameRate: clip.placement.frameRate.value,
    clock: clockOf(clip),
  });
}

/** Renders a capture and hands it to the host. If there is none, the panel says why. */
export async function runCapture(format: CaptureFormat): Promise<void> {
  const plan = currentPlan(format);
  if (!plan || captureState.captureJob) return;
  if (plan.refusal) return captureState.set({ captureOpen: true, captureFormat: format });

  const figure = mainFigure();
  const { frameIndex, rest, playing, source, range, figures } = state;
  const stop = new AbortController();
  const cancel = (): void => stop.abort(CANCELLED);
  const unwatch = onChange(
    () => [mainFigure(), state.graphics],
    () => {
      if (state.graphics !== 'working') stop.abort(new Error(t`The 3D view was lost. Try a smaller size.`));
      else if (mainFigure() !== figure) stop.abort(new Error(t`The clip changed during the capture.`));
    },
  );
  const report = (doneCount: number): void =>
    captureState.set({ captureJob: { doneCount, frameCount: plan.frameCount, cancel } });
  state.set({ playing: false });
  captureState.set({
    captureOrder: { format, range, frameIndex, figureCount: figures.length },
    captureFailure: undefined,
  });
  report(0);

  let encoder: Encoder | undefined;
  try {
    const context = createContext(plan);
    encoder = await createEncoder(plan, context, stop.signal);
    const clipIndices = Array.from({ length: plan.frameCount }, (_, index) => plan.clipIndexAt(index));
    for await (const index of renderFrames(plan, clipIndices, context, stop.signal)) {
      if ((await encoder.add(index)) > MAX_FILE_BYTES) {
        throw new Error(
          t`The file passed ${MAX_FILE_BYTES / 1e6} MB. Choose a smaller size or a shorter range.`,
        );
      }
      report(index + 1);
    }
    const bytes = await encoder.finish();
    stop.signal.throwIfAborted();
    // The focus leaves the panel before the host's dialog opens, which would close if it lost the focus later.
    captureState.set({ captureOpen: false });
    if (document.hasFocus()) {
      document.querySelector<HTMLDialogElement>('dialog.capture-progress')?.close();
      focusScene();
    }
    post({ type: 'save', extension: encoder.extension, bytes });
  } catch (error) {
    if (error !== CANCELLED) {
      const captureFailure = error instanceof Error ? error.message : String(error);
      captureState.set({ captureOpen: true, captureFormat: format, captureFailure });
    }
  } finally {
    unwatch();
    const clip = mainClip();
    if (clip && clip.source === source) {
      state.set({ frameIndex: clamp(frameIndex, 0, clip.frameCount - 1), rest, playing });
    }
    captureState.set({ captureJob: undefined, captureOrder: undefined });
    await encoder?.abandon?.();
  }
}

/** Restarts a capture that was cut short when the page was destroyed, once its figures are back. */
export function resumeCapture(): void {
  const { captureOrder } = captureState;
  const { source } = state;
  if (!captureOrder) return;
  const { format, range, frameIndex, figureCount } = captureOrder;
  const stopWaiting = (): void => {
    unwatch();
    captureState.set({ captureJob: undefined, captureOrder: undefined });
  };
  const unwatch = onChange(
    () => [state.message, state.figures, poseCount.value, state.graphics],
    () => {
      const isGone = state.source !== source || state.message?.type === 'notice';
      if (!isGone && (!activeScene.value || !hasScene() || state.figures.length < figureCount)) return;
      stopWaiting();
      const lastIndex = Math.max(frameIndex, (range?.end ?? 0) - 1);
      if (isGone || lastIndex >= Math.max(1, mainClip()?.frameCount ?? 0))
        return captureState.set({
          captureOpen: true,
          captureFailure: t`The clip changed during the capture.`,
        });
      state.set({ range, frameIndex });
      void runCapture(format);
    },
  );
  captureState.set({ captureJob: { doneCount: 0, frameCount: 1, cancel: stopWaiting } });
}

function createContext({ width, height, format }: CapturePlan): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: format === 'gif' });
  if (!context) throw new Error(t`The browser has no room for the picture. Try a smaller size.`);
  return context;
}

async function createEncoder(
  plan: CapturePlan,
  context: CanvasRenderingContext2D,
  signal: AbortSignal,
): Promise<Encoder> {
  if (isStill(plan.format)) return pngEncoder(context.canvas);
  if (plan.format === 'video') return videoEncoder(context.canvas, plan.frameRate);
  const length = Math.min(PALETTE_FRAMES, plan.frameCount);
  const spread = Array.from({ length }, (_, i) =>
    plan.clipIndexAt(Math.floor((i * plan.frameCount) / length)),
  );
  const samples: Int32Array[] = [];
  for await (const index of renderFrames(plan, spread, context, signal))
    samples[index] = samplePixels(pixelsOf(context));
  return gifEncoder(context, new GifWriter(plan, plan.frameRate, gifPalette(samples, readPalette())));
}
