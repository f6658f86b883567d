import { t } from '@vscode/l10n';
import { clockOf } from '../figure/clipFacts';
import { readPalette } from '../scene/palette';
import { mainClip, mainFigure } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { hasScene } from '../viewerCommand';
import { MAX_FILE_BYTES, planCapture, type CapturePlan } from './capturePlan';
import type { CaptureFormat } from './captureState';
import type { Encoder } from './encoder';
import { gifEncoder } from './gifEncoder';
import { gifPalette, samplePixels } from './gifPalette';
import { pngEncoder } from './pngEncoder';
import { shoot } from './shoot';
import { videoEncoder } from './videoEncoder';

/** How many frames, spread over the range, a GIF's palette is made from. */
const PALETTE_FRAMES = 8;
const CANCELLED = Symbol('cancelled');

/** What a capture in this format would be, as things stand. */
export function currentPlan(
  { store: { state }, scene }: Viewer,
  format: CaptureFormat,
): CapturePlan | undefined {
  const clip = mainClip(state);
  if (!clip || !scene) return undefined;
  const span =
    format === 'png'
      ? { start: state.frameIndex, end: state.frameIndex + 1 }
      : (state.range ?? { start: 0, end: Math.max(1, clip.frameCount) });
  return planCapture(format, state, scene.screenSize, {
    ...span,
    frameRate: clip.placement.frameRate.value,
    clock: clockOf(clip),
  });
}

/** Renders a capture and hands it to the host. If there is none, the panel says why. */
export async function runCapture(viewer: Viewer, format: CaptureFormat): Promise<void> {
  const { store } = viewer;
  const plan = currentPlan(viewer, format);
  if (!plan || store.state.captureJob) return;
  if (plan.refusal) return store.set({ captureOpen: true, captureFormat: format });

  const figure = mainFigure(store.state);
  const { frameIndex, rest, playing, source, range, figures } = store.state;
  const stop = new AbortController();
  const cancel = (): void => stop.abort(CANCELLED);
  const unwatch = store.watch(['message', 'figures', 'graphics'], () => {
    if (store.state.graphics !== 'working')
      stop.abort(new Error(t`The 3D view was lost. Try a smaller size.`));
    else if (mainFigure(store.state) !== figure)
      stop.abort(new Error(t`The clip changed during the capture.`));
  });
  const report = (doneCount: number): void =>
    store.set({ captureJob: { doneCount, frameCount: plan.frameCount, cancel } });
  store.set({
    captureOrder: { format, range, frameIndex, figureCount: figures.length },
    captureFailure: undefined,
    playing: false,
  });
  report(0);

  let encoder: Encoder | undefined;
  try {
    const context = createContext(plan);
    encoder = await createEncoder(viewer, plan, context, stop.signal);
    const clipIndices = Array.from({ length: plan.frameCount }, (_, index) => plan.clipIndexAt(index));
    for await (const index of shoot(viewer, plan, clipIndices, context, stop.signal)) {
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
    store.set({ captureOpen: false });
    if (document.hasFocus()) {
      document.querySelector<HTMLDialogElement>('dialog.capture-progress')?.close();
      document.querySelector<HTMLElement>('canvas.scene')?.focus();
    }
    viewer.post({ type: 'save', extension: encoder.extension, bytes });
  } catch (error) {
    if (error !== CANCELLED) {
      const captureFailure = error instanceof Error ? error.message : String(error);
      store.set({ captureOpen: true, captureFormat: format, captureFailure });
    }
  } finally {
    unwatch();
    const clip = mainClip(store.state);
    if (clip && clip.source === source) {
      store.set({ frameIndex: Math.max(0, Math.min(frameIndex, clip.frameCount - 1)), rest, playing });
    }
    store.set({ captureJob: undefined, captureOrder: undefined });
    await encoder?.abandon?.();
  }
}

/** Starts a capture again that the page's last life did not finish, once its figures are back. */
export function resumeCapture(viewer: Viewer): void {
  const { store } = viewer;
  const { state } = store;
  const { captureOrder, source } = state;
  if (!captureOrder) return;
  const { format, range, frameIndex, figureCount } = captureOrder;
  const stopWaiting = (): void => {
    unwatch();
    store.set({ captureJob: undefined, captureOrder: undefined });
  };
  const unwatch = store.watch(['message', 'figures', 'poseVersion', 'graphics'], () => {
    const isGone = state.source !== source || state.message?.type === 'notice';
    if (!isGone && (!viewer.scene || !hasScene(state) || state.figures.length < figureCount)) return;
    stopWaiting();
    const lastIndex = Math.max(frameIndex, (range?.end ?? 0) - 1);
    if (isGone || lastIndex >= Math.max(1, mainClip(state)?.frameCount ?? 0))
      return store.set({ captureOpen: true, captureFailure: t`The clip changed during the capture.` });
    store.set({ range, frameIndex });
    void runCapture(viewer, format);
  });
  store.set({ captureJob: { doneCount: 0, frameCount: 1, cancel: stopWaiting } });
}

function createContext({ width, height, format }: CapturePlan): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: format === 'gif' });
  if (!context) throw new Error(t`The browser has no room for the picture. Try a smaller size.`);
  return context;
}

async function createEncoder(
  viewer: Viewer,
  plan: CapturePlan,
  context: CanvasRenderingContext2D,
  signal: AbortSignal,
): Promise<Encoder> {
  if (plan.format === 'png') return pngEncoder(context.canvas);
  if (plan.format === 'video') return videoEncoder(context.canvas, plan.frameRate);
  const length = Math.min(PALETTE_FRAMES, plan.frameCount);
  const spread = Array.from({ length }, (_, i) =>
    plan.clipIndexAt(Math.floor((i * plan.frameCount) / length)),
  );
  const samples: Uint32Array[] = [];
  for await (const index of shoot(viewer, plan, spread, context, signal))
    samples[index] = samplePixels(context);
  return gifEncoder(context, plan.frameRate, gifPalette(samples, readPalette()));
}
