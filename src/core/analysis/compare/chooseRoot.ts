import type { Role } from '../../model/humanoid/roles';
import { bodyPartOf } from '../placement/bodyParts';
import type { JointMatch, PlacedClip } from './comparison';
import { isArray, localName } from './matchNames';

/** The matched joint nearest the top of a skeleton, past those that only place the figure. */
function topMatch({ clip, placement }: PlacedClip, joints: readonly number[]): number | undefined {
  if (clip.kind !== 'skeleton') return undefined;
  const depths: number[] = [];
  for (const { parent } of clip.skeleton.joints) depths.push(parent < 0 ? 0 : depths[parent] + 1);
  for (const joint of placement.referenceJoints) depths[joint] = Infinity;
  return joints.reduce((best, joint, match) => (depths[joint] < depths[joints[best]] ? match : best), 0);
}

/** The matches whose centre counts as the root. */
export function chooseRoot(a: PlacedClip, b: PlacedClip, matches: readonly JointMatch[]): number[] {
  const playing = (...roles: Role[]): number[] =>
    matches.flatMap(({ role }, match) => (role && roles.includes(role) ? [match] : []));
  const hips = [playing('hips'), playing('leftUpperLeg', 'rightUpperLeg')].find(({ length }) => length > 0);
  if (hips) return hips;
  const top =
    topMatch(
      a,
      matches.map((match) => match.a),
    ) ??
    topMatch(
      b,
      matches.map((match) => match.b),
    );
  if (top !== undefined) return [top];
  const all = matches.map((_, index) => index);
  const names = matches.map(({ name }) => localName(name));
  const named = names.findIndex((name) => /^(?:root|hips?|pelvis)$/.test(name));
  if (named >= 0) return [named];
  const pelvis = all.filter((index) => bodyPartOf(matches[index].name) === 'pelvis');
  if (pelvis.length > 0) return pelvis;
  return isArray(a.clip) || isArray(b.clip) ? [0] : all;
}
