// Puts the motion of one clip on the skeleton or character of another.
import { t } from '@vscode/l10n';
import { placeClip } from '../../analysis/placement/placeClip';
import { viewedClip } from '../../analysis/placement/rootView';
import { formatById, SKELETON_OUTPUT, storesOf } from '../../formats';
import { heldNotes } from '../../formats/writing/notes';
import type { Clip, SkeletonClip } from '../../model/clip';
import type { Overrides } from '../../model/clipBase';
import { withEvenSteps } from '../../model/evenSteps';
import { Refusal } from '../../model/refusal';
import { humanoidRoles, missingRoles } from '../../model/humanoid/wholeHumanoid';
import type { Skeleton } from '../../model/skeleton';
import type { PlacedSkeleton } from '../../model/stillPose';
import { isSameUp } from '../../model/upAxis';
import { fitSkeleton } from '../fit/fitSkeleton';
import { hasKnownBones } from '../fit/jointTree';
import { ownsSkeleton } from '../requirements';
import type { JointMap } from './jointMap';
import { isSameSkeleton } from './likeness';
import { lackSentences, type Pairing, pairJoints } from './pairing';
import { transferFor } from './poseTransfer';
import type { Transfer } from './targetRig';

export interface PreparedFigure extends PlacedSkeleton {
  /** Sentences on the skeleton that was fitted, if the clip was points. */
  readonly notes: readonly string[];
}

/** A clip as a source or a target. Points get a skeleton, and root steps are taken as they are viewed. Throws `Refusal`. */
export function figureOf(clip: Clip, side: 'source' | 'target', overrides: Overrides = {}): PreparedFigure {
  const placement = placeClip(clip, overrides);
  if (clip.kind === 'skeleton') return { clip: viewedClip(clip, placement), placement, notes: [] };
  if (!hasKnownBones(clip)) {
    const missing = missingRoles(humanoidRoles(clip).roles);
    const message = [
      ...lackSentences({ [side]: missing }),
      t`No skeleton can be fitted to points without known bones.`,
    ].join(' ');
    throw new Refusal('operation', message, { missingRoles: { source: [], target: [], [side]: missing } });
  }
  const { clip: fitted, notes } = fitSkeleton(clip);
  const { unit, up } = placement;
  const placed = placeClip(fitted, { ...overrides, unit: unit.value, up: up.value });
  return { clip: fitted, placement: { ...placed, unit, up }, notes };
}

/** The set-up for two skeletons. It takes their rest poses, and how the source stands, from the clips that it is given. */
export class Retargeter {
  /** The target's joints, with channels for the motion. */
  readonly skeleton: Skeleton;
  /** Undefined where the source's values serve as they are. */
  private readonly transfer?: Transfer;

  constructor(
    private readonly source: PlacedSkeleton,
    private readonly target: PlacedSkeleton,
    readonly pairing: Pairing = pairJoints(source, target),
  ) {
    const { skeleton } = source.clip;
    const isCopy =
      pairing.pairs.length === skeleton.joints.length &&
      pairing.pairs.every((pair) => pair.source === pair.target) &&
      isSameSkeleton(skeleton, target.clip.skeleton) &&
      (target.clip.frameCount === 0 || isSameUp(source.placement.up.value, target.placement.up.value));
    if (!isCopy) this.transfer = transferFor(source, target, pairing);
    this.skeleton = this.transfer?.rig.skeleton ?? skeleton;
  }

  /** The target with the motion of a clip on the source's skeleton. */
  apply(given: SkeletonClip = this.source.clip): SkeletonClip {
    const motion = withEvenSteps(given).clip;
    const { skeleton, transfer } = this;
    const { frameCount, frameRate, firstFrame, frameNumbers, startTime, events, takeName } = motion;
    let { values } = motion;
    if (transfer) {
      const solve = transfer.prepare(values, frameCount, frameRate.value);
      values = new Float32Array(frameCount * skeleton.columnCount);
      for (let frame = 0, start = 0; frame < frameCount; frame++, start += skeleton.columnCount) {
        values.set(transfer.rig.stillFrame, start);
        solve(frame);
        transfer.rig.write(values, start);
      }
    }
    const { clip } = this.target;
    const { unit, up } = (transfer || clip.frameCount > 0 ? this.target : this.source).placement;
    const { skin, meshCount, smpl } = clip;
    // A format that does not hold its skeleton cannot take other channels, nor go with the source's sidecar.
    const keepsFormat =
      storesOf(clip).motion &&
      (ownsSkeleton(clip) || (!formatById(clip.format)?.sidecar && isSameSkeleton(skeleton, clip.skeleton)));
    const format = keepsFormat ? clip.format : transfer ? SKELETON_OUTPUT.id : motion.format;
    const timing = { frameCount, frameRate, firstFrame, frameNumbers, startTime, events, takeName };
    return { kind: 'skeleton', format, ...timing, unit, up, skeleton, values, skin, meshCount, smpl };
  }
}

export interface Retargeted {
  readonly clip: SkeletonClip;
  readonly pairing: Pairing;
  /** Sentences on what was fitted or passed over. */
  readonly notes: readonly string[];
}

/** Throws `Refusal`. */
export function retargetFigure(source: PreparedFigure, target: PreparedFigure, map?: JointMap): Retargeted {
  const pairing = pairJoints(source, target, map);
  if (source.clip.frameCount === 0) throw new Refusal('operation', t`The source has no frames.`);
  const notes = [...source.notes, ...heldNotes(source.clip), ...pairing.notes];
  return { clip: new Retargeter(source, target, pairing).apply(), pairing, notes };
}
