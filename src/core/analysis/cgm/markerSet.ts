// Which of a trial's markers play the model's roles, by Plug-in Gait's names, other labs' or the user's mapping.
import { t } from '@vscode/l10n';
import type { ReadonlyVec3 } from 'gl-matrix';
import { quoted } from '../../formats/text/phrases';
import { frameRuns, spreadIndices } from '../../model/frames';
import { vector } from '../../model/geometry';
import type { MarkerTrial } from '../../model/markerTrial';
import { Refusal } from '../../model/refusal';
import { localStart, mirroredNames } from '../../model/sides';
import { subjectsOf } from '../links/subjects';

/** Names without their side, punctuation and case, the likeliest first. `a+b` is midway between two markers. */
const LANDMARKS = {
  ASI: 'asi asis ias',
  PSI: 'psi psis ips backasis',
  THI: 'thi bar1 wand1 thighwand thigh thighlateral',
  KNE: 'kne fle lfe lfc lkn lkne knel kneelat kneelateral latknee lepi kl knee1 knee',
  TIB: 'tib bar2 wand2 shankwand sha shank shanklateral',
  ANK: 'ank fal lm lma lmal lak ankl anklelat anklelateral latankle al ane mall ankle',
  HEE: 'hee heel fcc cal calc',
  TOE: 'toe fm2 mt2 met2 toe2 to fm1+fm5 mt1+mt5 mfh1+mfh5 toemed+toelat toem+toel',
  KNM: 'knm fme mfe mfc mkn mkne knem kneemed kneemedial medknee mepi km knein kni',
  MED: 'med mma tam mm mmal mak ankm anklemed anklemedial medankle am ani malm ankin',
  // The three markers of a knee alignment device.
  KAX: 'kax',
  KD1: 'kd1',
  KD2: 'kd2',
} as const;
const SACRUM = 'sacr sacrum vsac vsacral sacral';

/** Where a set has no wand, any marker on the segment serves, once it is known how far round the segment it is. */
const WAND_STAND_INS: Partial<Record<Landmark, string>> = {
  THI: `${LANDMARKS.KNM} th1 thi1 thigh1 t1 thlp thol thighupper thighupperc antfem ftc gt grt trc tro`,
  TIB: `${LANDMARKS.MED} sk1 tb1 sh1 shank1 leg1 s1 tilat shaol shankupper shankupperc anttib midshank shn ttc tub fib fax`,
};

export type SideLetter = 'L' | 'R';
export const SIDE_LETTERS = ['L', 'R'] as const;
export type Landmark = keyof typeof LANDMARKS;
export type MarkerRole = `${SideLetter}${Landmark}` | 'SACR';
const bothSides = (...landmarks: Landmark[]): MarkerRole[] =>
  landmarks.flatMap((each) => [`L${each}`, `R${each}`] as const);
export const WALKING_ROLES: readonly MarkerRole[] = [
  ...bothSides('ASI', 'PSI'),
  'SACR',
  ...bothSides('THI', 'KNE', 'TIB', 'ANK', 'HEE', 'TOE'),
];
export const MEDIAL_ROLES: readonly MarkerRole[] = bothSides('KNM', 'MED');
export const MARKER_ROLES: readonly MarkerRole[] = [
  ...WALKING_ROLES,
  ...MEDIAL_ROLES,
  ...bothSides('KAX', 'KD1', 'KD2'),
];

/** The marker for each role that is not found by itself. One side's also serves the other, with its side swapped. */
export type MarkerMap = Readonly<Partial<Record<MarkerRole, string>>>;

/** One subject's markers. */
export interface MarkerSet {
  readonly subject: string;
  /** What its labels start with, such as `Anna:`. */
  readonly prefix: string;
  /** Indices of points, whose mean stands for the role. */
  readonly points: Readonly<Partial<Record<MarkerRole, readonly number[]>>>;
  /** The wands for which another marker stands in. */
  readonly standIns: readonly MarkerRole[];
}

/** In mm. NaN for a marker that is missing. */
export type Pose = Readonly<Record<MarkerRole, ReadonlyVec3>>;

type Markers = Pick<MarkerTrial, 'points' | 'subjects' | 'frameCount' | 'readPositions'>;

const SAMPLED_FRAMES = 200;
const plain = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

/** A labelled marker that is never seen must not hide another that could play its role. */
function seenPoints(trial: Markers): Set<number> {
  const seen = new Set<number>();
  for (const frame of spreadIndices(trial.frameCount, SAMPLED_FRAMES)) {
    const positions = trial.readPositions(frame, 1);
    for (const point of trial.points.keys()) if (Number.isFinite(positions[point * 3])) seen.add(point);
  }
  return seen;
}

function spellings(stem: string, side: string): string[] {
  const words = { L: ['l', 'left', 'lt'], R: ['r', 'right', 'rt'] }[side];
  return words ? words.flatMap((word) => [word + stem, stem + word]) : [stem];
}

function allFound(points: readonly (number | undefined)[]): number[] | undefined {
  const found = points.filter((point) => point !== undefined);
  return found.length === points.length ? found : undefined;
}

