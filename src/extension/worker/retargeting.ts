import { type CharacterFit, outlineOf, placeCharacter } from '../../core/analysis/placement/outline';
import { placeClip } from '../../core/analysis/placement/placeClip';
import type { Clip, SkeletonClip } from '../../core/model/clip';
import type { Overrides } from '../../core/model/clipBase';
import { withOverrides } from '../../core/model/overrides';
import type { Placement } from '../../core/model/placement';
import { namesOf } from '../../core/model/positions';
import { Refusal } from '../../core/model/refusal';
import { runAtOnce } from '../../core/model/slices';
import type { JointMap } from '../../core/operations/retarget/jointMap';
import { type PreparedFigure, figureOf, retargetFigure } from '../../core/operations/retarget/retarget';
import { latestFor } from '../../core/queries/queryContext';
import { type SharedClip, shareClip } from '../../platform/sharedMemory';
import type { WirePairing } from '../../protocol/retarget';

export interface RetargetJob {
  readonly overrides: { readonly source: Overrides; readonly target: Overrides };
  readonly map?: JointMap;
  /** The clip stands for a model, whose poses are made in the viewer. */
  readonly isLive?: boolean;
}

/** The character without its meshes. */
interface PlacedCharacter {
  readonly clip: SharedClip;
  readonly placement: Placement;
  readonly fit?: CharacterFit;
}

export interface RetargetOutcome {
  /** It has no frames where the two figures could not be paired. */
  readonly result?: PlacedCharacter & { readonly pairing: WirePairing };
  readonly refusal?: Pick<Refusal, 'message' | 'data'>;
}

const outlineFor = latestFor(outlineOf);

function placed({ skin, ...clip }: SkeletonClip, placement: Placement): PlacedCharacter {
  return {
    clip: runAtOnce(shareClip(clip)),
    placement,
    ...(skin && placeCharacter(clip, placement, outlineFor(skin))),
  };
}

/** Correcting a pair does not fit a skeleton to the points again. */
const figureFor = latestFor((clip: Clip, side: 'source' | 'target', overrides: Overrides) =>
  figureOf(withOverrides(clip, overrides), side, overrides),
);

function sourceJointsOf(clip: Clip, { clip: { skeleton } }: PreparedFigure): WirePairing['sourceJoints'] {
  const points = clip.kind === 'markers' && new Map(namesOf(clip).map((name, index) => [name, index]));
  return skeleton.joints.map(({ name }, index) => ({ name, item: points ? points.get(name) : index }));
}

function refusalOf(error: unknown): RetargetOutcome['refusal'] {
  if (!(error instanceof Refusal)) throw error;
  return { message: error.message, data: error.data };
}

/** What a viewer shows of a clip on a character. */
export function retarget(
  [clip, character]: Clip[],
  { overrides, map, isLive }: RetargetJob,
): RetargetOutcome {
  let source: PreparedFigure, target: PreparedFigure;
  try {
    source = figureFor(clip, 'source', overrides.source);
    target = figureFor(character, 'target', overrides.target);
  } catch (error) {
    return { refusal: refusalOf(error) };
  }
  const known = { sourceJoints: sourceJointsOf(clip, source), corrections: map?.pairs ?? [] };
  try {
    const { clip: moved, pairing, notes } = retargetFigure(source, target, map);
    const pairs = pairing.pairs.map(({ target, source, role }) => ({ target, source, role }));
    const shown = placed(moved, placeClip(moved, { unit: moved.unit?.value, up: moved.up?.value }));
    // A guessed floor would hide feet that float or sink in the saved file.
    const placement = pairing.kind === 'humanoid' ? { ...shown.placement, floor: 0 } : shown.placement;
    return {
      result: {
        ...shown,
        placement,
        pairing: { ...known, pairs, notes, live: isLive ? pairing : undefined },
      },
    };
  } catch (error) {
    const refusal = refusalOf(error);
    const still = { ...target.clip, frameCount: 0, values: new Float32Array(), held: undefined };
    return {
      result: { ...placed(still, target.placement), pairing: { ...known, pairs: [], notes: [] } },
      refusal,
    };
  }
}
