import { t } from '@vscode/l10n';
import type { Leg } from '../analysis/gait/legs';
import type { Axis, Channel, Joint, Quat, Skeleton, Vec3 } from '../model/skeleton';
import { FRAME_RATE, type Body } from './body';
import type { Model } from './model';
import { WIDTH } from './network/network';

/** The bytes hold no model that can be used. The message says why, for the user. */
export class BadModel extends Error {}

/** What a model file holds besides its arrays. */
export interface ModelHeader {
  readonly body: Body;
  readonly history: number;
  readonly predictsChange: boolean;
  readonly startPhase: number;
  readonly speeds: Model['speeds'];
}

/** JSON has no infinity, so an open channel limit is the text `Infinity` or `-Infinity`. */
export function headerText(header: ModelHeader): string {
  return JSON.stringify({ frameRate: FRAME_RATE, width: WIDTH, ...header }, (key, value: unknown) => {
    if (value instanceof Float32Array || value instanceof Float64Array) return Array.from(value);
    if (key !== 'limits' || !Array.isArray(value)) return value;
    return value.map((limit: number) => (Number.isFinite(limit) ? limit : String(limit)));
  });
}

/** Checks a JSON value and gives it its type. `path` names it in the error. */
type Reader<T> = (value: unknown, path: string) => T;

function demand(holds: boolean, path: string): asserts holds {
  if (!holds) throw new BadModel(t`The model is damaged: its ${path} is not valid.`);
}

const when =
  <T>(test: (value: unknown) => boolean): Reader<T> =>
  (value, path) => {
    demand(test(value), path);
    return value as T;
  };
const oneOf = <const T>(...choices: T[]): Reader<T> => when((value) => choices.includes(value as T));
const text = when<string>((value) => typeof value === 'string');
const finite = when<number>(Number.isFinite);
const wholeFrom = (least: number): Reader<number> =>
  when((value) => Number.isSafeInteger(value) && (value as number) >= least);
const index = wholeFrom(0);
const axis = oneOf<Axis>(0, 1, 2);
const limit: Reader<number> = (value, path) =>
  value === 'Infinity' || value === '-Infinity' ? Number(value) : finite(value, path);

const optional =
  <T>(read: Reader<T>): Reader<T | undefined> =>
  (value, path) =>
    value === undefined ? undefined : read(value, path);

const listOf =
  <T>(read: Reader<T>): Reader<T[]> =>
  (value, path) => {
    demand(Array.isArray(value), path);
    return value.map((item, at) => read(item, `${path}[${at}]`));
  };

const tupleOf = <T extends readonly unknown[]>(read: Reader<T[number]>, length: T['length']): Reader<T> => {
  const ofLength = when<T>((list) => (list as T).length === length);
  return (value, path) => ofLength(listOf(read)(value, path), path);
};

const recordOf =
  <T>(readers: { [Key in keyof T]-?: Reader<T[Key]> }): Reader<T> =>
  (value, path) => {
    demand(typeof value === 'object' && value !== null, path);
    const entries = Object.entries<Reader<unknown>>(readers).map(([key, read]) => [
      key,
      read((value as Record<string, unknown>)[key], `${path}.${key}`),
    ]);
    return Object.fromEntries(entries.filter(([, field]) => field !== undefined)) as T;
  };

const vector = tupleOf<Vec3>(finite, 3);
const rotation = optional(tupleOf<Quat>(finite, 4));

const channel = recordOf<Channel>({
  name: text,
  kind: oneOf('translation', 'rotation', 'rotationVector', 'stretch', 'unknown'),
  axis,
  limits: optional(tupleOf<[number, number]>(limit, 2)),
});

const joint = recordOf<Joint>({
  name: text,
  parent: wholeFrom(-1),
  offset: vector,
  before: rotation,
  after: rotation,
  channels: listOf(channel),
  firstColumn: index,
  forcedOrder: optional(listOf(wholeFrom(-1))),
  translation: oneOf('replace', 'add', 'addAlongAxes'),
  tips: listOf(vector),
});

const body = recordOf<Body>({
  skeleton: recordOf<Skeleton>({
    joints: listOf(joint),
    columnCount: index,
    eulerConvention: oneOf('intrinsic', 'extrinsic'),
    angleUnit: oneOf('degrees', 'radians'),
    namedPoint: oneOf('origin', 'tip'),
  }),
  unit: recordOf<Body['unit']>({
    name: text,
    metres: when((value) => Number.isFinite(value) && (value as number) > 0),
  }),
  up: recordOf<Body['up']>({ axis, sign: oneOf(1, -1) }),
  floor: finite,
  movingJoints: listOf(index),
  legs: tupleOf<Body['legs']>(
    recordOf<Leg>({ hip: index, knee: index, ankle: index, toe: optional(index) }),
    2,
  ),
  heldValues: listOf(finite),
});

const header = recordOf<ModelHeader & { frameRate: number; width: number }>({
  frameRate: oneOf(FRAME_RATE),
  width: oneOf(WIDTH),
  body,
  history: wholeFrom(1),
  predictsChange: oneOf(true, false),
  startPhase: finite,
  speeds: tupleOf<Model['speeds']>(finite, 2),
});

/** Every index points at something that is there, so that no later step need check. */
function checkIndices({ skeleton: { joints, columnCount }, movingJoints, legs, heldValues }: Body): void {
  demand(heldValues.length === columnCount, t`number of columns`);
  joints.forEach(({ parent, firstColumn, channels }, at) =>
    demand(parent < at && firstColumn + channels.length <= columnCount, t`joint ${at}`),
  );
  const moving = new Set<number>();
  for (const at of movingJoints) {
    const fits = at < joints.length && !moving.has(at);
    demand(fits && (moving.size === 0 || moving.has(joints[at].parent)), t`list of moving joints`);
    moving.add(at);
  }
  for (const { hip, knee, ankle, toe = ankle } of legs)
    demand(
      [hip, knee, ankle, toe].every((at) => moving.has(at)),
      t`pair of legs`,
    );
}

/** Throws `BadModel`. */
export function readHeader(json: string): ModelHeader {
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch {
    throw new BadModel(t`The model is damaged: its header is not JSON.`);
  }
  const read = header(parsed, 'header');
  checkIndices(read.body);
  demand(read.speeds[0] <= read.speeds[1], t`range of speeds`);
  return read;
}
