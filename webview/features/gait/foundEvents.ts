import { FOOT_SIDES, type GaitEvent } from '../../../src/core/analysis/gait/gait';
import { eventMeaning } from '../../../src/core/model/eventNames';
import type { TrialEvent } from '../../../src/core/model/markerTrial';
import type { FoundGait } from '../../../src/core/queries/gaitAnswer';
import type { WireClip } from '../../../src/protocol';
import { eventsOf } from '../../figure/clipFacts';
import { answers, post } from '../../state/host';
import { mainClip, state } from '../../state/viewerState';
import { GAIT_TAB, gaitState } from './state';

/** A stored event of the same foot and kind this near is the same event. Even a sprint's stride is twice as long. */
const SAME_EVENT_SECONDS = 0.2;

/** Written into the file, so in English. */
const LABELS = { strike: 'Foot Strike', toeOff: 'Foot Off' };
const CONTEXTS = { left: 'Left', right: 'Right' };

/** In order of time. */
export function gaitEventsOf({ contacts }: FoundGait): GaitEvent[] {
  return FOOT_SIDES.flatMap((side) => contacts[side].flatMap(({ strike, toeOff }) => [strike, toeOff]))
    .filter((event) => event !== undefined)
    .sort((a, b) => a.frame - b.frame);
}

/** The events found that the file does not hold yet, as it would store them. */
export function newEvents(clip: WireClip, found: FoundGait): TrialEvent[] {
  const { subject, subjects, eventRate } = found;
  const reachFrames = SAME_EVENT_SECONDS * clip.placement.frameRate.value;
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
      time: (frame + clip.firstFrame - 1) / eventRate,
      ...(subject && { subject }),
    }));
}

/** One edit, and so one undo step. The tab opens too, and says why if there is nothing to add. */
export function addFoundEvents(): void {
  const clip = mainClip();
  if (!clip) return;
  state.set({ bottomTab: GAIT_TAB });
  void answers.ask('gait', { subject: gaitState.gaitSubject }).then((answer) => {
    const events = answer?.found ? newEvents(clip, answer.found) : [];
    if (events.length > 0)
      post({ type: 'edit', revision: clip.revision, edit: { kind: 'addEvents', events } });
  });
}
