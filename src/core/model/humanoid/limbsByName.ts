import { mean } from '../arithmetic';
import { distanceBetween, pathTo, type Rig, type RigNode } from './rig';
import { type LimbKind, type LimbSide } from './roles';
import { type Term, termsFrom } from './terms';

export interface Limb {
  readonly kind: LimbKind;
  readonly side: LimbSide;
  /** From the root, through the limb. */
  readonly path: readonly RigNode[];
  readonly collar?: RigNode;
  readonly upper?: RigNode;
  readonly middle?: RigNode;
  readonly end?: RigNode;
  readonly toes?: RigNode;
}

const LIMB_TERMS = { leg: termsFrom('hip', 'toe'), arm: termsFrom('collar', 'hand') };
const END_TERMS = { leg: termsFrom('ankle', 'toe'), arm: termsFrom('wrist', 'hand') };
/** The upper and lower bones of a person's limb are alike. Beyond this factor, the names may be misplaced. */
const MAX_BONE_RATIO = 1.7;

const isOwn = (node: RigNode, side: LimbSide): boolean => node.side === side && !node.isHelper;

/** The chain that has the most of the limb's terms, so that controls and props beside it are passed over. */
function bestPath(rig: Rig, kind: LimbKind, side: LimbSide): RigNode[] {
  const termsAbove = new Map<RigNode | undefined, readonly Term[]>();
  let [best, most]: [RigNode | undefined, number] = [undefined, 0];
  for (const node of rig) {
    const above = termsAbove.get(node.parent) ?? [];
    const { term } = node;
    const adds = term && isOwn(node, side) && LIMB_TERMS[kind].includes(term) && !above.includes(term);
    termsAbove.set(node, adds ? [...above, term] : above);
    if (adds && above.length >= most) [best, most] = [node, above.length + 1];
  }
  const path = pathTo(best);
  for (let next = best?.children[0]; next; next = next.children[0]) path.push(next);
  return path;
}

export function limbByName(rig: Rig, kind: LimbKind, side: LimbSide): Limb {
  const path = bestPath(rig, kind, side);
  const own = path.filter((node) => isOwn(node, side));
  const first = (...terms: Term[]): RigNode | undefined =>
    terms.map((term) => own.find((node) => node.term === term)).find(Boolean);
  const last = (term: Term): RigNode | undefined => own.findLast((node) => node.term === term);

  if (kind === 'leg') {
    // `Leg` is the shank below a thigh or a hip, and the thigh above a knee or a shin.
    const lower = first('knee', 'shank');
    const upper = first('thigh') ?? (lower && first('leg')) ?? last('hip');
    const middle = lower ?? (upper && first('leg'));
    // `Foot` is the ball of the foot below an ankle.
    const toes = first('toe') ?? (first('ankle') && first('foot'));
    return { kind, side, path, upper, middle, end: first('ankle', 'foot'), toes };
  }
  const upper = first('upperArm', 'arm') ?? last('shoulder');
  const middle = first('elbow', 'forearm');
  const collar = first('collar', 'shoulder');
  // After a bone named for the forearm, as in CMU's skeleton, `wrist` is the part of it that twists.
  const end = middle?.term === 'forearm' ? first('hand', 'wrist') : first('wrist', 'hand');
  return { kind, side, path, collar: collar === upper ? undefined : collar, upper, middle, end };
}

export function isWhole(limb: Limb): limb is Limb & Required<Pick<Limb, 'upper' | 'middle' | 'end'>> {
  return Boolean(limb.upper && limb.middle && limb.end);
}

/** The logarithm of the ratio between the limb's two long bones; NaN if they cannot be measured. */
function unevennessOf(limb: Limb): number {
  if (!isWhole(limb)) return NaN;
  const { upper, middle, end } = limb;
  return Math.abs(Math.log(distanceBetween(upper, middle) / distanceBetween(middle, end)));
}

/** Whether the limb has all three joints, and they are not known to be too unevenly spaced for a limb. */
export function isPlausible(limb: Limb): boolean {
  return isWhole(limb) && !(unevennessOf(limb) > 1.5 * Math.log(MAX_BONE_RATIO));
}

/** Each role moved along the chain by a step, outwards if that is 1. */
export function shifted(limb: Limb, step: number): Limb {
  const move = (node?: RigNode): RigNode | undefined => node && limb.path[limb.path.indexOf(node) + step];
  const { collar, upper, middle, end, toes } = limb;
  return {
    ...limb,
    collar: move(collar),
    upper: move(upper),
    middle: move(middle),
    end: move(end),
    toes: move(toes),
  };
}

/**
 * An ASF name stands for the far end of its bone, and conversions keep such names. A bone called `Knee` may thus
 * end at the knee (1), and a point called `femur` lie at the knee (-1). The lengths of the bones show it.
 */
export function nameShift(limbs: readonly Limb[]): number {
  const legs = limbs.filter((limb) => limb.kind === 'leg' && isWhole(limb));
  const judged = legs.length > 0 ? legs : limbs.filter(isWhole);
  const unevenness = (step: number): number => mean(judged.map((limb) => unevennessOf(shifted(limb, step))));
  const limit = Math.log(MAX_BONE_RATIO);
  if (!(unevenness(0) > limit)) return 0;
  const step = judged[0].middle?.term === 'knee' || judged[0].middle?.term === 'elbow' ? 1 : -1;
  return unevenness(step) < limit / 2 ? step : 0;
}

/** A limb whose names stop at the knee or the elbow ends at the next joint or tip, if that is as far as it should be. */
export function withEnd(limb: Limb): Limb {
  if (limb.end || !limb.middle) return limb;
  const ends = limb.path.slice(limb.path.indexOf(limb.middle) + 1);
  const end = ends.find((node) => unevennessOf({ ...limb, end: node }) < Math.log(MAX_BONE_RATIO));
  return { ...limb, end };
}

/** In an IK rig, a foot or a hand may hang from the root, while its limb ends at the knee or the elbow. */
export function withLooseEnd(limb: Limb, rig: Rig): Limb {
  if (isWhole(limb)) return limb;
  const { kind, side } = limb;
  const isEnd = ({ term }: RigNode): boolean => term !== undefined && END_TERMS[kind].includes(term);
  const stump = limbByName(
    rig.filter((node) => !isEnd(node)),
    kind,
    side,
  );
  const { end, toes } = limbByName(rig.filter(isEnd), kind, side);
  const joined = { ...stump, end, toes };
  const isLoose = !pathTo(end).some((node) => node === stump.middle);
  return isLoose && isPlausible(joined) ? joined : limb;
}
