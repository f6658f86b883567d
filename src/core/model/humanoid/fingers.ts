import { groupBy } from '../groupBy';
import { descend, distanceBetween, pathTo, type RigNode } from './rig';
import { type Finger, FINGER_BONES, type LimbSide, type Role } from './roles';

const FINGERS = Object.keys(FINGER_BONES) as Finger[];

const numberOf = ({ name }: RigNode): number => Number(/finger[\W_]?(\d)/i.exec(name)?.[1]);

/** The roles of the fingers below a hand. A finger of a single joint stands for several, and has none. */
export function fingersOf(hand: RigNode, side: LimbSide): [Role, RigNode][] {
  const nodes = descend(hand.children).filter(({ isHelper, isTip }) => !isHelper && !isTip);
  // A Biped counts from `Finger0` for the thumb, and MakeHuman from `finger1`.
  const thumbNumber = nodes.some((node) => numberOf(node) === 0) ? 0 : 1;
  const byFinger = groupBy(
    nodes,
    (node): Finger | undefined =>
      FINGERS.find((finger) => finger === node.term) ?? FINGERS[numberOf(node) - thumbNumber],
  );
  return FINGERS.flatMap((finger) => {
    const named = new Set(byFinger.get(finger));
    const chain = pathTo([...named].at(-1)).filter((node) => named.has(node));
    // A bone within the palm starts near the wrist, and is longer than the way there.
    const isInPalm =
      finger !== 'thumb' &&
      chain.length > 3 &&
      distanceBetween(hand, chain[0]) < distanceBetween(chain[0], chain[1]);
    const joints = chain.length < 2 ? [] : chain.slice(Number(isInPalm)).slice(0, 3);
    return joints.map((node, at): [Role, RigNode] => [`${side}${FINGER_BONES[finger][at]}`, node]);
  });
}
