import type { LoadedFile } from '../../platform/clipLoader';

type Reading = LoadedFile<unknown>;

const CUT_CODES = ['incomplete-last-row', 'frame-count-mismatch', 'no-motion'];

function errorCount({ problems, skeleton }: Reading): number {
  return (
    problems.filter(({ severity }) => severity === 'error').length + (skeleton ? errorCount(skeleton) : 0)
  );
}

function itemCount({ clip }: Reading): number {
  return (clip?.kind === 'skeleton' ? clip.skeleton.joints.length : clip?.points.length) ?? 0;
}

/** Whether a new reading has less than the one before, and a sign that this is not meant. */
export function looksHalfWritten(fresh: Reading, shown: Reading): boolean {
  if (!shown.clip) return false;
  if (!fresh.clip) return true;
  const hasLess = fresh.clip.frameCount < shown.clip.frameCount || itemCount(fresh) < itemCount(shown);
  const isCut = fresh.problems.some(({ code }) => CUT_CODES.includes(code));
  return hasLess && (fresh.clip.frameCount === 0 || isCut || errorCount(fresh) > errorCount(shown));
}
