// Cuts a trial into strides, by its stored events where it has some, and measures each.
import { t } from '@vscode/l10n';
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { clamp, valueAt } from '../../model/arithmetic';
import type { Clip } from '../../model/clip';
import { evenView } from '../../model/evenSteps';
import { eventMeaning } from '../../model/eventNames';
import { firstIndexWhere } from '../../model/firstIndexWhere';
import { minus, withLength } from '../../model/geometry';
import { LIMB_SIDES, type LimbSide } from '../../model/humanoid/roles';
import type { Placement } from '../../model/placement';
import { AXES, type Vec3 } from '../../model/skeleton';
import { findDrift } from '../gait/belt';
import type { FootTracks, Track } from '../gait/contacts';
import { filePoint, readFootTracks } from '../gait/footTracks';
import { caveatOf, type GaitEvent, type SubjectGait } from '../gait/gait';
import { movedSpan, withMovedEvents } from '../gait/gaitByRow';
import { findPlateEdges, type PlateEdges } from '../gait/plateEvents';
import { subjectsOf } from '../links/subjects';
import { viewedClip } from '../placement/rootView';
import { type EventSource, eventSourceOf, type Stride } from './cycles';
import { parametersOf } from './strideParameters';

/** Two events of one foot and kind this near are the same event. Even a sprint's stride is twice as long. */
const SAME_EVENT_SECONDS = 0.2;
const MAX_STORED_STRIDE_SECONDS = 6;
/** Times are stored in single precision, so an event on the first or last frame can lie just outside. */
const FRAME_ROUNDING = 0.01;
/** A plate's load must begin and end this near to the stance's events. */
const LOAD_SECONDS = 0.1;

/** A foot lands at about the body's speed or less, and swings at over three times that. */
const SWING_SPEED_RATIO = 2.2;
/** In m/s. */
const MIN_SWING_SPEED = 2;

interface Timed extends Pick<GaitEvent, 'side' | 'kind' | 'frame'> {
  readonly isStored?: boolean;
}

/** Events by foot and kind, each in order of time. */
class Timeline {
  private readonly lists = new Map<string, Timed[]>();

  constructor(events: readonly Timed[]) {
    for (const event of events.toSorted((a, b) => a.frame - b.frame))
      this.of(event.side, event.kind).push(event);
  }

  of(side: LimbSide, kind: Timed['kind']): Timed[] {
    const list = this.lists.get(side + kind) ?? [];
    this.lists.set(side + kind, list);
    return list;
  }

  /** Ends excluded. */
  between(side: LimbSide, kind: Timed['kind'], from: number, to: number): Timed[] {
    const list = this.of(side, kind);
    const [first, end] = [
      firstIndexWhere(list.length, (index) => list[index].frame > from),
      firstIndexWhere(list.length, (index) => list[index].frame >= to),
    ];
    return list.slice(first, end);
  }

  near({ side, kind, frame }: Timed, reach: number): Timed[] {
    return this.between(side, kind, frame - reach, frame + reach);
  }
}

const otherSide = (side: LimbSide): LimbSide => (side === 'left' ? 'right' : 'left');

/** The subject's strikes and foot offs. One that names no side is of the foot that the motion shows then. */
function storedEvents(clip: Clip, { subject, isAlone }: Walker, detected: Timeline, reach: number): Timeline {
  const people = clip.kind === 'markers' ? subjectsOf(clip).names : [];
  const last = clip.frameCount - 1;
  const events = (clip.events ?? []).flatMap((event): Timed[] => {
    const { side: named, kind } = eventMeaning(event);
    const frame = clamp(event.frame - clip.firstFrame, 0, last);
    const isOwn = event.subject && people.includes(event.subject) ? event.subject === subject : isAlone;
    if (!kind || !isOwn || Math.abs(event.frame - clip.firstFrame - frame) > FRAME_ROUNDING) return [];
    const sides = named
      ? [named]
      : LIMB_SIDES.filter((side) => detected.near({ side, kind, frame }, reach).length > 0);
    return sides.length === 1 ? [{ side: sides[0], kind, frame, isStored: true }] : [];
  });
  // The last of repeats counts: a C3D's header, which comes first, holds older copies of its events.
  const places = new Map(events.map((event, index) => [event, index]));
  const all = new Timeline(events);
  return new Timeline(
    events.filter((event, index) =>
      all.near(event, reach).every((other) => (places.get(other) ?? 0) <= index),
    ),
  );
}

interface Events {
  readonly stored: Timeline;
  readonly detected: Timeline;
  readonly reach: number;
}

/** Those stored within a stride, or else those that the motion shows. */
function within({ stored, detected }: Events, ...range: Parameters<Timeline['between']>): Timed[] {
  const found = stored.between(...range);
  return found.length > 0 ? found : detected.between(...range);
}

