// Spreads the twist of a wrist, an ankle, a shoulder or a hip along its limb, so that the skin does not wring.
import { type quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { clamp } from '../../model/arithmetic';
import { about, minus, noTurn, relativeTo, smoothStep, times, withLength } from '../../model/geometry';
import { LIMB_BONES, LIMB_SIDES, type LimbKind, type Role } from '../../model/humanoid/roles';
import { boneOf, placeOf, type TPose } from '../../model/humanoid/tPose';
import { entriesOf, indexOf, jointOf, jointsBetween } from '../../model/humanoid/wholeHumanoid';

/** A joint that follows a limb's bone, and takes a share of the twist between that and its neighbour. */
export interface Twist {
  readonly kind: LimbKind;
  readonly joint: number;
  readonly bone: number;
  readonly neighbour: number;
  readonly axis: ReadonlyVec3;
  readonly share: number;
}

const TWIST_NAME = /twist|roll|捩/i;
/** As a share of a bone's length: how far from it a twist bone can lie. */
const BESIDE = 0.2;
/** Radians. Beyond this the share fades, as half a turn one way is half a turn the other. */
const MAX_TWIST = 2.1;

/** `paired` joints have turns of their own. With `twistsForearms`, a forearm without twist bones takes half itself. */
export function findTwists(figure: TPose, paired: ReadonlySet<number>, twistsForearms: boolean): Twist[] {
  const { pose, roles } = figure;
  const taken = new Set([...paired, ...entriesOf(roles).map(([, { index }]) => index)]);
  const body = pose.below(indexOf(roles, 'hips'));
  const named = body.filter((joint) => TWIST_NAME.test(pose.skeleton.joints[joint].name));
  return LIMB_SIDES.flatMap((side) =>
    (['leg', 'arm'] as const).flatMap((kind) => {
      const [upper, lower, end] = LIMB_BONES[kind].map((bone): Role => `${side}${bone}`);
      function along(from: Role, to: Role, neighbour: number | undefined): Twist[] {
        const bone = indexOf(roles, from);
        const span = boneOf(figure, from, to);
        const inChain = jointsBetween(pose.parents, bone, indexOf(roles, to));
        // A Biped hangs a bone's twist bones beside it, from the bone before.
        const parent = pose.parents[bone];
        const beyond = new Set(pose.below(jointOf(roles, to) ?? bone));
        const near = new Set(parent < 0 ? [] : pose.below(parent));
        const loose = named.filter(
          (joint) => near.has(joint) && !beyond.has(joint) && !inChain.includes(joint),
        );
        const twists = [...(from === lower ? inChain : []), ...loose].flatMap((joint) => {
          const offset = minus(pose.origins[joint], placeOf(figure, from));
          const place = vec3.dot(offset, span) / vec3.squaredLength(span);
          const aside = vec3.length(vec3.scaleAndAdd(offset, offset, span, -place)) / vec3.length(span);
          if (taken.has(joint) || !(aside < BESIDE && place > -BESIDE && place < 1 + BESIDE)) return [];
          taken.add(joint);
          const share = from === lower ? clamp(place, 0.3, 1) : Math.max(0, 1 - place) / 2;
          return [{ joint, share }];
        });
        if (twists.length === 0 && kind === 'arm' && from === lower && twistsForearms && paired.has(bone))
          twists.push({ joint: bone, share: 0.5 });
        const axis = withLength(span);
        return twists.map((twist) => ({ ...twist, kind, bone, neighbour: neighbour ?? bone, axis }));
      }
      const above = pose.parents[indexOf(roles, upper)];
      return [
        ...along(lower, end, jointOf(roles, end)),
        ...along(upper, lower, above < 0 ? undefined : above),
      ];
    }),
  );
}

const between = noTurn();

export function applyTwists(twists: readonly Twist[], turns: readonly quat[]): void {
  for (const { joint, bone, neighbour, axis, share } of twists) {
    relativeTo(turns[bone], turns[neighbour], between);
    const along = between[0] * axis[0] + between[1] * axis[1] + between[2] * axis[2];
    const angle = 2 * Math.atan2(between[3] < 0 ? -along : along, Math.abs(between[3]));
    // The twist is undefined where the swing nears half a turn, so it fades there too.
    const swung = smoothStep(0, 0.1, along * along + between[3] * between[3]);
    const fade = swung * (1 - smoothStep(MAX_TWIST, Math.PI, Math.abs(angle)));
    times(turns[bone], about(axis, share * fade * angle, between), turns[joint]);
  }
}
