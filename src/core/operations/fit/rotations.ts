// Rotations from bones, and across gaps. A gap is NaN in a vector, and undefined in a list over frames.
import { quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { cross, isSeen, noTurn } from '../../model/geometry';
import { fitRotation } from '../../signal/rigidFit';

/** The sine of the angle within which bones count as one line, about which they show no turn. */
const IN_LINE = 0.1;

export function longestOf(vectors: readonly ReadonlyVec3[]): ReadonlyVec3 {
  return vectors.reduce((best, each) => (vec3.length(each) > vec3.length(best) ? each : best), [0, 0, 0]);
}

export function areInLine(bones: readonly ReadonlyVec3[]): boolean {
  const longest = longestOf(bones);
  return bones.every((bone) => vec3.length(cross(bone, longest)) <= IN_LINE * vec3.squaredLength(longest));
}

/** The least-squares turn of bones about their common start. Undefined if those that are seen leave it open. */
export function rigidTurn(rest: readonly ReadonlyVec3[], posed: readonly ReadonlyVec3[]): quat | undefined {
  const seen = (bones: readonly ReadonlyVec3[]): ReadonlyVec3[] => bones.filter((_, at) => isSeen(posed[at]));
  if (areInLine(seen(rest))) return undefined;
  return fitRotation(seen(rest), seen(posed));
}

/** Fills each gap evenly from its two ends, and one at the start or end of the clip with the nearest value. */
export function bridged<T>(
  values: readonly (T | undefined)[],
  mix: (from: T, to: T, share: number) => T,
  ifNone: T,
): T[] {
  const filled: T[] = [];
  values.forEach((value, frame) => {
    if (value === undefined) return;
    const last = filled.length - 1;
    for (let at = last + 1; at < frame; at++)
      filled.push(last < 0 ? value : mix(filled[last], value, (at - last) / (frame - last)));
    filled.push(value);
  });
  while (filled.length < values.length) filled.push(filled.at(-1) ?? ifNone);
  return filled;
}

export function bridgedTurns(turns: readonly (quat | undefined)[]): quat[] {
  return bridged(turns, (from, to, share) => quat.slerp(noTurn(), from, to, share), noTurn());
}
