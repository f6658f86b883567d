import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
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
