import { t } from '@vscode/l10n';
import { counted } from '../formats/text/phrases';
import { median, sum, toDigits } from '../model/arithmetic';
import { groupBy } from '../model/groupBy';
import type { ClipMeasures, ClipRow } from './clipRow';

export interface SkeletonGroup {
  /** A row's `clip.skeletonKey`. */
  readonly key: string;
  /** `A` for the largest group, then `B`… `Z`, `AA`. */
  readonly name: string;
  readonly kind: ClipMeasures['kind'];
  readonly jointCount: number;
  readonly fileCount: number;
}

export interface Outlier {
  readonly kind:
    | 'unreadable'
    | 'no-skeleton'
    | 'rate'
    | 'skeleton'
    | 'scale'
    | 'duplicates'
    | 'quality'
    | 'not-scanned';
  /** Plain text, such as `3 clips at 30 fps, where most are at 120 fps`. */
  readonly message: string;
  /** Rows' paths, in order. */
  readonly paths: readonly string[];
  /** For duplicates: the same paths, as sets of equal files. */
  readonly sets?: readonly (readonly string[])[];
}

export interface Audit {
  readonly fileCount: number;
  /** Files with at least one frame. */
  readonly clipCount: number;
  readonly frameCount: number;
  readonly totalSeconds: number;
  /** The part of `totalSeconds` that rests on an assumed rate. */
  readonly assumedSeconds: number;
  readonly errorCount: number;
  readonly warningCount: number;
  /** The largest first. */
  readonly groups: readonly SkeletonGroup[];
  readonly standouts: readonly Outlier[];
}

type ReadRow = ClipRow & { readonly clip: ClipMeasures };

/** Rates this close are one rate, rounded: a frame time of 0.0083 s gives 120.5 fps, and 0.033 s gives 30.3. */
const RATE_TOLERANCE = 0.0125;
/** Adults and children differ by less; the nearest units, CMU's and inches, by 2.2. */
const SCALE_FACTOR = 2;
/** Beyond these, the odd rates or skeletons share one line. */
const MAX_LINES = 5;

/** Rows without a key are left out. */
function groupsOf<Row>(rows: readonly Row[], keyOf: (row: Row) => unknown): Row[][] {
  return [...groupBy(rows, keyOf)].flatMap(([key, group]) => (key === undefined ? [] : [group]));
}

const largestFirst = <Row>(groups: Row[][]): Row[][] => groups.sort((a, b) => b.length - a.length);
const pathsOf = (rows: readonly ClipRow[]): string[] => rows.map(({ path }) => path);

function groupName(index: number): string {
  let name = '';
  for (let rest = index; rest >= 0; rest = Math.floor(rest / 26) - 1)
    name = String.fromCharCode(65 + (rest % 26)) + name;
  return name;
}

/** Such as `2.4 hours`, `12.0 minutes` or `3.5 seconds`. */
export function durationText(seconds: number): string {
  if (seconds >= 3600) return t`${(seconds / 3600).toFixed(1)} hours`;
  return seconds >= 60 ? t`${(seconds / 60).toFixed(1)} minutes` : t`${seconds.toFixed(1)} seconds`;
}

/** How much of the total duration is a guess, as a remark to follow it. */
export function assumedDurationText({ totalSeconds, assumedSeconds }: Audit): string {
  if (assumedSeconds === 0) return '';
  return assumedSeconds === totalSeconds
    ? ` ${t`(at assumed rates)`}`
    : ` ${t`(${durationText(assumedSeconds)} at assumed rates)`}`;
}

/** Nothing stands out from a mixture: the largest group must hold two thirds of the rows. */
function oddGroups(
  kind: Outlier['kind'],
  [usual, ...odd]: readonly ReadRow[][],
  phrase: (group: readonly ReadRow[]) => string,
  others: string,
): Outlier[] {
  if (odd.length === 0 || usual.length < 2 * odd.flat().length) return [];
  const outlier = (rows: readonly ReadRow[], how: string): Outlier => ({
    kind,
    message: t`${counted(rows.length, 'clip')} ${how}, where most are ${phrase(usual)}`,
    paths: pathsOf(rows).sort(),
  });
  if (odd.length > MAX_LINES) return [outlier(odd.flat(), others)];
  return odd.map((rows) => outlier(rows, phrase(rows)));
}

function oddRates(clips: readonly ReadRow[]): Outlier[] {
  const rateOf = (rows: readonly ReadRow[]): number => rows[0].clip.frameRate.value;
  const known = clips.filter(({ clip }) => clip.frameRate.source !== 'assumed');
  const exact = groupsOf(known, ({ clip }) => clip.frameRate.value).sort((a, b) => rateOf(a) - rateOf(b));
  const bands: ReadRow[][][] = [];
  for (const rows of exact) {
    const band = bands.at(-1);
    if (band && rateOf(rows) <= rateOf(band[0]) * (1 + RATE_TOLERANCE)) band.push(rows);
    else bands.push([rows]);
  }
  const groups = largestFirst(bands.map((band) => largestFirst(band).flat()));
  return oddGroups('rate', groups, (rows) => t`at ${toDigits(rateOf(rows), 4)} fps`, t`at other rates`);
}

