import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import type { Skeleton } from '../../../model/skeleton';
import type { TextProblemCode } from '../problemCodes';
import type { Lines, TextModel } from '../textModel';
import type { SkeletonClip } from '../../../model/clip';

/** A text, and the clip that it is to hold. */
export interface RewriteJob {
  readonly model: TextModel;
  readonly lines: Lines;
  readonly clip: SkeletonClip;
  readonly fillsGaps?: boolean;
  /** Per joint and per frame of `clip`: the index in the model's. */
  readonly jointSources: readonly number[];
  readonly frameSources: ArrayLike<number>;
}

export function refuseAt(line: number, reason: string): never {
  throw new Refusal('operation', t`Line ${line + 1} needs fixing before this repair: ${reason}`);
}

/** Refuses if the text has one of these faults. */
export function refuseFindings({ findings }: TextModel, codes: readonly TextProblemCode[]): void {
  const found = findings.find(({ code }) => codes.includes(code));
  if (found) refuseAt(found.line, found.message);
}

/** A rate that was a guess and no longer is must be written too. */
export function changesRate({ model, clip }: RewriteJob): boolean {
  const [before, after] = [model.clip.frameRate, clip.frameRate];
  return before.value !== after.value || (before.source === 'assumed' && after.source !== 'assumed');
}

export function refuseFormat(reason: string): never {
  throw new Refusal('needs-other-format', t`${reason} Convert the file to BVH first.`);
}

/** For a text that holds motion alone. */
export function requireSameSkeleton({ model, clip }: RewriteJob, reason: string): void {
  const shapeOf = ({ joints }: Skeleton): string =>
    JSON.stringify(
      joints.map(({ parent, offset, before, after, tips, channels }) => [
        parent,
        offset,
        before,
        after,
        tips,
        channels.map(({ name }) => name),
      ]),
    );
  if (shapeOf(clip.skeleton) !== shapeOf(model.clip.skeleton)) refuseFormat(reason);
}
