import { t } from '@vscode/l10n';
import type { Clip, SkeletonClip } from '../core/model/clip';
import {
  applyOperations,
  type ClipAfter,
  type OperationId,
  type OperationRequest,
  OPERATIONS,
  type SkeletonOperationId,
} from '../core/operations';
import { type JoinedClip, joinInputs } from '../core/operations/cleanup/join';
import { checkedJointMap, type JointMap } from '../core/operations/retarget/jointMap';
import { figureOf, retargetFigure } from '../core/operations/retarget/retarget';
import { withTarget } from './write';

export interface TransformedClip<C extends Clip = Clip> {
  readonly clip: Extract<Clip, { kind: C['kind'] }>;
  /** Sentences on what was done, and on guesses that the result rests on. */
  readonly notes: readonly string[];
}

/**
 * Applies operations in the order given. Points with known bones get a skeleton before the first that needs one. The
 * clip is not changed. Throws `Refusal` if one cannot apply.
 */
export function transformClip<C extends Clip, Request extends OperationRequest>(
  clip: C,
  requests: readonly Request[],
): TransformedClip<ClipAfter<C, Request['kind']>> {
  const { clip: result, notes = [] } = applyOperations(clip, requests);
  return { clip: result, notes } as TransformedClip<ClipAfter<C, Request['kind']>>;
}

type ParamsOf<Id extends OperationId> = Omit<Extract<OperationRequest, { kind: Id }>, 'kind'>;

type OperationFunctions = {
  readonly [Id in OperationId]: <C extends Clip>(
    clip: C,
    ...params: object extends ParamsOf<Id> ? [params?: ParamsOf<Id>] : [params: ParamsOf<Id>]
  ) => TransformedClip<Id extends SkeletonOperationId ? SkeletonClip : C>;
};

/** A function for each operation, such as `operations.resample(clip, { frameRate: 30 })`. */
export const operations = Object.fromEntries(
  OPERATIONS.map(({ id }) => [
    id,
    (clip: Clip, params?: object) => transformClip(clip, [{ ...params, kind: id } as OperationRequest]),
  ]),
) as OperationFunctions;

/** The clips end to end, on the first one's skeleton and at its rate. Throws `Refusal`. */
export function joinClips(
  clips: readonly Clip[],
  options: { readonly blendSeconds?: number } = {},
): JoinedClip {
  return joinInputs(
    clips.map((clip, index) => ({ name: t`Clip ${index}`, clip })),
    options.blendSeconds,
  );
}

export interface RetargetedClip {
  readonly clip: SkeletonClip;
  /** The names of the joints that were paired. `{ version: 1, pairs }` is a map. */
  readonly pairs: JointMap['pairs'];
  /** Sentences on what was fitted or passed over. */
  readonly notes: readonly string[];
}

/**
 * The target's skeleton with the source's motion, and with its meshes if it was read `withSkin`. `exportClip` can write it
 * into the target's own VRM, or as an AMC for its ASF. Throws `Refusal`.
 */
export function retargetClip(
  source: Clip,
  target: Clip,
  options: { readonly map?: JointMap } = {},
): RetargetedClip {
  const [from, to] = [figureOf(source, 'source'), figureOf(target, 'target')];
  const { clip, pairing, notes } = retargetFigure(from, to, options.map && checkedJointMap(options.map));
  const pairs = pairing.pairs.map((pair) => ({
    target: to.clip.skeleton.joints[pair.target].name,
    source: from.clip.skeleton.joints[pair.source].name,
  }));
  return { clip: withTarget(clip, target), pairs, notes };
}
