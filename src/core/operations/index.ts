// The registry of operations, and the one way to apply them.
import { t } from '@vscode/l10n';
import type * as z from 'zod/mini';
import { placeClip } from '../analysis/placement/placeClip';
import { toDigits } from '../model/arithmetic';
import type { Change, FactName } from '../model/change';
import type { Clip, SkeletonClip } from '../model/clip';
import type { Fact } from '../model/clipBase';
import { withEvenSteps } from '../model/evenSteps';
import type { MarkerTrial } from '../model/markerTrial';
import { Refusal } from '../model/refusal';
import { restValues } from '../model/skeleton';
import { upAxisName } from '../model/upAxis';
import { centre } from './centre';
import { blendRange } from './cleanup/blendRange';
import { lockFeet } from './cleanup/lockFeet';
import { removeSpikes } from './cleanup/removeSpikes';
import { crop } from './crop';
import { deleteJoint } from './deleteJoint';
import { dropPositions } from './dropPositions';
import { emg } from './emg';
import { fillGaps } from './fillGaps';
import { filter } from './filter';
import { fitSkeleton } from './fit/fitSkeleton';
import { hasKnownBones } from './fit/jointTree';
import { floor } from './floor';
import { inPlace } from './inPlace';
import { jointAngles } from './jointAngles';
import { loop } from './loop';
import { mirror } from './mirror';
import type { Flag, Operation, OperationContext } from './operation';
import { fieldsOf } from './parameters';
import { removeBaseline } from './removeBaseline';
import { resample } from './resample';
import { rotationOrder } from './rotationOrder';
import { scale } from './scale';
import { setRate } from './setRate';
import { units } from './units';
import { unwrap } from './unwrap';
import { upAxis } from './upAxis';
import { zeroRoot } from './zeroRoot';

/**
 * In the order in which flags apply. Filling, filtering, models and baselines use the frames that a crop drops; mirroring needs
 * both sides whole; the figure is placed before it is scaled or turned; angles are tidied last.
 */
const REGISTRY = [
  removeSpikes,
  blendRange,
  fillGaps,
  filter,
  emg,
  jointAngles,
  removeBaseline,
  crop,
  resample,
  setRate,
  mirror,
  deleteJoint,
  dropPositions,
  lockFeet,
  inPlace,
  loop,
  centre,
  floor,
  units,
  scale,
  upAxis,
  zeroRoot,
  rotationOrder,
  unwrap,
] as const;

type Registered = (typeof REGISTRY)[number];
export type OperationId = Registered['id'];
/** One run of an operation, as plain data: its id as `kind`, and its parameters. */
export type OperationRequest = {
  [Each in Registered as Each['id']]: { readonly kind: Each['id'] } & Readonly<
    keyof Each['params']['shape'] extends never ? unknown : z.input<Each['params']>
  >;
}[OperationId];
/** The operations that need a skeleton, and so give one when they are applied to points. */
export type SkeletonOperationId = {
  [Each in Registered as Each['id']]: 'markers' extends Each['accepts'][number] ? never : Each['id'];
}[OperationId];
/** The kind of clip that operations make of `C`. */
export type ClipAfter<C extends Clip, Id extends OperationId> =
  | Extract<Clip, { kind: C['kind'] }>
  | (Id extends SkeletonOperationId ? SkeletonClip : never);

export const OPERATIONS: readonly Operation<OperationId>[] = REGISTRY;

export function operationById(id: unknown): Operation<OperationId> | undefined {
  return OPERATIONS.find((operation) => operation.id === id);
}

function resolve(request: unknown): { operation: Operation<OperationId>; params: Record<string, unknown> } {
  const { kind } = { ...(request as { kind?: unknown }) };
  const operation = operationById(kind);
  if (!operation) throw new Refusal('bad-request', t`"${String(kind)}" is not an operation.`);
  const { data, error } = operation.params.safeParse(request);
  if (data) return { operation, params: data };
  const [wrong] = error.issues[0].path;
  const [{ name, expected }] = fieldsOf(operation).filter((each) => each.name === wrong);
  throw new Refusal('bad-request', t`Expected the argument "${name}" to be ${expected}.`, { kind });
}

/** Checks a request from outside, such as a keybinding's. Throws `Refusal` for a field that is missing or wrong. */
export function parseRequest(request: unknown): OperationRequest {
  const { operation, params } = resolve(request);
  return { ...params, kind: operation.id } as OperationRequest;
}

const nameOf = ({ usage }: Flag): string => usage.slice(2).split(' ')[0];
const isAmong = (flags: object, name: string): boolean =>
  name.replace(/-./g, (pair) => pair[1].toUpperCase()) in flags;

/** What a command line asks for, in order. `flags` has its flags in camel case. */
export function requestsFromFlags(flags: object): OperationRequest[] {
  return OPERATIONS.flatMap((operation) => {
    const runs =
      operation.fromFlags?.(flags) ?? operation.flags.map((flag) => isAmong(flags, nameOf(flag)) && {});
    return runs.flatMap((params) => (params ? [parseRequest({ ...params, kind: operation.id })] : []));
  });
}

