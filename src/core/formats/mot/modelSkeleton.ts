// A model reduced to the one skeleton: a joint for each body, whose channels its coordinates are turned into.
import { type ReadonlyQuat, vec3 } from 'gl-matrix';
import { isTranslation, isTurning } from '../../model/channels';
import type { MotionValues } from '../../model/clip';
import { inverse, minus, noTurn, relativeTo, times, turned, vector } from '../../model/geometry';
import {
  EMPTY_SKELETON,
  type Joint,
  NO_TURN,
  RIG_CHANNELS,
  type Skeleton,
  type Vec3,
} from '../../model/skeleton';
import { LARGEST_VALUE } from '../text/scanNumbers';
import { evaluate, type ModelFunction, ZERO } from './functions';
import type { JointAxis } from './joints';
import type { Body, Model } from './model';

const [rotation, step] = [noTurn(), noTurn()];
const [translation, arm] = [vector(), vector()];

/** A turn about one axis, between fixed rotations, is `even` · cos(angle / 2) + `odd` · sin(angle / 2). */
interface Factor {
  readonly amount: ModelFunction;
  readonly even: ReadonlyQuat;
  readonly odd: ReadonlyQuat;
}

/** `first` · the joint's turn · `last`, with the fixed rotations folded in, so that a row costs few products. */
function factorsOf(first: ReadonlyQuat, { rotations, isReversed }: Body, last: ReadonlyQuat): Factor[] {
  if (rotations.length === 0) return [{ amount: ZERO, even: times(first, last), odd: noTurn() }];
  return (isReversed ? rotations.toReversed() : rotations).map(({ direction, amount }, i) => {
    const [left, right] = [i === 0 ? first : noTurn(), i === rotations.length - 1 ? last : noTurn()];
    const axis = Float64Array.of(direction[0], direction[1], direction[2], 0);
    return {
      amount,
      even: times(left, right),
      odd: times(times(left, isReversed ? inverse(axis) : axis), right),
    };
  });
}

/** Sets `rotation` to the product. */
function turn(factors: readonly Factor[], coordinates: Float64Array): void {
  for (let i = 0; i < factors.length; i++) {
    const { amount, even, odd } = factors[i];
    const half = evaluate(amount, coordinates) / 2;
    const cosine = Math.cos(half);
    const sine = Math.sin(half);
    const out = i === 0 ? rotation : step;
    for (let part = 0; part < 4; part++) out[part] = even[part] * cosine + odd[part] * sine;
    if (i > 0) times(rotation, step, rotation);
  }
}

/** A body's place in its parent, parent frame · joint · inverse child frame, made ready for many rows. */
class BodyTransform {
  /** Whether it turns about a point other than its origin, which then moves. */
  readonly swings: boolean;
  private readonly whole: readonly Factor[];
  /** What turns the joint's translation. */
  private readonly carrier?: readonly Factor[];

  constructor(private readonly body: Body) {
    const { inParent, inBody, isReversed, translations } = body;
    this.whole = factorsOf(inParent.rotation, body, inverse(inBody.rotation));
    this.carrier =
      isReversed && translations.length > 0 ? factorsOf(inParent.rotation, body, noTurn()) : undefined;
    this.swings = vec3.length(inBody.translation) > 0 || this.carrier !== undefined;
  }

  turn(coordinates: Float64Array): void {
    turn(this.whole, coordinates);
  }

  /** Sets `translation`, and overwrites `rotation`. */
  slide(coordinates: Float64Array): void {
    const { translations, inParent, inBody, isReversed } = this.body;
    translation[0] = translation[1] = translation[2] = 0;
    for (const { direction, amount } of translations) {
      const length = evaluate(amount, coordinates) * (isReversed ? -1 : 1);
      for (let axis = 0; axis < 3; axis++) translation[axis] += direction[axis] * length;
    }
    if (this.carrier) turn(this.carrier, coordinates);
    turned(translation, this.carrier ? rotation : inParent.rotation, translation);
    for (let axis = 0; axis < 3; axis++) translation[axis] += inParent.translation[axis];
    if (!this.swings) return;
    this.turn(coordinates);
    minus(translation, turned(inBody.translation, rotation, arm), translation);
  }
}

