// A file that changes on disk can be read while it is half written. Its last good version then stays on screen.
import { t } from '@vscode/l10n';
import { storesOf } from '../../core/formats';
import type { Clip } from '../../core/model/clip';
import { namesOf, readPositions } from '../../core/model/positions';
import type { Problem } from '../../core/model/problem';
import { type LoadedFile, missingItemOf } from '../../platform/clipLoader';

type Reading = LoadedFile<unknown>;

interface ReadClip {
  readonly clip: Clip;
  readonly problems?: readonly Problem[];
}

/** What the readers report of a file that ends too soon. Each has other causes too. */
const ENDS_EARLY = new Set([
  'no-motion',
  'frame-count-mismatch',
  'incomplete-last-row',
  'missing-bone',
  'too-few-values',
  'trc-frame-count',
  'trc-row-length',
  'truncated-data',
  'array-truncated',
]);

/** These say what a file holds, which more bytes at its end would not change. */
const CONTENT_CODES = [
  'array-shape',
  'array-type',
  'array-too-large',
  'scene-unsupported',
  'scene-too-large',
];

/** A file that has lost the chosen item is no less whole for it. */
function errorsOf({ problems, skeleton }: Reading): Problem[] {
  const own = problems.filter((problem) => problem.severity === 'error' && !missingItemOf([problem]));
  return skeleton ? [...own, ...errorsOf(skeleton)] : own;
}

function signsOfCut({ problems = [] }: Pick<ReadClip, 'problems'>): Problem[] {
  return problems.filter(({ code }) => ENDS_EARLY.has(code));
}

/** Whether a new reading has less than the one before, and a sign that this is not meant. */
export function looksHalfWritten(fresh: Reading, shown: Reading): boolean {
  if (!shown.clip) return false;
  const errors = errorsOf(fresh);
  if (!fresh.clip) return errors.length === 0 || errors.some(({ code }) => !CONTENT_CODES.includes(code));
  const hasLess =
    fresh.clip.frameCount < shown.clip.frameCount || namesOf(fresh.clip).length < namesOf(shown.clip).length;
  const isCut = signsOfCut(fresh).length > 0;
  return hasLess && (fresh.clip.frameCount === 0 || isCut || errors.length > errorsOf(shown).length);
}

function isStartOf(clip: Clip, whole: Clip): boolean {
  return [0, Math.max(0, clip.frameCount - 2)].every((frame) => {
    const [own, other] = [clip, whole].map((each) => readPositions(each, frame, 1));
    return own.length === other.length && own.every((value, at) => value === other[at]);
  });
}

/** The stricter test of a comparison, whose figures a shorter clip would change: why the earlier version stays, if it does. */
export function whyIncomplete(content: ReadClip, earlier: ReadClip): string | undefined {
  const [count, earlierCount] = [content.clip.frameCount, earlier.clip.frameCount];
  // Some programs always write a wrong count, so a sign that was there before does not count.
  const known = new Set(count < earlierCount ? [] : signsOfCut(earlier).map(({ code }) => code));
  if (signsOfCut(content).some(({ code }) => !known.has(code)))
    return t`It is cut short on disk, at ${count} frames.`;
  // Without a count of frames, a cut between two of them leaves a valid file.
  const isUncounted = !storesOf(content.clip).frameCount;
  if (!isUncounted || count >= earlierCount || (count > 0 && !isStartOf(content.clip, earlier.clip)))
    return undefined;
  return t`It was cut from ${earlierCount} frames to ${count}; remove it and add it again to compare those.`;
}

/** For a file that has no better version to show. */
export function cutShortWarning(content: ReadClip): string | undefined {
  return signsOfCut(content).at(0)?.message;
}