/** Why one of a command line's flags would have no effect, if so. */
export function unmetFlag(flags: object): string | undefined {
  const unmet = OPERATIONS.flatMap((operation) => operation.flags).find(
    (flag) => isAmong(flags, nameOf(flag)) && flag.needs?.some((name) => isAmong(flags, name)) === false,
  );
  return unmet && `--${nameOf(unmet)} needs --${String(unmet.needs?.join(' or --'))}`;
}

/** Guesses are made from `bases`, and noted in `assumed`. */
function contextOf(
  clip: Clip,
  bases: { unit: Clip; up: Clip },
  assumed: Partial<Record<FactName, string>>,
): OperationContext {
  const noted = <T>(name: FactName, { value, source }: Fact<T>, note: (value: T) => string): T => {
    if (source === 'assumed') assumed[name] ??= note(value);
    return value;
  };
  return {
    frameRate: () =>
      noted(
        'frameRate',
        clip.frameRate,
        (rate) => t`The file states no frame rate; ${toDigits(rate, 5)} fps is assumed.`,
      ),
    unit: () =>
      noted('unit', placeClip(bases.unit).unit, ({ name }) => t`The file's unit is assumed to be ${name}.`),
    up: () =>
      noted('up', placeClip(bases.up).up, (up) => t`The file's up axis is assumed to be ${upAxisName(up)}.`),
  };
}

function composed<T extends ArrayLike<number>>(earlier?: T, later?: T): T | number[] | undefined {
  return earlier && later ? Array.from(later, (index) => earlier[index]) : (later ?? earlier);
}

function followedBy(earlier: Change, later: Change): Change {
  const edits = later.edits ?? (later.clip === earlier.clip ? [] : undefined);
  return {
    clip: later.clip,
    jointSources: composed(earlier.jointSources, later.jointSources),
    frameSources: composed(earlier.frameSources, later.frameSources),
    edits: edits && earlier.edits?.concat(edits),
    fillsGaps: earlier.fillsGaps ?? later.fillsGaps,
    notes: [...(earlier.notes ?? []), ...(later.notes ?? [])],
  };
}

/** Clears the `held` flag of each value that is not a reader's stand-in: the previous frame's, or the rest pose's. */
function withTrueHeld(clip: SkeletonClip): SkeletonClip {
  const { held, values, skeleton } = clip;
  if (!held) return clip;
  const rest = restValues(skeleton);
  const standIn = (at: number): number => (at < rest.length ? rest[at] : values[at - rest.length]);
  const isHeld = (at: number): boolean => Math.fround(values[at]) === Math.fround(standIn(at));
  return { ...clip, held: held.map((flag, at) => (flag && isHeld(at) ? flag : 0)) };
}

function requireFinite({ values, skeleton }: SkeletonClip): void {
  const lengths = skeleton.joints.flatMap(({ offset, tips }) => [offset, ...tips].flat());
  if (!values.every(Number.isFinite) || !lengths.every((length) => Number.isFinite(Math.fround(length))))
    throw new Refusal('operation', t`The result would have numbers too large to store.`);
}

/** Points with known bones take a skeleton's operations too, on a skeleton that is fitted to them. */
export function needsFit({ accepts }: Operation, trial: MarkerTrial): boolean {
  return !accepts.includes('markers') && hasKnownBones(trial);
}

const countsTimeInFrames = ({ sets, flags }: Operation): boolean =>
  sets !== 'frameRate' && flags.some(({ uses }) => uses?.includes('frameRate'));

export function requireAccepted(operation: Operation, clip: Clip): void {
  if (!operation.accepts.includes(clip.kind)) {
    const title = operation.title().replace('…', '');
    const message =
      clip.kind === 'markers'
        ? t`${title} needs a skeleton, and this file holds markers without known bones.`
        : t`${title} needs markers, and this file holds a skeleton.`;
    throw new Refusal('bad-request', message, { kind: operation.id });
  }
  if (clip.kind === 'skeleton' && clip.skeleton.joints.length === 0)
    throw new Refusal('operation', t`This clip has no skeleton to repair.`);
}

/** Applies the requests in order, to a clip that has the user's facts in it. Throws `Refusal` if one cannot apply. */
export function applyOperations<C extends Clip, Request extends OperationRequest>(
  input: C,
  requests: readonly Request[],
): Change<ClipAfter<C, Request['kind']>>;
export function applyOperations(input: Clip, requests: readonly OperationRequest[]): Change {
  let change: Change = { clip: input, edits: [] };
  const assumed: Partial<Record<FactName, string>> = {};
  const bases = { unit: input, up: input };
  for (const { operation, params } of requests.map(resolve)) {
    if (change.clip.kind === 'markers' && needsFit(operation, change.clip))
      change = followedBy(change, fitSkeleton(change.clip));
    if (countsTimeInFrames(operation)) change = followedBy(change, withEvenSteps(change.clip));
    const { clip } = change;
    requireAccepted(operation, clip);
    change = followedBy(change, operation.apply(clip, params, contextOf(clip, bases, assumed)));
    if (operation.sets === 'unit' || operation.sets === 'up') bases[operation.sets] = change.clip;
  }
  const { clip } = change;
  const notes = [...new Set([...Object.values(assumed), ...(change.notes ?? [])])];
  if (clip === input || clip.kind === 'markers') return { ...change, notes, assumed };
  requireFinite(clip);
  return { ...change, clip: change.fillsGaps ? clip : withTrueHeld(clip), notes, assumed };
}