/** Heights compare in the files' own numbers, since a guessed unit would hide the difference. */
function oddScales(group: readonly ReadRow[], name: string): Outlier[] {
  const measured = group.flatMap(({ path, clip: { height } }) => (height ? [{ path, height }] : []));
  const usual = median(measured.map(({ height }) => height));
  const odd = measured.filter(({ height }) => Math.max(height / usual, usual / height) > SCALE_FACTOR);
  if (odd.length === 0 || measured.length < 3 * odd.length) return [];
  const ratios = Float64Array.from(odd, ({ height }) => toDigits(height / usual, 2)).sort();
  const [least, most] = [ratios[0], ratios[ratios.length - 1]];
  const span = least === most ? least : t`${least} to ${most}`;
  const message = t`${counted(odd.length, 'clip')} at another scale: ${span} times the usual height in group ${name}`;
  return [{ kind: 'scale', message, paths: odd.map(({ path }) => path) }];
}

/** Copies of a skeleton beside each subject's motions are the custom, so files without frames do not count. */
function duplicates(clips: readonly ReadRow[]): Outlier[] {
  const sets = groupsOf(clips, ({ digest }) => digest).flatMap((rows) =>
    rows.length > 1 ? [pathsOf(rows)] : [],
  );
  if (sets.length === 0) return [];
  const paths = sets.flat();
  const message = t`${paths.length} files are exact duplicates, in ${counted(sets.length, 'set')}`;
  return [{ kind: 'duplicates', message, paths, sets }];
}

function listed(kind: Outlier['kind'], rows: readonly ClipRow[], message: string): Outlier[] {
  return rows.length > 0 ? [{ kind, message, paths: pathsOf(rows) }] : [];
}

/** The totals of a folder and what stands out in it. The order of the rows makes no difference. */
export function summarizeAudit(unordered: readonly ClipRow[]): Audit {
  const rows = unordered.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const read = rows.filter((row): row is ReadRow => row.clip !== undefined);
  const moves = ({ clip }: ReadRow): boolean => clip.frameCount > 0;
  const clips = read.filter(moves);
  const members = largestFirst(groupsOf(read, ({ clip }) => clip.skeletonKey));
  const groups = members.map(({ 0: { clip }, length }, index): SkeletonGroup => {
    const { skeletonKey: key = '', kind, jointCount } = clip;
    return { key, name: groupName(index), kind, jointCount, fileCount: length };
  });
  const names = new Map(groups.map(({ key, name }) => [key, name]));
  const inGroup = ([{ clip }]: readonly ReadRow[]): string =>
    t`in group ${names.get(clip.skeletonKey ?? '') ?? ''} (${counted(clip.jointCount, clip.kind === 'skeleton' ? 'joint' : 'marker')})`;

  const unreadable = rows.filter(({ clip, lacksSkeleton }) => !clip && !lacksSkeleton);
  const unpaired = rows.filter(({ lacksSkeleton }) => lacksSkeleton);
  const flawed = clips.filter(({ clip }) => clip.qualityCount);
  const unscanned = clips.filter(({ clip }) => clip.motion && clip.qualityCount === undefined);
  const bySkeleton = largestFirst(groupsOf(clips, ({ clip }) => clip.skeletonKey));
  return {
    fileCount: rows.length,
    clipCount: clips.length,
    frameCount: sum(clips.map(({ clip }) => clip.frameCount)),
    totalSeconds: sum(clips.map(({ clip }) => clip.durationSeconds)),
    assumedSeconds: sum(
      clips.map(({ clip }) => (clip.frameRate.source === 'assumed' ? clip.durationSeconds : 0)),
    ),
    errorCount: sum(rows.map(({ errorCount }) => errorCount)),
    warningCount: sum(rows.map(({ warningCount }) => warningCount)),
    groups,
    standouts: [
      ...listed('unreadable', unreadable, t`${counted(unreadable.length, 'file')} could not be read`),
      ...listed('no-skeleton', unpaired, t`${counted(unpaired.length, 'AMC file')} without an ASF`),
      ...oddRates(clips),
      ...oddGroups('skeleton', bySkeleton, inGroup, t`with other skeletons`),
      ...members.flatMap((group, index) => oddScales(group.filter(moves), groups[index].name)),
      ...duplicates(clips),
      ...listed(
        'quality',
        flawed,
        t`${counted(flawed.length, 'clip')} with pops or other faults in the motion`,
      ),
      ...listed(
        'not-scanned',
        unscanned,
        t`${counted(unscanned.length, 'clip')} too short or too empty to scan for faults`,
      ),
    ],
  };
}