/** A lab marks the strides that it trusts, so where a side has any, the motion adds none. */
function strikePairs(events: Events, side: LimbSide, gait: SubjectGait | undefined, rate: number): Timed[][] {
  const { stored, detected, reach } = events;
  const strikes = stored.of(side, 'strike');
  const isOneStride = (from: number, to: number): boolean => {
    const [own, opposite] = [side, otherSide(side)].map(
      (each) => detected.between(each, 'strike', from + reach, to - reach).length,
    );
    const storedOpposite = stored.between(otherSide(side), 'strike', from, to).length;
    // Often just the steps on force plates are marked, and those between them are not.
    const skipsOne = own > 0 && (opposite > 1 || storedOpposite === 0);
    const hasOneStance = stored.between(side, 'toeOff', from, to).length < 2;
    // Some labs mark the steady part of a static trial with two strikes.
    const isStanding =
      gait && within(events, side, 'toeOff', from, to).length + opposite + storedOpposite === 0;
    return (
      !isStanding &&
      hasOneStance &&
      storedOpposite < 2 &&
      !skipsOne &&
      to - from < MAX_STORED_STRIDE_SECONDS * rate
    );
  };
  const marked = strikes
    .slice(1)
    .map((end, index) => [strikes[index], end])
    .filter(([from, to]) => isOneStride(from.frame, to.frame));
  if (marked.length > 0) return marked;
  const strikeAt = (frame: number): Timed =>
    stored.near({ side, kind: 'strike', frame }, reach).at(0) ?? { side, kind: 'strike', frame };
  return (gait?.strides ?? [])
    .filter((each) => each.side === side)
    .map(({ start, end }) => [start, end].map(strikeAt));
}

/** The plates that bear one stance from start to end, with the whole foot on them. `foot` is in the file's axes. */
function platesUnder(
  plates: readonly PlateEdges[],
  [strike, footOff]: readonly [number, number],
  foot: readonly Vec3[],
  slack: number,
): number[] {
  const seen = foot.filter(([x]) => !Number.isNaN(x));
  const touched = plates
    .filter(({ isUnder }) => seen.length === 0 || seen.some(isUnder))
    .map((plate) => ({
      ...plate,
      loads: plate.loads.filter(([start, end]) => end > strike + slack && start < footOff - slack),
    }))
    .filter(({ loads }) => loads.length > 0);
  const isOwn = ({ loads }: PlateEdges): boolean =>
    loads.every(([start, end]) => start > strike - slack && end < footOff + slack);
  // With no markers to say where the foot is, the other foot's plates are known by their timing.
  const own = seen.length === 0 ? touched.filter(isOwn) : touched;
  const bounds = own.flatMap(({ loads }) => loads.flat());
  const isWhole =
    own.every(isOwn) &&
    Math.min(...bounds) < strike + slack &&
    Math.max(...bounds) > footOff - slack &&
    seen.every((point) => own.some(({ isUnder }) => isUnder(point)));
  return isWhole ? own.map(({ plate }) => plate) : [];
}

/** Whose strides are wanted. */
export interface Walker {
  readonly subject: string;
  /** Absent where no feet are found. Stored events then still give times and curves. */
  readonly gait?: SubjectGait;
  /** Events and measurements that name nobody are this subject's. */
  readonly isAlone: boolean;
}

export interface FoundStrides {
  readonly strides: readonly Stride[];
  readonly plates: readonly PlateEdges[];
  /** By a stride's name: the way that it goes and the way towards the other foot, as unit vectors in the file's axes. */
  readonly directions: ReadonlyMap<string, readonly [forward: ReadonlyVec3, medial: ReadonlyVec3]>;
  readonly notes: readonly string[];
  readonly caveat?: string;
}

function pointAt(track: Track | undefined, frame: number): Vec3 {
  const [x, y, z] = AXES.map((axis) => (track ? valueAt(track, frame, 3, axis) : NaN));
  return [x, y, z];
}

function onFloor(track: Track | undefined, frame: number): Vec3 {
  const [x, , z] = pointAt(track, frame);
  return [x, 0, z];
}

/** Whether the foot is in full swing at a stored strike, which is then a slip of the mouse or a mark for the trial's end. */
function hasStrayStrike(
  strikes: readonly Timed[],
  foot: FootTracks,
  { detected, reach }: Events,
  rate: number,
): boolean {
  const last = foot.toe.length / 3 - 1;
  const speed = (track: Track, from: number, to: number): number =>
    (vec3.distance(onFloor(track, from), onFloor(track, to)) * rate) / (to - from);
  const limit = Math.max(
    MIN_SWING_SPEED,
    SWING_SPEED_RATIO * speed(foot.toe, strikes[0].frame, strikes[1].frame),
  );
  return strikes.some((strike) => {
    const from = Math.min(strike.frame, last - 1);
    const seen = [foot.heel, foot.toe].map((track) => speed(track, from, from + 1)).filter(Number.isFinite);
    const isSwinging = seen.length > 0 && Math.min(...seen) > limit;
    return strike.isStored && isSwinging && detected.near(strike, reach).length === 0;
  });
}

function basisNotes({ unit, frameRate }: Placement, gait: SubjectGait | undefined): string[] {
  return [
    frameRate.source === 'assumed' && t`Times and speeds rest on an assumed frame rate.`,
    unit.source === 'assumed' && t`Lengths and speeds rest on an assumed unit.`,
    !gait && t`No feet were found among the markers, so there are no lengths.`,
    gait?.feetFrom === 'shape' && t`The feet, and which is left, are guessed from the figure's shape.`,
    gait?.beltSpeed !== undefined &&
      t`Measured against a floor that moves at ${gait.beltSpeed.toFixed(2)} m/s.`,
  ].filter((note) => note !== false);
}

