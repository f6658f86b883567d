import { signal } from '@preact/signals-core';
import type { Joint } from '../../../src/core/model/skeleton';
import type {
  CharacterChoice,
  RetargetRequest,
  WirePairing,
  WireRetargeted,
} from '../../../src/protocol/retarget';
import type { Figure } from '../../figure/figure';
import { defineState } from '../../state/defineState';
import { post } from '../../state/host';
import { isSideOpen, mainClip, state } from '../../state/viewerState';
import { isComparing } from '../compare/state';

export const PAIRS_TAB = 'pairs';

export const retargetState = defineState({
  /** Absent until the user first chooses a character. */
  choice: signal<CharacterChoice>(),
  /** For the file that is shown. It trails an edit by a moment. */
  result: signal<WireRetargeted>(),
  /** The character of `result`. */
  figure: signal<Figure>(),
  /** The character's joint whose pair is being corrected. */
  target: signal<number>(),
});

export function request(asked: RetargetRequest): void {
  post({ type: 'retarget', request: asked });
}

/** Whether the clip is to play on the character, if it can. A comparison has the scene to itself. */
export function isWanted(): boolean {
  const { choice } = retargetState;
  return choice?.isOn === true && !isComparing();
}

export function isOnCharacter(): boolean {
  return (
    isWanted() &&
    mainClip() !== undefined &&
    retargetState.figure !== undefined &&
    !retargetState.result?.failure
  );
}

export function pairing(): WirePairing | undefined {
  return isWanted() && mainClip() ? retargetState.result?.pairing : undefined;
}

/** While their tab is open, the pairs are shown on both figures. */
export function isPairing(): boolean {
  return pairing() !== undefined && isSideOpen() && state.sideTab === PAIRS_TAB;
}

export function targetJoints(): readonly Joint[] {
  const figure = retargetState.figure?.clip.figure;
  return figure?.kind === 'skeleton' ? figure.skeleton.joints : [];
}

export function pairOf(target: number): WirePairing['pairs'][number] | undefined {
  return pairing()?.pairs.find((pair) => pair.target === target);
}

/** The clip's joint or point that moves the character's joint. */
export function itemMoving(target: number): number | undefined {
  return pairing()?.sourceJoints[pairOf(target)?.source ?? -1]?.item;
}

/** Without `pair`, the joint returns to the pair that is found. */
export function correct(target: number, pair?: Extract<RetargetRequest, { kind: 'correct' }>['pair']): void {
  request({ kind: 'correct', target: targetJoints()[target].name, pair });
}
