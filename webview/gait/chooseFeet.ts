import { FOOT_SIDES, type Foot, type FootSide } from '../../src/core/analysis/gait/gait';
import { pointKeys } from '../../src/core/analysis/links/linkEdits';
import type { FootChoice } from '../../src/core/model/clipBase';
import type { GaitAnswer } from '../../src/core/queries/gaitAnswer';
import type { WireClip } from '../../src/protocol';
import { markerFacts } from '../markers/markerFacts';
import { sendOverrides } from '../state/hostRequests';
import { mainClip, selectionOf, type ViewerState } from '../state/viewerState';
import type { Viewer } from '../viewer';

/** The heel and then the toe, or one joint or marker for both. */
export function selectedFoot(state: Readonly<ViewerState>): Foot | undefined {
  const clip = mainClip(state);
  const picked = selectionOf(state);
  if (!clip || picked.length === 0 || picked.length > 2) return undefined;
  if (picked.some((index) => markerFacts(clip).subjects.ofPoint[index] < 0)) return undefined;
  return { heel: picked[0], toe: picked[picked.length - 1] };
}

/**
 * Both feet where possible, so that the other one stays as it is shown. If that is the very foot that was picked,
 * the sides change places; if it is another subject's, it is dropped.
 */
function withFoot(clip: WireClip, { chosen, found }: GaitAnswer, side: FootSide, foot: Foot): FootChoice[] {
  const { figure } = clip;
  const keys = pointKeys(figure.kind === 'skeleton' ? figure.skeleton.joints : figure.points);
  const { ofPoint } = markerFacts(clip).subjects;
  const isPicked = (one: Foot | undefined): boolean =>
    [foot.heel, foot.toe].some((index) => index === one?.heel || index === one?.toe);
  const otherSide = side === 'left' ? 'right' : 'left';
  const current = (of: FootSide): Foot | undefined =>
    [
      ...chosen
        .filter((choice) => choice.side === of)
        .map(({ heel, toe }) => ({ heel: keys.indexOf(heel), toe: keys.indexOf(toe) })),
      found?.feet[FOOT_SIDES.indexOf(of)],
    ].find((one) => one && one.heel >= 0 && one.toe >= 0 && ofPoint[one.heel] === ofPoint[foot.heel]);
  const other = isPicked(current(otherSide)) ? current(side) : current(otherSide);
  const named = (as: FootSide, { heel, toe }: Foot): FootChoice => ({
    side: as,
    heel: keys[heel],
    toe: keys[toe],
  });
  return other && !isPicked(other) ? [named(side, foot), named(otherSide, other)] : [named(side, foot)];
}

/** The host remembers them for the file; none returns to those that it finds. */
export function setFeet(viewer: Viewer, feet: readonly FootChoice[]): void {
  const { store } = viewer;
  const { gait } = store.state;
  if (!gait) return;
  // Over a slow link, the second foot can be set before the answer to the first arrives.
  store.set({ gait: { ...gait, answer: { ...gait.answer, chosen: feet } }, gaitSubject: undefined });
  sendOverrides(viewer, { feet });
}

export function setFootFromSelection(viewer: Viewer, side: FootSide): void {
  const { state } = viewer.store;
  const clip = mainClip(state);
  const foot = selectedFoot(state);
  if (clip && foot && state.gait) setFeet(viewer, withFoot(clip, state.gait.answer, side, foot));
}
