import { inRuns, type Steps } from '../core/model/slices';
import { createSha256 } from './node/runtime';

const RUN_BYTES = 1 << 18;

/** SHA-256, as 64 hexadecimal digits. */
export function digestOf(bytes: Uint8Array): string {
  const hash = createSha256();
  hash.update(bytes);
  return hash.hex();
}

/** `digestOf` in steps. */
export function* digestSteps(bytes: Uint8Array): Steps<string> {
  const hash = createSha256();
  yield* inRuns(bytes.length, RUN_BYTES, (start, end) => hash.update(bytes.subarray(start, end)));
  return hash.hex();
}
