import { seenMedian, seenQuantile } from '../../model/arithmetic';
import { spreadIndices } from '../../model/frames';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { pointRigs } from '../../model/humanoid/rig';
import { type Humanoid, LIMB_SIDES, type Role } from '../../model/humanoid/roles';
import type { MarkerTrial } from '../../model/markerTrial';
import { wordsOf } from '../../model/sides';
import type { Placement } from '../../model/placement';
import { derivedPoints } from '../links/derivedPoints';
import { subjectsOf } from '../links/subjects';
import { type BodyPart, bodyPartOf } from '../placement/bodyParts';
import type { Track } from './contacts';
import { distanceOf, putMarker } from './footTracks';
import type { Feet, SubjectGait } from './gait';
import { type Ends, heelsFirst, orientFeet } from './orientFeet';

export type FoundFeet = Pick<SubjectGait, 'subject' | 'feet' | 'feetFrom'>;

const SAMPLED_FRAMES = 96;
/** A marker seen in less than this share of the frames that the subject's best is seen in does not serve. */
const MIN_SEEN = 0.4;
/** The best first, tried on each word of a name without its side. */
const HEEL_WORDS = [/^(?:hee|fcc)/, /^cal(?!f)/, /^(?:ank|mall|fal$)/];
const TOE_WORDS = [/^to(?:e|$)/, /^(?:met|mt|fm$|ball|forefoot)/];
/** Shares of the subject's height: how far above the lowest marker a foot's lie, and how far from it the other foot's. */
const FOOT_HEIGHT = 0.08;
const FEET_APART = 0.7;
/** The spans, in the same shares, that hold the markers about the knees and those about the hips. */
const KNEE_LEVELS = [0.18, 0.38];
const HIP_LEVELS = [0.45, 0.7];
const MAX_IN_SPAN = 20;
/** Metres. Anything lower is a prop, and two markers whose distance varies more are not on one foot. */
const MIN_HEIGHT = 0.4;
const MAX_FOOT_VARIATION = 0.06;
const LONGEST_FOOT = 0.35;
const MIN_MARKERS = 6;

interface Marker {
  readonly index: number;
  readonly name: string;
  readonly part: BodyPart | undefined;
  /** The sampled frames. */
  readonly track: Track;
  readonly heights: Float32Array;
  readonly seenCount: number;
}

function leastBy<T>(items: readonly T[], cost: (item: T) => number): T | undefined {
  const costs = items.map(cost);
  const least = costs.reduce((best, value) => (value < best ? value : best), Infinity);
  return items[costs.indexOf(least)];
}

const distancesOf = (a: Marker, b: Marker): Float32Array =>
  a.heights.map((_, frame) => distanceOf(a.track, frame, b.track, frame));
const usualDistance = (a: Marker, b: Marker): number => seenMedian(distancesOf(a, b));

/** How much the distance between two markers varies. */
function variationOf(a: Marker, b: Marker): number {
  const distances = distancesOf(a, b);
  return seenQuantile(distances, 0.95) - seenQuantile(distances, 0.05);
}

const furthestFrom = (from: Marker, among: readonly Marker[]): Marker =>
  leastBy(among, (to) => -usualDistance(from, to)) ?? from;

/** The two markers of a foot that are furthest apart. The heel is the one that rises higher. */
function endsOf(group: readonly Marker[]): [heel: Marker, toe: Marker] {
  const one = furthestFrom(group[0], group);
  const other = furthestFrom(one, group);
  return seenQuantile(one.heights, 0.95) > seenQuantile(other.heights, 0.95) ? [one, other] : [other, one];
}

function namedLike(markers: readonly Marker[], patterns: readonly RegExp[]): Marker | undefined {
  for (const pattern of patterns) {
    const matches = markers.filter(({ name }) =>
      wordsOf(name).some(
        (word) => pattern.test(word) || pattern.test(word.replace(/^(?:left|right|l|r)/, '')),
      ),
    );
    if (matches.length > 0) return leastBy(matches, ({ seenCount }) => -seenCount);
  }
  return undefined;
}

function feetOf(ends: readonly Ends<Marker>[]): Feet {
  const [left, right] = ends.map(([heel, toe]) => ({ heel: heel.index, toe: toe.index }));
  return [left, right];
}

