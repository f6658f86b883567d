import { t } from '@vscode/l10n';
import type { Foot, GaitEvent } from '../../../src/core/analysis/gait/gait';
import { pointKeys } from '../../../src/core/analysis/links/linkEdits';
import type { FootChoice, TrialEvent } from '../../../src/core/model/clipBase';
import { eventMeaning } from '../../../src/core/model/eventNames';
import { LIMB_SIDES, type LimbSide } from '../../../src/core/model/humanoid/roles';
import type { FoundGait, GaitAnswer } from '../../../src/core/queries/gaitQueries';
import { itemsOf } from '../../../src/core/render/scene/figureClip';
import { markerFacts } from '../../../src/core/render/scene/markerFacts';
import type { WireClip } from '../../../src/protocol';
import { eventsOf, isEditable } from '../../figure/clipFacts';
import { toggles, type ViewerCommand } from '../../shell/command';
import { answers, post, sendOverrides } from '../../state/host';
import { mainClip, selectedItems, state } from '../../state/viewerState';
import { GAIT_TAB, gaitState, hasFeet, mayHaveGait } from './state';

/** A stored event of the same foot and kind this near is the same event. Even a sprint's stride is twice as long. */
const SAME_EVENT_SECONDS = 0.2;

/** Written into the file, so in English. */
const LABELS = { strike: 'Foot Strike', toeOff: 'Foot Off' };
const CONTEXTS = { left: 'Left', right: 'Right' };

/** In order of time. */
export function gaitEventsOf({ contacts }: FoundGait): GaitEvent[] {
  return LIMB_SIDES.flatMap((side) => contacts[side].flatMap(({ strike, toeOff }) => [strike, toeOff]))
    .filter((event) => event !== undefined)
    .sort((a, b) => a.frame - b.frame);
}

/** The events found that the file does not hold yet, as it would store them. */
export function newEvents(clip: WireClip, found: FoundGait): TrialEvent[] {
  const { subject, subjects } = found;
  const rate = clip.placement.frameRate.value;
  const reachFrames = SAME_EVENT_SECONDS * rate;
  const stored = eventsOf(clip)
    .filter((event) => event.subject === subject || !event.subject || !subjects.includes(event.subject))
    .map((event) => ({ frameIndex: event.frameIndex, ...eventMeaning(event) }));
  // An event that names no side is this foot's: the other foot's of the same kind is a whole step away.
  const isStored = ({ side, kind, frame }: GaitEvent): boolean =>
    stored.some(
      (event) =>
        Math.abs(event.frameIndex - frame) < reachFrames &&
        (event.side ?? side) === side &&
        event.kind === kind,
    );
  return gaitEventsOf(found)
    .filter((event) => !isStored(event))
    .map(({ side, kind, frame }) => ({
      label: LABELS[kind],
      context: CONTEXTS[side],
      time: (frame + clip.firstFrame - 1) / rate,
      ...(subject && { subject }),
    }));
}

/** One edit, and so one undo step. The tab opens too, and says why if there is nothing to add. */
function addFoundEvents(): void {
  const clip = mainClip();
  if (!clip) return;
  state.set({ bottomTab: GAIT_TAB });
  void answers.ask('gait', { subject: gaitState.gaitSubject }).then((answer) => {
    const events = answer?.found ? newEvents(clip, answer.found) : [];
    if (events.length > 0)
      post({ type: 'edit', revision: clip.revision, edit: { kind: 'addEvents', events } });
  });
}

/** The heel and then the toe, or one joint or marker for both. */
function selectedFoot(): Foot | undefined {
  const clip = mainClip();
  const picked = selectedItems();
  if (!clip || picked.length === 0 || picked.length > 2) return undefined;
  if (picked.some((index) => markerFacts(clip).subjects.ofPoint[index] < 0)) return undefined;
  return { heel: picked[0], toe: picked[picked.length - 1] };
}

/**
 * Both feet where possible, so that the other one stays as it is shown. If that is the very foot that was picked,
 * the sides change places; if it is another subject's, it is dropped.
 */
function withFoot(clip: WireClip, { chosen, found }: GaitAnswer, side: LimbSide, foot: Foot): FootChoice[] {
  const keys = pointKeys(itemsOf(clip));
  const { ofPoint } = markerFacts(clip).subjects;
  const isPicked = (one: Foot | undefined): boolean =>
    [foot.heel, foot.toe].some((index) => index === one?.heel || index === one?.toe);
  const otherSide = side === 'left' ? 'right' : 'left';
  const current = (of: LimbSide): Foot | undefined =>
    [
      ...chosen
        .filter((choice) => choice.side === of)
        .map(({ heel, toe }) => ({ heel: keys.indexOf(heel), toe: keys.indexOf(toe) })),
      found?.feet[LIMB_SIDES.indexOf(of)],
    ].find((one) => one && one.heel >= 0 && one.toe >= 0 && ofPoint[one.heel] === ofPoint[foot.heel]);
  const other = isPicked(current(otherSide)) ? current(side) : current(otherSide);
  const named = (as: LimbSide, { heel, toe }: Foot): FootChoice => ({
    side: as,
    heel: keys[heel],
    toe: keys[toe],
  });
  return other && !isPicked(other) ? [named(side, foot), named(otherSide, other)] : [named(side, foot)];
}

/** The host remembers them for the file; none returns to those that it finds. */
function setFeet(feet: readonly FootChoice[]): void {
  const { gait } = gaitState;
  if (!gait) return;
  // Over a slow link, the second foot can be set before the answer to the first arrives.
  gaitState.set({ gait: { ...gait, answer: { ...gait.answer, chosen: feet } }, gaitSubject: undefined });
  sendOverrides({ feet });
}

function setFoot(id: string, side: LimbSide, key: string): ViewerCommand {
  return {
    id,
    label:
      side === 'left'
        ? t`Use the selected heel and toe as the left foot`
        : t`Use the selected heel and toe as the right foot`,
    key,
    enabled: () => gaitState.gait !== undefined && selectedFoot() !== undefined,
    run() {
      const [clip, foot] = [mainClip(), selectedFoot()];
      if (clip && foot && gaitState.gait) setFeet(withFoot(clip, gaitState.gait.answer, side, foot));
    },
  };
}

export const SET_FOOT = {
  left: setFoot('setLeftFoot', 'left', '('),
  right: setFoot('setRightFoot', 'right', ')'),
};

export const RESET_FEET: ViewerCommand = {
  id: 'resetFeet',
  label: t`Find the feet automatically`,
  key: '!',
  enabled: () => (gaitState.gait?.answer.chosen.length ?? 0) > 0,
  run: () => setFeet([]),
};

export const ADD_EVENTS: ViewerCommand = {
  id: 'addGaitEvents',
  label: t`Add the gait events found`,
  key: '*',
  place: 'edit.trial',
  offered: () => isEditable(mainClip()) && hasFeet(),
  enabled: () => isEditable(mainClip()) && mayHaveGait(mainClip()),
  run: addFoundEvents,
};

export const KEEP_GAIT: ViewerCommand = {
  id: 'keepGait',
  label: t`Keep footprints and contacts`,
  key: ';',
  place: 'show.motion',
  offered: () => mayHaveGait(mainClip()) && hasFeet(),
  enabled: () => mayHaveGait(mainClip()),
  ...toggles(gaitState, 'keepGait'),
};
