// Keeps the character among `state.figures`: in the main figure's place, or beside it.
import { batch, signal } from '@preact/signals-core';
import { Vector3 } from 'three';
import { motionSpace, restSpace, shiftedSpace } from '../../../src/core/render/scene/sceneSpace';
import type { ToViewer } from '../../../src/protocol';
import type { WireRetargeted } from '../../../src/protocol/retarget';
import type { Figure } from '../../figure/figure';
import { activeCamera } from '../../scene/sceneView';
import { createFigure } from '../../state/host';
import { markPosed, poseCount, state } from '../../state/viewerState';
import { onChange } from '../../ui/signals';
import { characterState, downloads } from '../character/state';
import { isComparing } from '../compare/state';
import { isPairing, isWanted, retargetState } from './state';

/** For this long a clip stays hidden while it is being retargeted, so that it does not flash up before the character. */
const GRACE_MILLISECONDS = 500;
/** From one figure to the other, in their mean size. Arms that are held out just fit. */
const LANE_SIZES = 1;

const isInGracePeriod = signal(false);
let timer: ReturnType<typeof setTimeout> | undefined;

function awaitResult(): void {
  clearTimeout(timer);
  timer = setTimeout(() => (isInGracePeriod.value = false), GRACE_MILLISECONDS);
  batch(() => {
    isInGracePeriod.value = true;
    retargetState.set({ result: undefined, figure: undefined, target: undefined });
  });
}

function take(result: WireRetargeted): void {
  const { clip, frames } = result;
  const { figure: previous, target } = retargetState;
  const figure = clip && !result.pairing?.live ? createFigure(clip) : undefined;
  const isSame = previous !== undefined && previous.nodes.length === figure?.nodes.length;
  if (frames) figure?.frames.add(frames);
  if (isSame && previous.clip.source === clip?.source) figure?.standInFor(previous);
  batch(() => {
    retargetState.set({ result, figure, target: isSame ? target : undefined });
    if (clip) characterState.set({ kept: clip.character });
  });
}

export function receive(message: ToViewer): void {
  const { choice, figure } = retargetState;
  if (message.type === 'retargeted' && message.source === state.source) take(message);
  else if (message.type === 'characterChoice') {
    const { title, isOn } = message.choice;
    batch(() => {
      if (title !== choice?.title || isOn !== choice.isOn) awaitResult();
      retargetState.set({ choice: message.choice });
      // Meshes that have come are worth keeping, and those that have not are not worth fetching.
      if (!isOn && downloads.share < 1) characterState.set({ kept: undefined });
    });
  } else if (message.type === 'frames' && message.revision === figure?.clip.revision) {
    // The figure can be set aside while its frames are on their way, and its cache waits for them.
    if (!state.figures.includes(figure)) figure.frames.add(message.frames);
  }
}

/** The rest pose is what the text's hierarchy describes, so the clip's own is shown too. */
const isBeside = (): boolean => isPairing() || state.rest;

/** A longer leg takes longer steps, so the character is brought back to the clip's side. */
function place(character: Figure, main: Figure): void {
  const { placement } = character.clip;
  const { shift } = character;
  if (isBeside()) {
    const { heading } = main.space;
    const lane = (LANE_SIZES * (main.sizeMetres + character.sizeMetres)) / 2;
    shift.add(new Vector3(Math.cos(heading), 0, -Math.sin(heading)).multiplyScalar(lane));
    shift.add(main.centre).sub(character.centre).setY(0);
  } else shift.setScalar(0);
  const rest = restSpace({ ...placement, forward: forwardLike(main, character) });
  character.moveTo(shiftedSpace(motionSpace(placement), shift), shiftedSpace(rest, shift));
}

/** The way that the main figure faces, in the character's axes. One that could not be paired has no motion to turn it. */
function forwardLike({ space: { heading } }: Figure, { clip }: Figure): [number, number, number] {
  const toFile = motionSpace(clip.placement).rotation.invert();
  return new Vector3(Math.sin(heading), 0, Math.cos(heading)).applyQuaternion(toFile).toArray();
}

function arrange(): void {
  const { result, figure } = retargetState;
  const main = state.figures.at(0);
  const featured = isWanted() && (!result?.failure || isPairing()) ? figure : undefined;
  const isAwaited = isWanted() && !result && (main?.clip.frameCount ?? 0) > 0;
  batch(() => {
    state.set({ featured });
    characterState.set({ hidesMainMeshes: featured !== undefined || (isWanted() && !result) });
    if (!main || isComparing()) return;
    if (state.figures[1] !== featured) state.set({ figures: featured ? [main, featured] : [main] });
    const isConcealed = featured ? !isBeside() : isAwaited && isInGracePeriod.value;
    if (isConcealed === main.isConcealed) return;
    main.conceal(isConcealed);
    markPosed();
  });
}

export function followCharacter(): void {
  onChange(() => [state.source], awaitResult);
  onChange(
    () => [
      state.figures,
      retargetState.result,
      retargetState.figure,
      isWanted(),
      isPairing(),
      state.rest,
      isInGracePeriod.value,
    ],
    arrange,
  );
  let placed: { readonly figure: Figure; readonly isBeside: boolean } | undefined;
  onChange(
    () => [state.featured, isBeside(), poseCount.value, state.playing],
    () => {
      const { featured, figures, playing } = state;
      const isSettled = placed?.figure === featured && placed?.isBeside === isBeside();
      // Moving it while it plays would make its feet slide.
      if (!featured?.visible || (isSettled && (playing || !isBeside()))) return;
      place(featured, figures[0]);
      placed = { figure: featured, isBeside: isBeside() };
    },
  );
  onChange(
    () => [state.featured?.clip.source, state.featured !== undefined && isBeside()],
    () => activeCamera()?.findAgain(),
  );
}
