import { t } from '@vscode/l10n';
import { seenQuantile } from '../../model/arithmetic';
import type { Clip, SkeletonClip } from '../../model/clip';
import { evenView } from '../../model/evenSteps';
import { type FrameClock, frameClockOf, tickAt } from '../../model/frameClock';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { LIMB_SIDES, type LimbSide } from '../../model/humanoid/roles';
import { namesOf } from '../../model/positions';
import type { Placement } from '../../model/placement';
import { subjectsOf } from '../links/subjects';
import { viewedClip } from '../placement/rootView';
import { findDrift } from './belt';
import { findContacts, type FootTracks, speedsOf } from './contacts';
import { findFloorContacts, footSlideOf } from './footSlide';
import { filePoint, flattened, readFootTracks } from './footTracks';
import type { Contact, Feet, Gait, GaitOptions, SubjectGait } from './gait';
import { gaitByRow } from './gaitByRow';
import { findFeet } from './legs';
import { findMarkerFeet, type FoundFeet } from './markerFeet';
import { type MeasuredFoot, measureGait } from './measures';
import { gaitPhase } from './phase';
import { findPlateEdges, type PlateEdges, timedByPlates } from './plateEvents';
import { findStances, type Moment, slowerOf, type Stance } from './stances';

const USUAL_STRIDE_SECONDS = 1.1;
const MAX_SLOWNESS = 2.5;
const SKIP_SECONDS = 0.05;
/** Metres a second. Flat feet that drift faster would not count as planted, and their steps would be missed. */
const MAX_DRIFT = 0.18;

function skeletonFeet(clip: SkeletonClip, placement: Placement): FoundFeet[] {
  const feet = findFeet(clip, placement);
  if (!feet) return [];
  const [left, right] = feet.map(({ ankle, toe }) => ({ heel: ankle, toe: toe ?? ankle }));
  return [{ subject: '', feet: [left, right], feetFrom: findHumanoids(clip).at(0)?.foundBy ?? 'shape' }];
}

/** Why no choice of feet would give the clip a gait. */
export function clipFault(clip: Clip, placement: Placement): string | undefined {
  if (placement.noFigure) return placement.noFigure;
  if (clip.frameCount < 2) return t`Gait needs at least two frames.`;
  const isAllSegments = clip.kind === 'markers' && clip.points.length === 0;
  return isAllSegments
    ? t`This trial holds segments and no markers; gait needs markers on the feet.`
    : undefined;
}

function choiceFault(clip: Clip, [left, right]: Feet): string | undefined {
  const names = namesOf(clip);
  const isSkeleton = clip.kind === 'skeleton';
  for (const index of [left.heel, left.toe, right.heel, right.toe]) {
    if (!(index in names))
      return isSkeleton
        ? t`A foot is set to a joint that this clip lacks.`
        : t`A foot is set to a marker that this clip lacks.`;
    if (clip.kind === 'markers' && clip.points[index].kind !== 'marker')
      return t`${names[index]} is a model output; expected a marker on a foot.`;
  }
  const shared = [left.heel, left.toe].find((index) => index === right.heel || index === right.toe);
  if (shared === undefined) return undefined;
  return isSkeleton
    ? t`Both feet are set to ${names[shared]}; expected a joint on each.`
    : t`Both feet are set to ${names[shared]}; expected a marker on each.`;
}

function feetOf(clip: Clip, placement: Placement, chosen?: Feet): FoundFeet[] {
  if (clip.kind === 'skeleton')
    return chosen ? [{ subject: '', feet: chosen, feetFrom: 'user' }] : skeletonFeet(clip, placement);
  const found = findMarkerFeet(clip, placement);
  if (!chosen) return found;
  const { names, ofPoint } = subjectsOf(clip);
  const own: FoundFeet = { subject: names[ofPoint[chosen[0].heel]], feet: chosen, feetFrom: 'user' };
  const replaced = found.map((other) => (other.subject === own.subject ? own : other));
  return replaced.includes(own) ? replaced : [own, ...found];
}

/** Whether feet are found by name or by shape. It looks at a few frames. */
export function hasFeet(clip: Clip, placement: Placement): boolean {
  return clipFault(clip, placement) === undefined && feetOf(clip, placement).length > 0;
}

/** `seen` is the foot in the room, and `foot` the same relative to the floor, which may be a belt. */
function footGait(
  side: LimbSide,
  stances: readonly Stance[],
  seen: FootTracks,
  foot: FootTracks,
  placement: Placement,
): MeasuredFoot {
  const frameRate = placement.frameRate.value;
  const heelSpeeds = speedsOf(foot.heel, frameRate);
  const toeSpeeds = speedsOf(foot.toe, frameRate);
  const down = new Uint8Array(heelSpeeds.length);
  let earliest = 0;
  const contacts = stances.map(({ strike, toeOff, ...planted }): Contact => {
    // A frame in the air keeps two contacts apart.
    const start = Math.min(
      down.length - 1,
      Math.max(earliest, strike ? Math.round(strike.frame) : planted.start),
    );
    const end = Math.min(down.length, Math.max(start + 1, toeOff ? Math.round(toeOff.frame) : planted.end));
    earliest = end + 1;
    down.fill(1, start, end);
    const motion = (frame: number): number => heelSpeeds[frame] + toeSpeeds[frame];
    let stillest = planted.start;
    for (let frame = stillest; frame < planted.end; frame++)
      if (motion(frame) < motion(stillest) || Number.isNaN(motion(stillest))) stillest = frame;
    const [heel, toe] = [seen.heel, seen.toe].map((track) => filePoint(track, stillest, placement));
    return {
      start,
      end,
      ...(strike && { strike: { side, kind: 'strike', ...strike } }),
      ...(toeOff && { toeOff: { side, kind: 'toeOff', ...toeOff } }),
      heel: Number.isNaN(heel[0]) ? toe : heel,
      toe: Number.isNaN(toe[0]) ? heel : toe,
    };
  });
  return { contacts, down, speeds: slowerOf(heelSpeeds, toeSpeeds), path: flattened(foot.heel) };
}