export function findStrides(
  clip: Clip,
  placement: Placement,
  walker: Walker,
  { ignoreEvents = false } = {},
): FoundStrides {
  const even = evenView({ clip, placement });
  const { rows } = even;
  if (!rows) return evenStrides(clip, placement, walker, ignoreEvents);
  const gait = walker.gait && withMovedEvents(walker.gait, rows.frameAt);
  const found = evenStrides(even.clip, even.placement, { ...walker, gait }, ignoreEvents);
  return { ...found, strides: found.strides.map((stride) => movedSpan(stride, rows.rowAt)) };
}

function evenStrides(clip: Clip, placement: Placement, walker: Walker, ignoreEvents: boolean): FoundStrides {
  const { gait } = walker;
  const rate = placement.frameRate.value;
  const reach = SAME_EVENT_SECONDS * rate;
  const detected = new Timeline(gait?.events ?? []);
  const stored = ignoreEvents ? new Timeline([]) : storedEvents(clip, walker, detected, reach);
  const events = { stored, detected, reach };
  const viewed = clip.kind === 'skeleton' ? viewedClip(clip, placement) : clip;
  const seen = gait ? readFootTracks(viewed, placement, gait.feet) : [];
  const feet: readonly FootTracks[] = gait?.beltSpeed === undefined ? seen : findDrift(seen, rate).steadied;
  const plates = clip.kind === 'markers' ? findPlateEdges(clip, placement) : [];
  const inFile = (point: Vec3): Vec3 => filePoint(Float32Array.from(point), 0, placement);
  const directions = new Map<string, readonly [ReadonlyVec3, ReadonlyVec3]>();

  const pairs = LIMB_SIDES.map((side) => strikePairs(events, side, gait, rate));
  // Where the motion shows no stride, it cannot overrule the lab.
  const sound = pairs.map((own, index) =>
    own.filter((strikes) => !gait?.strides.length || !hasStrayStrike(strikes, feet[index], events, rate)),
  );
  const notes = basisNotes(placement, gait);
  if (sound.flat().length < pairs.flat().length)
    notes.push(t`A stored strike lies in the foot's full swing, so its strides are passed over.`);

  const strides = LIMB_SIDES.flatMap((side, index) =>
    sound[index].map((strikes, place): Stride => {
      const name = `${side[0].toUpperCase()}${place + 1}`;
      const [start, end] = strikes.map(({ frame }) => frame);
      const footOff = within(events, side, 'toeOff', start, end).at(-1);
      const oppositeStrike = within(events, otherSide(side), 'strike', start, end).at(0);
      const oppositeOff = within(events, otherSide(side), 'toeOff', start, oppositeStrike?.frame ?? start).at(
        0,
      );
      const seconds = (event?: Timed): number => ((event?.frame ?? NaN) - start) / rate;
      const [own, other] = [feet.at(index), feet.at(1 - index)];
      const [from, to] = [start, end].map((frame) => onFloor(own?.toe, frame));
      const middle = (start + (footOff?.frame ?? NaN)) / 2;

      const forward = minus(to, from);
      const toes = minus(onFloor(own?.toe, middle), onFloor(own?.heel, middle));
      // Walking backwards, the other foot is on the opposite side of the path.
      const turn = (side === 'right' ? 1 : -1) * (vec3.dot(forward, toes) < 0 ? -1 : 1);
      const unit = (way: Vec3): ReadonlyVec3 => withLength(inFile(way));
      if (vec3.length(forward) > 0)
        directions.set(name, [
          unit([forward[0], 0, forward[2]]),
          unit([turn * forward[2], 0, -turn * forward[0]]),
        ]);

      const sources = [...strikes, footOff, oppositeStrike, oppositeOff].flatMap((event) =>
        event ? [{ eventsFrom: (event.isStored ? 'stored' : 'detected') as EventSource }] : [],
      );
      const times = {
        oppositeOff: seconds(oppositeOff),
        oppositeStrike: seconds(oppositeStrike),
        footOff: seconds(footOff),
        end: seconds(strikes[1]),
      };
      const foot = [seen.at(index)?.heel, seen.at(index)?.toe].map((track) => inFile(pointAt(track, middle)));
      return {
        name,
        side,
        start,
        end,
        eventsFrom: eventSourceOf(sources) ?? 'detected',
        parameters: parametersOf(times, [from, to, onFloor(other?.toe, oppositeStrike?.frame ?? NaN)]),
        plates: footOff ? platesUnder(plates, [start, footOff.frame], foot, LOAD_SECONDS * rate) : [],
      };
    }),
  );
  strides.sort((a, b) => a.start - b.start);
  const caveat =
    gait && eventSourceOf(strides) === 'detected' ? caveatOf(gait.events, gait.measures, rate) : undefined;
  return { strides, plates, directions, notes, caveat };
}
