import * as vscode from 'vscode';
import { pick } from '../dialogs';
import { optional, positiveField, switchField, unitField, upField } from './commandArguments';
import { askPositive, askUnits, askUpAxes } from './prompts';
import type { RepairCommand } from './repairCommand';

export const SPACE_COMMANDS: readonly RepairCommand[] = [
  {
    id: 'mocap.scale',
    title: vscode.l10n.t('Scale…'),
    detail: vscode.l10n.t('Multiply every length'),
    formats: ['bvh'],
    fromArgument: (fields) => ({ request: { kind: 'scale', factor: positiveField(fields, 'factor') } }),
    async ask() {
      const factor = await askPositive(
        vscode.l10n.t('Scale'),
        vscode.l10n.t('The factor for every offset and position.'),
        1,
      );
      return factor === undefined ? undefined : { request: { kind: 'scale', factor } };
    },
  },
  {
    id: 'mocap.changeUnits',
    title: vscode.l10n.t('Change Units…'),
    detail: vscode.l10n.t('Such as centimetres to metres'),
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
    title: vscode.l10n.t('Change Up Axis…'),
    detail: vscode.l10n.t('Such as Y up to Z up'),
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
    title: vscode.l10n.t('Put on the Floor'),
    detail: vscode.l10n.t('Bring the planted feet to height zero'),
    formats: ['bvh', 'amc'],
    fromArgument: () => ({ request: { kind: 'floor' } }),
  },
  {
    id: 'mocap.centre',
    title: vscode.l10n.t('Centre'),
    detail: vscode.l10n.t('Start the figure over the origin'),
    formats: ['bvh', 'amc'],
    fromArgument: () => ({ request: { kind: 'centre' } }),
  },
  {
    id: 'mocap.playInPlace',
    title: vscode.l10n.t('Play in Place'),
    detail: vscode.l10n.t('Take out the travel over the floor'),
    formats: ['bvh', 'amc', 'expmap'],
    fromArgument: () => ({ request: { kind: 'inPlace' } }),
  },
  {
    id: 'mocap.zeroRoot',
    title: vscode.l10n.t('Zero the Root'),
    detail: vscode.l10n.t("Set the root's position and rotation to zero"),
    formats: ['bvh', 'amc', 'expmap'],
    fromArgument: () => ({ request: { kind: 'zeroRoot' } }),
  },
  {
    id: 'mocap.mirror',
    title: vscode.l10n.t('Mirror…'),
    detail: vscode.l10n.t('Swap left and right'),
    formats: ['bvh', 'amc', 'expmap'],
    fromArgument: (fields) => ({
      request: { kind: 'mirror', keepSkeleton: optional(switchField, fields, 'keepSkeleton') },
    }),
    async ask({ motion }) {
      if (motion.model.clip.format !== 'bvh') return { request: { kind: 'mirror' } };
      const keepSkeleton = await pick(vscode.l10n.t('Mirror'), vscode.l10n.t('What changes sides?'), [
        {
          label: vscode.l10n.t('Motion and skeleton'),
          description: vscode.l10n.t('an exact mirror image'),
          value: false,
        },
        {
          label: vscode.l10n.t('Motion alone'),
          description: vscode.l10n.t('offsets stay, to fit the same rig'),
          value: true,
        },
      ]);
      return keepSkeleton === undefined ? undefined : { request: { kind: 'mirror', keepSkeleton } };
    },
  },
];