/** The points that the humanoid map puts at a foot's joints. */
interface FootJoints {
  readonly ankle?: Marker;
  readonly toes?: Marker;
}

function footJoints(markers: readonly Marker[], { roles }: Humanoid): FootJoints[] {
  const markerAt = (role: Role): Marker | undefined =>
    markers.find(({ index }) => index === roles.get(role)?.index);
  return LIMB_SIDES.map((side) => ({ ankle: markerAt(`${side}Foot`), toes: markerAt(`${side}Toes`) }));
}

/**
 * Joints come from the humanoid map, and markers on the skin from `HEEL_WORDS` and `TOE_WORDS`. Names such as
 * `LFT1` to `LFT3` give the foot, and leave its ends a guess.
 */
function footByNames(
  ofSide: readonly Marker[],
  { ankle, toes }: FootJoints = {},
): { ends: Ends<Marker>; isGuess: boolean } | undefined {
  const onFoot = ofSide.filter(({ part }) => part === 'ankle' || part === 'toe');
  const heel = namedLike(onFoot, HEEL_WORDS) ?? ankle;
  // A label cut to four letters, such as `L.TO`, names no part.
  const toe = toes ?? namedLike([...onFoot, ...ofSide.filter(({ part }) => !part)], TOE_WORDS);
  if (onFoot.length === 0 && !ankle) return undefined;
  const across = (from: Marker): Marker => furthestFrom(from, onFoot);
  const ends: Ends<Marker> = heel ? [heel, toe ?? across(heel)] : toe ? [across(toe), toe] : endsOf(onFoot);
  return { ends, isGuess: !heel && !toe };
}

function feetByNames(
  markers: readonly Marker[],
  figures: readonly Humanoid[],
  placement: Placement,
): Feet | undefined {
  const joints = figures
    .map((figure) => footJoints(markers, figure))
    // Numbered markers down a shin can be spaced like the joints of a leg.
    .find((feet) => feet.every(({ ankle }) => ankle && ankle.part !== 'shank'));
  const [left, right] = LIMB_SIDES.map((side, at) =>
    footByNames(
      markers.filter(({ index }) => placement.sides[index] === side),
      joints?.[at],
    ),
  );
  if (!left || !right) return undefined;
  const ends = [left.ends, right.ends];
  return feetOf(left.isGuess && right.isGuess ? heelsFirst(ends) : ends);
}

/** Those whose points a file lists as one subject's, but with a prefix such as `P1_`. */
function peopleIn(markers: readonly Marker[]): { name: string; markers: Marker[] }[] {
  return pointRigs(markers.map(({ name }) => name)).flatMap((rig) => {
    const [prefix, ...others] = rig.map(({ name }) => name.split(/[_. ]/)[0]);
    return others.every((other) => other === prefix)
      ? [{ name: prefix, markers: rig.map(({ index }) => markers[index]) }]
      : [];
  });
}

