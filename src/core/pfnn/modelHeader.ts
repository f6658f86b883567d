import { t } from '@vscode/l10n';
import type { Leg } from '../analysis/gait/legs';
import { Refusal } from '../model/refusal';
import type { Axis, Channel, Joint, Quat, Skeleton, Vec3 } from '../model/skeleton';
import { type CharacterRig, FRAME_RATE } from './body';
import { demand, listOf, oneOf, optional, type Reader, recordOf, tupleOf, when } from './jsonReaders';
import type { Model } from './model';
import { WIDTH } from './network/network';

/** What a model file holds besides its arrays. */
export interface ModelHeader {
  readonly body: CharacterRig;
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

const text = when<string>((value) => typeof value === 'string');
const finiteDouble = when<number>(Number.isFinite);
/** Poses are in single precision. */
const finite = when<number>((value) => typeof value === 'number' && Number.isFinite(Math.fround(value)));
const wholeFrom = (least: number): Reader<number> =>
  when((value) => Number.isSafeInteger(value) && (value as number) >= least);
const index = wholeFrom(0);
const axis = oneOf<Axis>(0, 1, 2);
const limit: Reader<number> = (value, path) =>
  value === 'Infinity' || value === '-Infinity' ? Number(value) : finiteDouble(value, path);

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

const body = recordOf<CharacterRig>({
  skeleton: recordOf<Skeleton>({
    joints: listOf(joint),
    columnCount: index,
    eulerConvention: oneOf('intrinsic', 'extrinsic'),
    angleUnit: oneOf('degrees', 'radians'),
    namedPoint: oneOf('origin', 'tip'),
  }),
  unit: recordOf<CharacterRig['unit']>({
    name: text,
    metres: when((value) => Number.isFinite(value) && (value as number) > 0),
  }),
  up: recordOf<CharacterRig['up']>({ axis, sign: oneOf(1, -1) }),
  floor: finite,
  movingJoints: listOf(index),
  legs: tupleOf<CharacterRig['legs']>(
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

/** Above the largest skeleton that a reader gives, an ASF with a tip on each bone. */
const MAX_NODES = 30_000;

function checkSize({ skeleton: { joints } }: CharacterRig): void {
  if (joints.reduce((count, { tips }) => count + 1 + tips.length, 0) > MAX_NODES)
    throw new Refusal(
      'bad-model',
      t`The model's skeleton is past the limit of ${MAX_NODES} joints and tips.`,
    );
}

/** Every index points at something that is there, so that no later step need check. */
function checkIndices({
  skeleton: { joints, columnCount },
  movingJoints,
  legs,
  heldValues,
}: CharacterRig): void {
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

/** Throws `Refusal`. */
export function readHeader(json: string): ModelHeader {
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch {
    throw new Refusal('bad-model', t`The model is damaged: its header is not JSON.`);
  }
  const read = header(parsed, 'header');
  checkSize(read.body);
  checkIndices(read.body);
  demand(read.speeds[0] <= read.speeds[1], t`range of speeds`);
  return read;
}
