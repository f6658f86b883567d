import { t } from '@vscode/l10n';
import { markerNamed, type MarkerTrial, POINTS_ALONE, type PointSkeleton } from '../../../model/markerTrial';
import { type Form, type Motion, samplePoses } from './forms';
import { guessLayout, measureBone } from './guessLayout';
import type { Layout } from './layouts';
import type { Metadata } from './metadata';

const USUAL_RATE = 30;

type Pairs = readonly (readonly [number, number, ...number[]])[];

export function withReaches(
  pairs: Pairs,
  lengthOf: (from: number, to: number) => number | undefined,
): PointSkeleton['bones'] {
  const below = new Map<number, number>();
  const bones = pairs.toReversed().map(([from, to]) => {
    const reach = (lengthOf(from, to) ?? 0) + (below.get(to) ?? 0);
    below.set(from, Math.max(reach, below.get(from) ?? 0));
    return { from, to, reach };
  });
  return bones.reverse();
}

function headByName(bones: Pairs, names: readonly string[]): PointSkeleton['head'] {
  const bone = bones.find(([, to]) => /head[^:|]*$/i.test(names[to]));
  return bone && { at: [bone[1]], neck: [bone[0]], isBase: true };
}

function hasBonesOf({ bones }: Layout, stated: Pairs): boolean {
  const parents = new Map(stated.map(([from, to]) => [to, from]));
  return bones.every(([from, to]) => parents.get(to) === from);
}

/** What the file states comes first; a layout that fits the values supplies the rest, as assumed. */
export function arrayTrial(
  format: string,
  motion: Motion,
  { joints, dataSet }: Form,
  {
    names: statedNames,
    bones,
    frameRate,
    unit,
    up,
    firstFrame = 1,
    startTime,
    kinds,
    pointUnits,
    descriptions,
  }: Metadata,
): MarkerTrial {
  const poses = samplePoses(motion);
  const guess = guessLayout(poses)?.layout;
  const layout = guess && (!bones || hasBonesOf(guess, bones)) ? guess : undefined;
  const names =
    statedNames ?? layout?.names ?? Array.from({ length: joints.size }, (_, index) => `joint_${index}`);
  const usual = dataSet ?? layout;
  const pairs = bones ?? layout?.bones;
  return {
    kind: 'markers',
    format,
    frameCount: motion.frameCount,
    firstFrame,
    startTime,
    frameRate: frameRate
      ? { value: frameRate, source: 'stated' }
      : { value: usual?.frameRate ?? USUAL_RATE, source: 'assumed' },
    unit: unit && { value: unit, source: 'stated' },
    up: up
      ? { value: up, source: 'stated' }
      : { value: usual?.up ?? { axis: 1, sign: 1 }, source: 'assumed' },
    points: names.map((name, index) => ({
      ...markerNamed(name, pointUnits?.[index] ?? unit?.name),
      description: descriptions?.[index] ?? '',
      kind: kinds?.[index] ?? 'marker',
    })),
    body: pairs && {
      layout:
        layout && !(bones && statedNames)
          ? { value: layout.name, source: 'assumed' }
          : { value: t`from the file`, source: 'stated' },
      bones: withReaches(pairs, (from, to) => measureBone(poses, from, to)?.length),
      head: layout?.head ?? headByName(pairs, names),
    },
    ...POINTS_ALONE,
    readPositions: motion.read,
  };
}
