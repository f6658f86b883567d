import { t } from '@vscode/l10n';
import type { Clip } from '../../model/clip';
import { namesOf } from '../../model/positions';
import { Refusal } from '../../model/refusal';
import { upAxisName } from '../../model/upAxis';
import { type ExportOptions, type Exporter, type ExportSource } from '../writing/exporter';
import { leftOutNotes, modelOutputNotes, poseNotes, rateNotes } from '../writing/sourceNotes';
import type { NpyValue } from './npyBytes';
import { npzPieces } from './npzPieces';
import { positionArray } from './positionArray';
import { rotationArrays, rotationNote } from './rotationArrays';

function parentsOf(clip: Clip): Int32Array {
  if (clip.kind === 'skeleton') return Int32Array.from(clip.skeleton.joints, ({ parent }) => parent);
  const parents = new Int32Array(clip.points.length).fill(-1);
  for (const { from, to } of clip.body?.bones ?? []) parents[to] = from;
  return parents;
}

/** Where some points are not markers, what each is. */
function kindArrays(clip: Clip): Record<string, NpyValue> {
  if (clip.kind === 'skeleton' || clip.points.every(({ kind }) => kind === 'marker')) return {};
  return { kinds: clip.points.map(({ kind }) => kind), point_units: clip.points.map(({ unit }) => unit) };
}

function askedRotations(clip: Clip, { rotations }: ExportOptions): Record<string, NpyValue> {
  if (!rotations) return {};
  if (clip.kind === 'skeleton') return rotationArrays(clip, rotations);
  throw new Refusal(
    'export',
    t`The input has points and no skeleton, so it has no joint rotations to export.`,
  );
}

function guessNotes({ clip, placement: { unit } }: ExportSource): string[] {
  const layout = clip.kind === 'markers' ? clip.body?.layout : undefined;
  return [
    ...(unit.source === 'assumed'
      ? [t`The input states no unit, so "units" is empty; it looks like ${unit.value.name}.`]
      : []),
    ...(layout?.source === 'assumed'
      ? [t`Names or parents come from an assumed layout, ${layout.value}.`]
      : []),
  ];
}

export const exportNpz: Exporter = (source, options) => {
  const { clip, placement } = source;
  const { rotations } = options;
  const parents = parentsOf(clip);
  return {
    pieces: npzPieces({
      positions: positionArray(clip),
      names: namesOf(clip),
      parents: { type: 'int32', shape: [parents.length], runs: [parents] },
      rate: placement.frameRate.value,
      units: placement.unit.source === 'assumed' ? '' : placement.unit.value.name,
      first_frame: { type: 'int32', shape: [], runs: [Int32Array.of(clip.firstFrame)] },
      ...(clip.startTime !== undefined && { start_time: clip.startTime }),
      ...(placement.up.source !== 'assumed' && { up_axis: upAxisName(placement.up.value) }),
      ...kindArrays(clip),
      ...askedRotations(clip, options),
    }),
    notes: [
      ...rateNotes(source),
      ...guessNotes(source),
      ...poseNotes(clip),
      ...modelOutputNotes(clip),
      ...(rotations ? [rotationNote(rotations)] : []),
      ...leftOutNotes(clip, rotations ? ['points', 'hierarchy', 'jointRotations'] : ['points', 'hierarchy']),
    ],
  };
};
