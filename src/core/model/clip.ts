import { t } from '@vscode/l10n';
import type { ClipBase } from './clipBase';
import type { MarkerTrial } from './markerTrial';
import type { Skeleton, Vec3 } from './skeleton';
import type { Skin } from './skin';

export type MotionValues = Float32Array | Float64Array;

export type SmplFamily = 'SMPL' | 'SMPL-H' | 'SMPL-X';
export type Gender = 'female' | 'male' | 'neutral';

/** Whose body a clip of SMPL parameters moves. */
export interface SmplBody {
  /** Absent where a file has just the 22 joints that the families share, and does not say. */
  readonly family?: SmplFamily;
  readonly gender?: Gender;
  readonly betas: readonly number[];
  /** What gave the joints: the user's model file, or a key of the clip's own. Absent: they are a stand-in's. */
  readonly model?: string;
  /** The model is not of the file's gender, so its proportions are assumed too. */
  readonly isOtherGender?: boolean;
  /** Where the model has the pelvis at rest, in metres. A translation counts from there. */
  readonly pelvis?: Vec3;
  /** EasyMocap's `Rh` for each frame as read. It turns the body about the model's origin, so the travel depends on `pelvis`. */
  readonly originTurns?: Float64Array;
}

export function bodyText({ family = 'SMPL', model, isOtherGender }: SmplBody): string {
  if (isOtherGender) return t`${family}, assumed proportions of ${model ?? ''}`;
  return model === undefined ? t`${family}, assumed proportions` : t`${family}, from ${model}`;
}

export interface SkeletonClip extends ClipBase {
  readonly kind: 'skeleton';
  readonly skeleton: Skeleton;
  /** frames × columns, all finite. */
  readonly values: MotionValues;
  /** Parallel to `values`: 1 where the file has no usable value and the previous frame's stands in. */
  readonly held?: Uint8Array;
  /** The file gives the root as steps, from a start whose height and tilt it does not store. */
  readonly hasRootSteps?: boolean;
  /** Per frame, where the file numbers its frames itself; the numbers can skip or repeat. */
  readonly frameNumbers?: ArrayLike<number>;
  /** How many meshes its file shows, if any, whether or not `skin` was asked for. */
  readonly meshCount?: number;
  /** The character, if the reader was asked for it. It is kept off `skeleton`, which is copied to pages and into models. */
  readonly skin?: Skin;
  readonly smpl?: SmplBody;
}

/** The two shapes that the viewer, the analyses and the writers know. */
export type Clip = SkeletonClip | MarkerTrial;

/** The number that a user sees for a frame. */
export function frameNumberOf(
  clip: { readonly firstFrame: number; readonly frameNumbers?: ArrayLike<number> },
  frameIndex: number,
): number {
  return clip.frameNumbers?.[frameIndex] ?? clip.firstFrame + frameIndex;
}

/** Whether its joints are those of a body of assumed proportions. */
export function hasStandInBody(clip: Clip): boolean {
  const body = clip.kind === 'skeleton' ? clip.smpl : undefined;
  return body !== undefined && (body.model === undefined || body.isOtherGender === true);
}
