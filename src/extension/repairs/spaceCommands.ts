import { optional, positiveField, switchField, unitField, upField } from './commandArguments';
import { askPositive, askUnits, askUpAxes, pick } from './prompts';
import type { RepairCommand } from './repairCommand';

export const SPACE_COMMANDS: readonly RepairCommand[] = [
  {
    id: 'mocap.scale',
    title: 'Scale…',
    detail: 'Multiply every length',
    formats: ['bvh'],
    fromArgument: (fields) => ({ request: { kind: 'scale', factor: positiveField(fields, 'factor') } }),
    async ask() {
      const factor = await askPositive('Scale', 'The factor for every offset and position.', 1);
      return factor === undefined ? undefined : { request: { kind: 'scale', factor } };
    },
  },
  {
    id: 'mocap.changeUnits',
    title: 'Change Units…',
    detail: 'Such as centimetres to metres',
    formats: ['bvh'],
    fromArgument: (fields) => ({
      request: { kind: 'units', to: unitField(fields, 'to'), from: optional(unitField, fields, 'from') },
    }),
    async ask({ facts }) {
      const change = await askUnits(facts.unit);
      return change && { request: { kind: 'units', ...change } };
    },
  },
  {
    id: 'mocap.changeUpAxis',
    title: 'Change Up Axis…',
    detail: 'Such as Y up to Z up',
    formats: ['bvh', 'amc'],
    fromArgument: (fields) => ({
      request: { kind: 'upAxis', to: upField(fields, 'to'), from: optional(upField, fields, 'from') },
    }),
    async ask({ facts }) {
      const change = await askUpAxes(facts.up);
      return change && { request: { kind: 'upAxis', ...change } };
    },
  },
  {
    id: 'mocap.putOnFloor',
    title: 'Put on the Floor',
    detail: 'Bring the lowest point to height zero',
    formats: ['bvh', 'amc'],
    fromArgument: () => ({ request: { kind: 'floor' } }),
  },
  {
    id: 'mocap.centre',
    title: 'Centre',
    detail: 'Start the figure over the origin',
    formats: ['bvh', 'amc'],
    fromArgument: () => ({ request: { kind: 'centre' } }),
  },
  {
    id: 'mocap.playInPlace',
    title: 'Play in Place',
    detail: 'Take out the travel over the floor',
    formats: ['bvh', 'amc', 'expmap'],
    fromArgument: () => ({ request: { kind: 'inPlace' } }),
  },
  {
    id: 'mocap.zeroRoot',
    title: 'Zero the Root',
    detail: "Set the root's position and rotation to zero",
    formats: ['bvh', 'amc', 'expmap'],
    fromArgument: () => ({ request: { kind: 'zeroRoot' } }),
  },
  {
    id: 'mocap.mirror',
    title: 'Mirror…',
    detail: 'Swap left and right',
    formats: ['bvh', 'amc', 'expmap'],
    fromArgument: (fields) => ({
      request: { kind: 'mirror', keepSkeleton: optional(switchField, fields, 'keepSkeleton') },
    }),
    async ask({ motion }) {
      if (motion.model.clip.format !== 'bvh') return { request: { kind: 'mirror' } };
      const keepSkeleton = await pick('Mirror', 'What changes sides?', [
        { label: 'Motion and skeleton', description: 'an exact mirror image', value: false },
        { label: 'Motion alone', description: 'offsets stay, to fit the same rig', value: true },
      ]);
      return keepSkeleton === undefined ? undefined : { request: { kind: 'mirror', keepSkeleton } };
    },
  },
];
