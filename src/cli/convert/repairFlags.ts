import { Option } from 'commander';
import { POSITIVE_NUMBER, ROTATION_ORDER, UNIT, UP_AXIS } from '../../core/language/repairTerms';
import type { LengthUnit, UpAxis } from '../../core/model/clip';
import type { Overrides } from '../../core/model/clipBase';
import type { RepairRequest, RotationOrder } from '../../core/operations/repairRequest';
import { CommandError, EXIT } from '../exit';
import { type FrameRange, framesOption, namesOption, rateOption, termOption } from '../options';

export interface RepairFlags {
  readonly rate?: number;
  readonly fromUnits?: LengthUnit;
  readonly fromUp?: UpAxis;
  readonly frames?: FrameRange;
  readonly fps?: number;
  readonly mirror?: boolean;
  readonly mirrorMotion?: boolean;
  readonly deleteSubtree?: readonly string[];
  readonly deleteJoint?: readonly string[];
  readonly dropPositions?: boolean;
  readonly inPlace?: boolean;
  readonly loop?: boolean;
  readonly blend?: number;
  readonly centre?: boolean;
  readonly floor?: boolean;
  readonly units?: LengthUnit;
  readonly scale?: number;
  readonly up?: UpAxis;
  readonly zeroRoot?: boolean;
  readonly rotationOrder?: RotationOrder;
  readonly unwrap?: boolean;
}

/** What a file leaves unsaid, or says wrongly. */
export function factOptions(): Option[] {
  return [
    rateOption(),
    termOption('--from-units <unit>', "the input's length unit, in place of a guess", UNIT),
    termOption('--from-up <axis>', "the input's up axis, in place of a guess", UP_AXIS),
  ];
}

/** In the order in which they apply. */
export function repairOptions(): Option[] {
  return [
    framesOption(),
    termOption('--fps <n>', 'resample to N frames a second', POSITIVE_NUMBER),
    new Option('--mirror', 'swap left and right'),
    new Option('--mirror-motion', 'swap left and right, and keep the skeleton as it is').conflicts('mirror'),
    namesOption('--delete-subtree <joint>', 'delete a joint and all below it; may be repeated'),
    namesOption('--delete-joint <joint>', 'delete a joint and keep its children; may be repeated'),
    new Option('--drop-positions', 'drop position channels that never change'),
    new Option('--in-place', "take out the figure's travel over the floor"),
    new Option('--loop', 'blend the end into the start'),
    termOption(
      '--blend <seconds>',
      'loop, with a blend of this length (default: 0.5)',
      POSITIVE_NUMBER,
    ).implies({ loop: true }),
    new Option('--centre', 'start the figure over the origin'),
    new Option('--floor', 'put the planted feet at height zero'),
    termOption('--units <unit>', `convert lengths to ${UNIT.expected}`, UNIT),
    termOption('--scale <factor>', 'multiply every length', POSITIVE_NUMBER),
    termOption('--up <axis>', `turn the clip so that up is ${UP_AXIS.expected}`, UP_AXIS),
    new Option('--zero-root', "set the root's position and rotation to zero"),
    termOption('--rotation-order <order>', 'list rotation channels in an order such as ZXY', ROTATION_ORDER),
    new Option('--unwrap', 'remove whole-turn jumps from angles'),
  ];
}

const MARKER_REPAIRS = ['frames', 'fps', 'units', 'scale', 'up'];

/** For an input of markers, to which few repairs apply. */
export function refuseSkeletonFlags(flags: RepairFlags): void {
  const given = repairOptions().find(
    (option) => !MARKER_REPAIRS.includes(option.name()) && option.attributeName() in flags,
  );
  if (given)
    throw new CommandError(`--${given.name()} needs a skeleton, and the input holds markers`, EXIT.usage);
}

/**
 * Every repair after the crop. Mirroring needs both sides whole, the figure is placed before it is scaled or
 * turned, and angles are tidied last.
 */
export function requestsOf(flags: RepairFlags): RepairRequest[] {
  const deletions = (names: readonly string[] = [], subtree: boolean): RepairRequest[] =>
    names.map((joint) => ({ kind: 'deleteJoint', joint, subtree }));
  const requests: (RepairRequest | false | undefined)[] = [
    flags.fps !== undefined && { kind: 'resample', frameRate: flags.fps },
    flags.mirror && { kind: 'mirror' },
    flags.mirrorMotion && { kind: 'mirror', keepSkeleton: true },
    ...deletions(flags.deleteSubtree, true),
    ...deletions(flags.deleteJoint, false),
    flags.dropPositions && { kind: 'dropPositions' },
    flags.inPlace && { kind: 'inPlace' },
    flags.loop && { kind: 'loop', blendSeconds: flags.blend },
    flags.centre && { kind: 'centre' },
    flags.floor && { kind: 'floor' },
    flags.units && { kind: 'units', to: flags.units, from: flags.fromUnits },
    flags.scale !== undefined && { kind: 'scale', factor: flags.scale },
    flags.up && { kind: 'upAxis', to: flags.up, from: flags.fromUp },
    flags.zeroRoot && { kind: 'zeroRoot' },
    flags.rotationOrder && { kind: 'rotationOrder', order: flags.rotationOrder },
    flags.unwrap && { kind: 'unwrap' },
  ];
  return requests.filter((request) => typeof request === 'object');
}

export function overridesOf(flags: Pick<RepairFlags, 'rate' | 'fromUnits' | 'fromUp'>): Overrides {
  return { frameRate: flags.rate, unit: flags.fromUnits, up: flags.fromUp };
}
