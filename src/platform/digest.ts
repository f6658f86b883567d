import { createHash } from 'node:crypto';
import { inRuns } from '../core/analysis/sharedSteps';
import type { Steps } from '../core/model/slices';

const RUN_BYTES = 1 << 18;

/** SHA-256, as 64 hexadecimal digits. */
export function digestOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** `digestOf` in steps. */
export function* digestSteps(bytes: Uint8Array): Steps<string> {
  const hash = createHash('sha256');
  yield* inRuns(bytes.length, RUN_BYTES, (start, end) => hash.update(bytes.subarray(start, end)));
  return hash.digest('hex');
}
