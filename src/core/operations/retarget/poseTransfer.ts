// Kept apart from `Retargeter`, which imports the registry of formats and would bring every codec into a page's bundle.
import type { Skeleton } from '../../model/skeleton';
import type { PlacedSkeleton } from '../../model/stillPose';
import { HumanoidTransfer } from './humanoidTransfer';
import type { Pairing } from './pairing';
import { restTransfer } from './restTransfer';
import type { Transfer } from './targetRig';

export function transferFor(source: PlacedSkeleton, target: PlacedSkeleton, pairing: Pairing): Transfer {
  return pairing.kind === 'humanoid'
    ? new HumanoidTransfer(source, target, pairing)
    : restTransfer(source, target, pairing);
}

/** Retargets one pose at a time: soles are set at their heights, and no foot is held from sliding. */
export class PoseTransfer {
  /** The target's joints, with channels for the motion. */
  readonly skeleton: Skeleton;
  private readonly transfer: Transfer;
  private readonly frame: Float64Array;

  constructor(source: PlacedSkeleton, target: PlacedSkeleton, pairing: Pairing) {
    this.transfer = transferFor(source, target, pairing);
    this.skeleton = this.transfer.rig.skeleton;
    this.frame = this.transfer.rig.stillFrame.slice();
  }

  /** Takes a frame of the source's skeleton, and gives one of `skeleton`. The next call overwrites it. */
  apply(values: ArrayLike<number>): Float64Array {
    this.transfer.prepare(values, 1, 1)(0);
    this.transfer.rig.write(this.frame, 0);
    return this.frame;
  }
}