/** How many times slower than usual the strides are. A very slow walk's double support would pass for standing. */
function slownessOf(feet: readonly MeasuredFoot[], frameRate: number): number {
  const strides = feet.flatMap(({ contacts }) =>
    contacts.slice(1).map(({ strike }, i) => (strike?.frame ?? NaN) - (contacts[i].strike?.frame ?? NaN)),
  );
  const slowness = seenQuantile(strides, 0.25) / (USUAL_STRIDE_SECONDS * frameRate);
  return slowness > 1 ? Math.min(slowness, MAX_SLOWNESS) : 1;
}

/** A skip in the frame numbers hides when a foot beside it landed or left. */
function clearOfSkips(stance: Stance, clock: FrameClock | undefined, frameRate: number): Stance {
  const reach = Math.ceil(SKIP_SECONDS * frameRate);
  const kept = (moment?: Moment): Moment | undefined => {
    const frame = Math.round(moment?.frame ?? 0);
    return tickAt(clock, frame + reach) - tickAt(clock, frame - reach) === 2 * reach ? moment : undefined;
  };
  return { ...stance, strike: kept(stance.strike), toeOff: kept(stance.toeOff) };
}

function subjectGait(
  seen: FootTracks[],
  placement: Placement,
  found: FoundFeet,
  clock: FrameClock | undefined,
  plates: readonly PlateEdges[],
): SubjectGait {
  const frameRate = placement.frameRate.value;
  const { steadied, speed, isBelt } = findDrift(seen, frameRate);
  const tracks = isBelt ? steadied : seen;
  const stepping = speed > MAX_DRIFT ? steadied : tracks;
  const planted = findContacts(stepping, frameRate);
  const feet: MeasuredFoot[] = [];
  for (const [i, side] of LIMB_SIDES.entries()) {
    const stances = findStances(stepping[i], planted[i].foot, planted[1 - i].foot, frameRate);
    const timed = stances.map((stance) =>
      timedByPlates(clearOfSkips(stance, clock, frameRate), seen[i], plates, placement),
    );
    feet.push(footGait(side, timed, seen[i], tracks[i], placement));
  }
  const phase = gaitPhase(feet[0].down, feet[1].down, frameRate * slownessOf(feet, frameRate));
  const onFloor = findFloorContacts(seen, frameRate, steadied);
  // Where the frame numbers skip, a foot is elsewhere without having slid there.
  for (let frame = 1; clock && frame < phase.length; frame++)
    if (tickAt(clock, frame) - tickAt(clock, frame - 1) !== 1)
      for (const { foot } of onFloor) foot[frame] = 0;
  const [left, right] = feet.map(({ contacts, down, speeds }) => ({ contacts, down, speeds }));
  return {
    ...found,
    left,
    right,
    events: [...left.contacts, ...right.contacts]
      .flatMap(({ strike, toeOff }) => [strike ?? [], toeOff ?? []].flat())
      .sort((a, b) => a.frame - b.frame),
    // Rounding must not leave a left strike just short of a whole turn.
    phase: new Float32Array(phase.length).map((_, frame) =>
      Math.max(0, ((phase[frame] + 1e-6) % (2 * Math.PI)) - 1e-6),
    ),
    ...measureGait(feet, phase, footSlideOf(tracks, frameRate, onFloor), frameRate, clock),
    ...(isBelt && { beltSpeed: speed }),
  };
}

/** The feet, contacts, events, phase and measures of each subject. Root steps are taken as the placement views them. */
export function findGait(given: Clip, givenPlacement: Placement, options: GaitOptions = {}): Gait {
  const { clip, placement, rows } = evenView({ clip: given, placement: givenPlacement });
  const fault = clipFault(clip, placement) ?? (options.feet && choiceFault(clip, options.feet));
  if (fault) return { ok: false, reason: fault };
  const viewed = clip.kind === 'skeleton' ? viewedClip(clip, placement) : clip;
  const found = feetOf(viewed, placement, options.feet);
  if (found.length === 0) return { ok: false, reason: t`Found no pair of feet, by name or by shape.` };
  const plates = clip.kind === 'markers' && !options.ignorePlates ? findPlateEdges(clip, placement) : [];
  const clock = frameClockOf(clip);
  const tracks = readFootTracks(
    viewed,
    placement,
    found.flatMap(({ feet }) => feet),
  );
  const subjects = found.map((feet, index) => {
    const gait = subjectGait(tracks.slice(2 * index, 2 * index + 2), placement, feet, clock, plates);
    return rows ? gaitByRow(gait, rows) : gait;
  });
  return { ok: true, subjects };
}