/** The feet are the two rigid groups among the lowest markers that move. */
function feetByShape(markers: readonly Marker[], placement: Placement): Feet | undefined {
  const travels = markers.map(({ track, heights }) => {
    const first = heights.findIndex((height) => !Number.isNaN(height));
    return seenQuantile(
      heights.map((_, frame) => distanceOf(track, first, track, frame)),
      0.9,
    );
  });
  // Markers that lie on the floor of the lab.
  const minTravel = seenQuantile(travels, 0.75) / 20;
  const moving = markers.filter((_, i) => travels[i] >= minTravel);
  const levels = moving.map(({ heights }) => seenQuantile(heights, 0.25));
  const bottom = seenQuantile(levels, 0);
  const height = seenQuantile(levels, 1) - bottom;
  const floor = placement.floor * placement.unit.value.metres;
  if (moving.length < MIN_MARKERS || !(height > MIN_HEIGHT) || bottom > floor + MIN_HEIGHT) return undefined;
  // A set may end at the pelvis.
  const stature = Math.max(height, 1.5);
  const reach = FOOT_HEIGHT * stature;
  const low = moving.filter(
    ({ part }, i) => levels[i] < bottom + reach && (!part || ['ankle', 'toe', 'shank'].includes(part)),
  );
  const first = leastBy(low, ({ heights }) => seenQuantile(heights, 0.25));
  if (!first) return undefined;
  const near = low.filter((marker) => marker !== first && usualDistance(first, marker) < FEET_APART * height);
  const second = leastBy(near, (marker) => -variationOf(first, marker));
  if (!second) return undefined;
  const ends = [
    [first, second],
    [second, first],
  ].map(([seed, other]) => {
    const isOnFoot = (marker: Marker): boolean =>
      variationOf(seed, marker) < Math.min(MAX_FOOT_VARIATION, variationOf(other, marker)) &&
      usualDistance(seed, marker) < LONGEST_FOOT;
    return endsOf([seed, ...near.filter(isOnFoot)]);
  });
  const [knees, aboutHips] = [KNEE_LEVELS, HIP_LEVELS].map(([least, most]) => {
    const within = moving.filter(
      (_, i) => levels[i] - bottom > least * stature && levels[i] - bottom < most * stature,
    );
    return spreadIndices(within.length, MAX_IN_SPAN).map((i) => within[i]);
  });
  const variationToKnee = (marker: Marker): number =>
    seenQuantile(
      knees.map((knee) => variationOf(marker, knee)),
      0,
    );
  // Hands hang as low as the hips, but do not keep their distance from a knee.
  const variations = aboutHips.map(variationToKnee);
  const usualVariation = seenMedian(variations);
  const hips = aboutHips.filter((_, i) => variations[i] <= usualVariation);
  // A toe is further from the ankle than a heel is, so it swings further to and from the knee.
  const likely = ends.map(([a, b]): Ends<Marker> =>
    hips.length > 0 && variationToKnee(a) > variationToKnee(b) ? [b, a] : [a, b],
  );
  return feetOf(orientFeet(likely, knees, hips, placement));
}

/** The feet of each subject that has any. */
export function findMarkerFeet(trial: MarkerTrial, placement: Placement): FoundFeet[] {
  const frames = spreadIndices(trial.frameCount, SAMPLED_FRAMES);
  const tracks = trial.points.map(() => new Float32Array(frames.length * 3));
  for (const [sample, frame] of frames.entries()) {
    const positions = trial.readPositions(frame, 1);
    tracks.forEach((track, point) =>
      putMarker(track, sample, positions.subarray(point * 3, point * 3 + 3), placement),
    );
  }
  const { names, ofPoint } = subjectsOf(trial);
  const figures = findHumanoids(trial).filter(({ foundBy }) => foundBy === 'names');
  const derived = derivedPoints(trial.points);
  // Software places an ankle's joint centre, but it serves where no marker does.
  for (const { roles } of figures)
    for (const side of LIMB_SIDES) {
      const ankle = roles.get(`${side}Foot`);
      if (ankle) derived[ankle.index] = false;
    }
  const bySubject = names.map((): Marker[] => []);
  trial.points.forEach(({ name }, index) => {
    if (ofPoint[index] < 0 || derived[index]) return;
    const heights = tracks[index].filter((_, i) => i % 3 === 1);
    const seenCount = heights.filter((height) => !Number.isNaN(height)).length;
    bySubject[ofPoint[index]].push({
      index,
      name,
      part: bodyPartOf(name),
      track: tracks[index],
      heights,
      seenCount,
    });
  });
  const found: FoundFeet[] = [];
  for (const [index, all] of bySubject.entries()) {
    const mostSeen = all.reduce((most, { seenCount }) => Math.max(most, seenCount), 1);
    const markers = all.filter(({ seenCount }) => seenCount >= MIN_SEEN * mostSeen);
    const people = peopleIn(markers).flatMap((person): FoundFeet[] => {
      const feet = feetByNames(person.markers, figures, placement);
      return feet ? [{ subject: person.name, feet, feetFrom: 'names' }] : [];
    });
    if (people.length > 1) {
      found.push(...people);
      continue;
    }
    const named = feetByNames(markers, figures, placement);
    const feet = named ?? feetByShape(markers, placement);
    if (feet) found.push({ subject: names[index], feet, feetFrom: named ? 'names' : 'shape' });
  }
  return found;
}
