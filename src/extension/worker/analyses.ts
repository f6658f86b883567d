import { placeCompared } from '../../core/analysis/compare/placeCompared';
import type { GaitCycles } from '../../core/analysis/cycles/cycles';
import type { CycleOptions, SubjectData } from '../../core/analysis/cycles/findCycles';
import { knownGaps } from '../../core/analysis/gaps';
import { placeClip } from '../../core/analysis/placement/placeClip';
import { findQuality } from '../../core/analysis/quality/scanQuality';
import type { QualityFinding } from '../../core/analysis/quality/finding';
import { readC3d } from '../../core/formats/c3d/readC3d';
import type { Clip } from '../../core/model/clip';
import type { Overrides } from '../../core/model/clipBase';
import { withOverrides } from '../../core/model/overrides';
import type { Placement } from '../../core/model/placement';
import { viewedCycles } from '../../core/queries/cycleQueries';
import { answer, needsSubjectData, type QueryName } from '../../core/queries/queries';
import { latestFor } from '../../core/queries/queryContext';
import { clipFrom, type SharedClip } from '../../platform/sharedMemory';
import { measureCompared } from './measureCompared';
import { type Character, characterOf } from './readScene';
import { retarget } from './retargeting';

/** A C3D crosses as its bytes, so that the worker decodes just what it needs. */
export type PostedClip =
  | { readonly clip: SharedClip }
  | { readonly c3d: Uint8Array; readonly encoding: string };

/** Enough for a comparison's reference and a few clips beside it. */
const MAX_KEPT_CLIPS = 4;

/** By the host's id, the least recently used first. */
const keptClips = new Map<number, Clip>();

/** The queries' caches go by the clip, so it stays one object. */
const asStated = latestFor<Clip, [Overrides], Clip>(withOverrides);
/** A text's problems and its preview ask for the same scan. */
const qualityOf = latestFor(findQuality);

/** Each takes the clips first, and then plain data or callbacks. */
export const ANALYSES = {
  async answer(
    [clip]: Clip[],
    placement: Placement,
    overrides: Overrides,
    name: QueryName,
    request: unknown,
    readSubjectData?: () => Promise<SubjectData>,
  ): Promise<unknown> {
    const { frameRate, unit, up } = overrides;
    const asked = needsSubjectData(name)
      ? { ...(request as object), ...(await readSubjectData?.()) }
      : request;
    return answer({ clip: asStated(clip, { frameRate, unit, up }), placement, overrides }, name, asked);
  },
  reportedCycles([read]: Clip[], overrides: Overrides, options: CycleOptions & SubjectData): GaitCycles {
    const clip = withOverrides(read, overrides);
    return viewedCycles({ clip, placement: placeClip(clip, overrides), overrides }, options);
  },
  countGaps: ([clip]: Clip[]): number[] =>
    clip.kind === 'markers' ? knownGaps(clip).missingFrameCounts : [],
  findQuality: ([clip]: Clip[], placement: Placement): QualityFinding[] => qualityOf(clip, placement),
  placeCompared,
  measureCompared,
  packCharacter: ([clip]: Clip[]): Character | undefined =>
    clip.kind === 'skeleton' ? clip.skin && characterOf(clip.skin) : undefined,
  retarget,
};

export type Analyses = typeof ANALYSES;

function unpack(posted: PostedClip): Clip {
  const clip = 'clip' in posted ? clipFrom(posted.clip) : readC3d(posted.c3d, posted).trial;
  if (!clip) throw new Error('The posted bytes hold no trial.');
  return clip;
}

/** Runs an analysis. It fetches each clip that it does not have yet, by its place in `clipIds`. */
export async function analyse(
  name: keyof Analyses,
  clipIds: readonly number[],
  fetchClip: (index: number) => Promise<PostedClip>,
  ...given: unknown[]
): Promise<unknown> {
  const clips: Clip[] = [];
  for (const [index, id] of clipIds.entries()) {
    const clip = keptClips.get(id) ?? unpack(await fetchClip(index));
    keptClips.delete(id);
    keptClips.set(id, clip);
    clips.push(clip);
  }
  for (const id of [...keptClips.keys()].slice(0, -MAX_KEPT_CLIPS)) keptClips.delete(id);
  return (ANALYSES[name] as (clips: Clip[], ...given: unknown[]) => unknown)(clips, ...given);
}