function markerSetOf(trial: Markers, subject: string, own: readonly number[], map: MarkerMap): MarkerSet {
  const prefixOf = (point: number): string => {
    const { name, subject: owner } = trial.points[point];
    return trial.subjects[owner]?.labelPrefix || name.slice(0, localStart(name));
  };
  const localName = (point: number): string => trial.points[point].name.slice(prefixOf(point).length);
  const byPlainName = new Map(own.toReversed().map((point) => [plain(localName(point)), point]));
  const exactly = (name: string): number | undefined =>
    own.find((point) => name === localName(point) || name === trial.points[point].name) ??
    own.find((point) => name.toLowerCase() === localName(point).toLowerCase());
  const named = (text: string): number[] | undefined =>
    allFound([exactly(text)]) ?? allFound(text.split('+').map(exactly));
  const mirrored = (text: string): number[] | undefined =>
    allFound(
      text.split('+').map((name) =>
        mirroredNames(name)
          .map(exactly)
          .find((point) => point !== undefined),
      ),
    );
  const known = (stems: string, side: string): number[] | undefined => {
    const spelt = (stem: string): number | undefined =>
      byPlainName.get(spellings(stem, side).find((name) => byPlainName.has(name)) ?? ' ');
    return stems
      .split(' ')
      .map((stem) => allFound(stem.split('+').map(spelt)))
      .find(Boolean);
  };

  const points: Partial<Record<MarkerRole, readonly number[]>> = {};
  const standIns: MarkerRole[] = [];
  for (const role of MARKER_ROLES) {
    const [side, landmark] = [role[0], role.slice(1) as Landmark];
    const given = map[role];
    const twin = role === 'SACR' ? undefined : map[`${side === 'L' ? 'R' : 'L'}${landmark}`];
    if (given !== undefined) points[role] = named(given);
    else points[role] = (twin && mirrored(twin)) || known(LANDMARKS[landmark] ?? SACRUM, side);
    const others = WAND_STAND_INS[landmark];
    if (points[role] || !others) continue;
    points[role] = known(others, side);
    standIns.push(role);
  }
  return { subject, prefix: prefixOf(points.LASI?.[0] ?? own[0]), points, standIns };
}

/** The roles without which a side has no angles at all, as far as the set lacks them. */
export function missingForHip({ points }: MarkerSet, side: SideLetter): string[] {
  const hasBack = points.SACR || (points.LPSI && points.RPSI);
  const needed = ['LASI', 'RASI', `${side}THI`, `${side}KNE`] as const;
  return [...needed.filter((role) => !points[role]), ...(hasBack ? [] : [t`LPSI and RPSI or SACR`])];
}

export function hasLeg(set: MarkerSet): boolean {
  return SIDE_LETTERS.some((side) => missingForHip(set, side).length === 0);
}

/** One for each subject that has markers, be they the model's or not. */
export function markerSets(trial: Markers, map: MarkerMap = {}): MarkerSet[] {
  const { names, ofPoint } = subjectsOf(trial);
  const seen = [...seenPoints(trial)].sort((a, b) => a - b);
  return names.flatMap((subject, index) => {
    const own = seen.filter((point) => ofPoint[point] === index);
    return own.length > 0 ? [markerSetOf(trial, subject, own, map)] : [];
  });
}

export function requireMapped(sets: readonly MarkerSet[], map: MarkerMap): void {
  for (const role of MARKER_ROLES) {
    const name = map[role];
    if (name !== undefined && !sets.some((set) => set.points[role] && !set.standIns.includes(role)))
      throw new Refusal('bad-request', t`${role} is mapped to ${quoted(name)}, and no such marker is seen.`);
  }
}

/** As a `MarkerMap` would give it. */
export function markerName(
  { points }: Pick<Markers, 'points'>,
  set: MarkerSet,
  role: MarkerRole,
): string | undefined {
  const local = (name: string): string =>
    name.startsWith(set.prefix) ? name.slice(set.prefix.length) : name;
  return set.points[role]?.map((point) => local(points[point].name)).join('+');
}

const MISSING = vector(NaN, NaN, NaN);

/** The poses of a run of frames, in turn. `millimetres` is the length of the file's unit. */
export function* posesOf(
  trial: Markers,
  { points }: MarkerSet,
  millimetres: number,
  firstIndex = 0,
  frameCount = trial.frameCount,
): Generator<Pose> {
  const stride = trial.points.length * 3;
  const empty = Object.fromEntries(MARKER_ROLES.map((role) => [role, MISSING])) as Pose;
  const found = MARKER_ROLES.flatMap((role) => (points[role] ? [[role, points[role]] as const] : []));
  for (const [first, count] of frameRuns(frameCount, stride)) {
    const positions = trial.readPositions(firstIndex + first, count);
    for (let start = 0; start < count * stride; start += stride) {
      const pose = { ...empty };
      for (const [role, indices] of found) {
        const place = vector();
        for (const point of indices)
          for (let axis = 0; axis < 3; axis++)
            place[axis] += (positions[start + point * 3 + axis] * millimetres) / indices.length;
        pose[role] = place;
      }
      yield pose;
    }
  }
}
