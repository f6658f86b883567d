import { t } from '@vscode/l10n';
import * as z from 'zod/mini';
// Not as `z.core.toDotPath`, which would keep all of zod's locales in the bundles.
import { toDotPath } from 'zod/v4/core';
import { columnsOf } from '../model/channels';
import { Refusal } from '../model/refusal';
import { CHANNEL_KINDS } from '../model/skeleton';
import { type CharacterRig, FRAME_RATE } from './body';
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

/** The file stores rotation vectors negated, so this serves both writing and reading. */
function withVectorsNegated(header: ModelHeader): ModelHeader {
  const heldValues = Array.from(header.body.heldValues);
  for (const joint of header.body.skeleton.joints)
    for (const column of columnsOf(joint, ({ kind }) => kind === 'rotationVector')) heldValues[column] *= -1;
  return { ...header, body: { ...header.body, heldValues } };
}

/** JSON has no infinity, so an open channel limit is the text `Infinity` or `-Infinity`. */
export function headerText(header: ModelHeader): string {
  const stored = { frameRate: FRAME_RATE, width: WIDTH, ...withVectorsNegated(header) };
  return JSON.stringify(stored, (key, value: unknown) => {
    if (value instanceof Float32Array || value instanceof Float64Array) return Array.from(value);
    if (key !== 'limits' || !Array.isArray(value)) return value;
    return value.map((limit: number) => (Number.isFinite(limit) ? limit : String(limit)));
  });
}

/** Poses are in single precision. */
const finite = z.number().check(z.refine((value) => Number.isFinite(Math.fround(value))));
const wholeFrom = (least: number): z.ZodMiniType<number> => z.int().check(z.minimum(least));
const index = wholeFrom(0);
const axis = z.literal([0, 1, 2]);
const limit = z.union([z.number(), z.pipe(z.enum(['Infinity', '-Infinity']), z.transform(Number))]);
const vector = z.tuple([finite, finite, finite]);
const rotation = z.optional(z.tuple([finite, finite, finite, finite]));

const channel = z.object({
  name: z.string(),
  kind: z.enum(CHANNEL_KINDS),
  axis,
  limits: z.optional(z.tuple([limit, limit])),
});

const joint = z.object({
  name: z.string(),
  parent: wholeFrom(-1),
  offset: vector,
  before: rotation,
  after: rotation,
  scale: z.optional(vector),
  channels: z.array(channel),
  firstColumn: index,
  forcedOrder: z.optional(z.array(wholeFrom(-1))),
  translation: z.enum(['replace', 'add', 'addAlongAxes']),
  tips: z.array(vector),
});

const leg = z.object({ hip: index, knee: index, ankle: index, toe: z.optional(index) });

const header = z.object({
  frameRate: z.literal(FRAME_RATE),
  width: z.literal(WIDTH),
  body: z.object({
    skeleton: z.object({
      joints: z.array(joint),
      columnCount: index,
      eulerConvention: z.enum(['intrinsic', 'extrinsic']),
      angleUnit: z.enum(['degrees', 'radians']),
      namedPoint: z.enum(['origin', 'tip']),
      isRig: z.optional(z.literal(true)),
    }),
    unit: z.object({ name: z.string(), metres: z.number().check(z.positive()) }),
    up: z.object({ axis, sign: z.literal([1, -1]) }),
    floor: finite,
    movingJoints: z.array(index),
    legs: z.tuple([leg, leg]),
    heldValues: z.array(finite),
  }),
  history: wholeFrom(1),
  predictsChange: z.boolean(),
  startPhase: finite,
  speeds: z.tuple([finite, finite]),
});

export const badModel = (message: string): Refusal => new Refusal('bad-model', message);

const damaged = (part: string): Refusal => badModel(t`The model is damaged: its ${part} is not valid.`);

function requireValid(holds: boolean, part: string): void {
  if (!holds) throw damaged(part);
}

/** Above the largest skeleton that a reader gives, an ASF with a tip on each bone. */
const MAX_NODES = 30_000;

function checkSize({ skeleton: { joints } }: CharacterRig): void {
  if (joints.reduce((count, { tips }) => count + 1 + tips.length, 0) > MAX_NODES)
    throw badModel(t`The model's skeleton is past the limit of ${MAX_NODES} joints and tips.`);
}

/** Every index points at something that is there, so that no later step need check. */
function checkIndices({
  skeleton: { joints, columnCount },
  movingJoints,
  legs,
  heldValues,
}: CharacterRig): void {
  requireValid(heldValues.length === columnCount, t`number of columns`);
  joints.forEach(({ parent, firstColumn, channels }, at) =>
    requireValid(parent < at && firstColumn + channels.length <= columnCount, t`joint ${at}`),
  );
  const moving = new Set<number>();
  for (const at of movingJoints) {
    const fits = at < joints.length && !moving.has(at);
    requireValid(fits && (moving.size === 0 || moving.has(joints[at].parent)), t`list of moving joints`);
    moving.add(at);
  }
  for (const { hip, knee, ankle, toe = ankle } of legs)
    requireValid(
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
    throw badModel(t`The model is damaged: its header is not JSON.`);
  }
  const { data: read, error } = header.safeParse(parsed);
  if (error) throw damaged(toDotPath(['header', ...error.issues[0].path]));
  checkSize(read.body);
  checkIndices(read.body);
  requireValid(read.speeds[0] <= read.speeds[1], t`range of speeds`);
  return withVectorsNegated(read);
}