/** A polynomial of a wild coordinate can overflow. */
const usable = (value: number): number => (Math.abs(value) <= LARGEST_VALUE ? value : 0);

function couple({ couplings }: Model, coordinates: Float64Array): Float64Array {
  for (const { dependent, value } of couplings) coordinates[dependent] = evaluate(value, coordinates);
  return coordinates;
}

export function defaultCoordinates(model: Model): Float64Array {
  return couple(
    model,
    Float64Array.from(model.coordinates, ({ defaultValue }) => defaultValue),
  );
}

/**
 * Meshes are separate files, so a body with none beyond it gets a bone through its centre of mass, which is about
 * half way along. So does a torso that includes the head.
 */
function tipsOf({ bodies }: Model): Vec3[][] {
  const parents = new Set(bodies.map(({ parent }) => parent));
  const hasHead = bodies.some(({ name }) => /head|skull|neck|cerv/i.test(name));
  return bodies.map(({ name, massCentre: [x, y, z] }, index) => {
    const isEnd = !parents.has(index) || (!hasHead && /torso/i.test(name));
    return isEnd && Math.hypot(x, y, z) > 0 ? [[2 * x, 2 * y, 2 * z]] : [];
  });
}

/** It rests at the coordinates' defaults. */
export function skeletonOf(model: Model): Skeleton {
  const defaults = defaultCoordinates(model);
  const tips = tipsOf(model);
  const moves = (axes: readonly JointAxis[]): boolean => axes.some(({ amount }) => amount.inputs.length > 0);
  let columnCount = 0;
  const joints = model.bodies.map((body, index): Joint => {
    const turns = moves(body.rotations);
    // A body that turns about a point other than its origin slides too.
    const transform = new BodyTransform(body);
    const channels = [
      ...(moves(body.translations) || (turns && transform.swings) ? RIG_CHANNELS.translation : []),
      ...(turns ? RIG_CHANNELS.rotation : []),
    ];
    transform.slide(defaults);
    transform.turn(defaults);
    const [x, y, z] = Array.from(translation, usable);
    const [qx, qy, qz, qw] = Array.from(rotation);
    // Most joints have the same axes at both ends, but for rounding.
    const isTurned = Math.hypot(qx, qy, qz) > 1e-12;
    columnCount += channels.length;
    return {
      name: body.name,
      parent: body.parent,
      offset: [x, y, z],
      before: isTurned ? [qx, qy, qz, qw] : undefined,
      channels,
      firstColumn: columnCount - channels.length,
      translation: 'replace',
      tips: tips[index],
    };
  });
  return { ...EMPTY_SKELETON, joints, columnCount, isRig: true };
}

/** Writes the frame that begins at `start`. It sets the coupled ones among `coordinates`, whatever they were. */
export type PoseWriter = (coordinates: Float64Array, values: MotionValues, start: number) => void;

export function createPoseWriter(model: Model, { joints }: Skeleton): PoseWriter {
  const moving = model.bodies.map((body, index) => {
    const { channels, firstColumn, before = NO_TURN } = joints[index];
    return {
      transform: new BodyTransform(body),
      firstColumn,
      slides: channels.some(isTranslation),
      turns: channels.some(isTurning),
      fromRest: factorsOf(relativeTo(before, body.inParent.rotation), body, inverse(body.inBody.rotation)),
    };
  });
  return (coordinates, values, start) => {
    couple(model, coordinates);
    for (const { transform, firstColumn, slides, turns, fromRest } of moving) {
      let at = start + firstColumn;
      if (slides) {
        transform.slide(coordinates);
        for (let i = 0; i < 3; i++) values[at++] = usable(translation[i]);
      }
      if (!turns) continue;
      turn(fromRest, coordinates);
      for (let i = 0; i < 4; i++) values[at++] = usable(rotation[i]);
    }
  };
}
