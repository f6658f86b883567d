import { findGait } from '../analysis/gait/findGait';
import type { Contact, Feet, Gait, SubjectGait } from '../analysis/gait/gait';
import { measuresWithout } from '../analysis/gait/measures';
import { pointKeys } from '../analysis/links/linkEdits';
import { envelope, VALUES_PER_BUCKET } from '../analysis/series/envelope';
import type { FootChoice, StrideMark } from '../model/clipBase';
import { LIMB_SIDES, type LimbSide } from '../model/humanoid/roles';
import { latestFor, type QueryContext } from './queryContext';

/** One subject's gait as the viewer gets it: it grows with the steps, and not with the frames. */
export interface FoundGait extends Pick<
  SubjectGait,
  'subject' | 'feet' | 'feetFrom' | 'measures' | 'beltSpeed'
> {
  /** All that have feet. */
  readonly subjects: readonly string[];
  readonly contacts: Readonly<Record<LimbSide, readonly Contact[]>>;
  /** Pairs of a frame index and the phase there, in radians. Between them it is straight. */
  readonly phaseCorners: Float32Array;
}

/** Has `found`, or the `reason` why not. */
export interface GaitAnswer {
  /** What the user has set, whether or not it applies. */
  readonly chosen: readonly FootChoice[];
  readonly found?: FoundGait;
  readonly reason?: string;
}

/** Metres a second from frame index `start`. Above one frame a value, they are an `envelope`. */
export interface SpeedSpan extends Readonly<Record<LimbSide, Float32Array>> {
  readonly start: number;
  readonly framesPerValue: number;
}

/** A change of slope below this, in radians a frame, is rounding. */
const MIN_SLOPE_CHANGE = 1e-5;

/** Without a name, or with one that has no gait: the subject whose feet the user set, or else the first. */
interface SubjectRequest {
  readonly subject?: string;
}

/** The viewer asks again about the same gait for each zoom. */
export const knownGait = latestFor(findGait);

/** Nothing unless both feet are set, and the clip still has all that they name. */
export function chosenFeet({ clip, overrides }: QueryContext): Feet | undefined {
  const keys = pointKeys(clip.kind === 'skeleton' ? clip.skeleton.joints : clip.points);
  const [left, right] = LIMB_SIDES.map((side) => {
    const choice = overrides.feet?.find((other) => other.side === side);
    const foot = choice && { heel: keys.indexOf(choice.heel), toe: keys.indexOf(choice.toe) };
    return foot && foot.heel >= 0 && foot.toe >= 0 ? foot : undefined;
  });
  return left && right && [left, right];
}

export function gaitOf(context: QueryContext): Gait {
  return knownGait(context.clip, context.placement, { feet: chosenFeet(context) });
}

/** The strides of one subject that the user has left out. */
export function marksOf({ overrides }: QueryContext, subject: string): StrideMark[] {
  return (overrides.leftOut ?? []).filter((mark) => (mark.subject ?? subject) === subject);
}

function subjectOf(subjects: readonly SubjectGait[], request: SubjectRequest): SubjectGait {
  return (
    subjects.find(({ subject }) => subject === request.subject) ??
    subjects.find(({ feetFrom }) => feetFrom === 'user') ??
    subjects[0]
  );
}

/** Phase is linear between strikes, so the points where its slope changes describe it. */
function cornersOf(phase: Float32Array): Float32Array {
  const corners: number[] = [];
  for (let frame = 0; frame < phase.length; frame++) {
    const isEnd = frame === 0 || frame === phase.length - 1;
    if (isEnd || Math.abs(phase[frame - 1] - 2 * phase[frame] + phase[frame + 1]) > MIN_SLOPE_CHANGE)
      corners.push(frame, phase[frame]);
  }
  return Float32Array.from(corners);
}

export const GAIT_QUERIES = {
  gait(context: QueryContext, request: SubjectRequest): GaitAnswer {
    const gait = gaitOf(context);
    const chosen = context.overrides.feet ?? [];
    if (!gait.ok) return { chosen, reason: gait.reason };
    const shown = subjectOf(gait.subjects, request);
    const { left, right, phase, subject, feet, feetFrom, beltSpeed } = shown;
    const measures = measuresWithout(shown, marksOf(context, subject), context.clip.firstFrame);
    const found = {
      subjects: gait.subjects.map((other) => other.subject),
      contacts: { left: left.contacts, right: right.contacts },
      phaseCorners: cornersOf(phase),
    };
    return { chosen, found: { ...found, subject, feet, feetFrom, measures, beltSpeed } };
  },

  /** Frame indices, end excluded. Each foot gets at most three values for each of the `columns`. */
  footSpeeds(
    context: QueryContext,
    request: SubjectRequest & { readonly start: number; readonly end: number; readonly columns: number },
  ): SpeedSpan {
    const gait = gaitOf(context);
    const { start, end, columns } = request;
    const binFrames = Math.ceil((Math.min(end, context.clip.frameCount) - start) / columns);
    const isThinned = binFrames > VALUES_PER_BUCKET;
    const [left, right] = LIMB_SIDES.map((side) => {
      if (!gait.ok) return new Float32Array();
      const speeds = subjectOf(gait.subjects, request)[side].speeds.slice(start, end);
      return isThinned ? envelope(speeds, binFrames) : speeds;
    });
    return { start, framesPerValue: isThinned ? binFrames / VALUES_PER_BUCKET : 1, left, right };
  },
};
