import { t } from '@vscode/l10n';
import { BLOCK_BYTES, WORD_MAX, type C3dHeader } from './c3dFile';
import { HEADER_OFFSETS } from './header';
import type { Parameters } from './parameters';
import type { Report } from './problems';

export interface FrameRange {
  readonly firstFrame: number;
  readonly frameCount: number;
}

/** Two unsigned words, low first; a few writers store one float. */
function trialField(parameters: Parameters, key: string): number | undefined {
  const low = parameters.count(key);
  if (low === undefined || parameters.find(key)?.type !== 'integer') return low;
  return low + (parameters.numbers(key, 'unsigned')[1] ?? 0) * (WORD_MAX + 1);
}

function trialRange(parameters: Parameters): FrameRange | undefined {
  const firstFrame = trialField(parameters, 'TRIAL:ACTUAL_START_FIELD');
  const lastFrame = trialField(parameters, 'TRIAL:ACTUAL_END_FIELD');
  if (firstFrame === undefined || lastFrame === undefined || lastFrame < firstFrame) return undefined;
  return { firstFrame, frameCount: lastFrame - firstFrame + 1 };
}

/** The range of a trial whose last frame number is too large for the header's word. */
function longRange(header: C3dHeader, parameters: Parameters, heldFrames: number): FrameRange | undefined {
  const trial = trialRange(parameters);
  if (header.lastFrame !== WORD_MAX) {
    // Some writers let the header's words wrap instead of capping them.
    const lastFrame = trial ? trial.firstFrame + trial.frameCount - 1 : 0;
    const isWrapped =
      trial !== undefined &&
      lastFrame > WORD_MAX &&
      (lastFrame & WORD_MAX) === header.lastFrame &&
      (trial.firstFrame & WORD_MAX) === header.firstFrame;
    return isWrapped ? trial : undefined;
  }
  const headerCount = WORD_MAX - header.firstFrame + 1;
  const isLateStart = header.firstFrame === WORD_MAX && trial !== undefined && trial.firstFrame > WORD_MAX;
  const frames = parameters.count('POINT:FRAMES');
  const counts = [
    trial?.frameCount,
    parameters.count('POINT:LONG_FRAMES'),
    frames === WORD_MAX ? undefined : frames,
  ].filter((count): count is number => count !== undefined && count > headerCount);
  return {
    firstFrame: isLateStart ? trial.firstFrame : header.firstFrame,
    // A tool that crops can leave one of the conventions stale.
    frameCount: counts.find((count) => count <= heldFrames) ?? counts.at(0) ?? headerCount,
  };
}

/** The frames that a file claims. `heldFrames`, the number it has room for, only settles contradictions. */
export function declaredFrames(
  header: C3dHeader,
  parameters: Parameters,
  heldFrames: number,
  report: Report,
): FrameRange {
  const long = longRange(header, parameters, heldFrames);
  if (long) return long;
  const { firstFrame, lastFrame } = header;
  const frameCount = lastFrame - firstFrame + 1;
  const stated = parameters.count('POINT:FRAMES');
  if (frameCount < 0 || (frameCount === 0 && stated)) {
    report(
      'bad-frame-range',
      HEADER_OFFSETS.lastFrame,
      t`The header's last frame is ${lastFrame}; expected at least its first, ${firstFrame}. ${stated ? t`The count of ${stated} in POINT:FRAMES is used.` : t`No frames are read.`}`,
    );
    return { firstFrame, frameCount: stated ?? 0 };
  }
  const longCount = parameters.count('POINT:LONG_FRAMES') ?? stated ?? 0;
  if (longCount > WORD_MAX && ((firstFrame + longCount - 1) & WORD_MAX) === lastFrame) {
    return { firstFrame, frameCount: longCount };
  }
  if (stated !== undefined && stated !== frameCount) {
    report(
      'frame-count-mismatch',
      parameters.offsetOf('POINT:FRAMES'),
      t`POINT:FRAMES is ${stated}; expected ${frameCount}, for the header's frames ${firstFrame} to ${lastFrame}. The header is used.`,
    );
  }
  return { firstFrame, frameCount };
}

/** Where writers that take the header's word for signed stop counting. */
const SIGNED_WORD_MAX = 0x7fff;

/**
 * The frames that follow a count which has stopped at the cap of its word, or wrapped around it.
 * `data` runs from the first frame to whatever the file says comes next.
 */
export function framesBeyondCount(declared: FrameRange, data: Uint8Array, frameBytes: number): number {
  const { firstFrame, frameCount } = declared;
  const rest = data.subarray(frameCount * frameBytes);
  if (frameBytes === 0 || rest.length < frameBytes) return 0;
  const room = Math.floor(rest.length / frameBytes);
  const lastFrame = firstFrame + frameCount - 1;
  const isCapped = [lastFrame, frameCount].some((count) => count === WORD_MAX || count === SIGNED_WORD_MAX);
  if (!isCapped) {
    const wrapped = room - (room % (WORD_MAX + 1));
    const isBorneOut = rest.length - wrapped * frameBytes <= BLOCK_BYTES && rest.some((byte) => byte !== 0);
    return isBorneOut ? wrapped : 0;
  }
  if (data.length % BLOCK_BYTES !== 0) return room;
  // Zeros that fill the last block are padding.
  const end = rest.findLastIndex(Boolean) + 1;
  return end === 0 ? 0 : Math.min(room, Math.ceil(Math.max(end, rest.length - BLOCK_BYTES) / frameBytes));
}
