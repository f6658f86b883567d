import type * as vscode from 'vscode';
import type { Overrides } from '../../core/model/clip';
import type { Placement } from '../../core/model/placement';
import type { RepairRequest } from '../../core/operations/repairRequest';
import type { MotionDocument } from '../documents/motionDocument';
import type { Fields } from './commandArguments';
import type { RepairId } from './repairIds';

/** What prompts take their defaults from. */
export interface RepairTarget {
  readonly motion: MotionDocument;
  readonly facts: Pick<Placement, 'frameRate' | 'unit' | 'up'>;
  readonly selection?: vscode.Selection;
}

export interface RepairOrder {
  readonly request: RepairRequest;
  /** Facts that the user gave for this repair alone. */
  readonly overrides?: Overrides;
}

export interface RepairCommand {
  readonly id: RepairId;
  /** As in package.json. */
  readonly title: string;
  readonly detail: string;
  /** Language ids. */
  readonly formats: readonly string[];
  /** Throws `Refusal` for a field that is missing or wrong. */
  fromArgument(fields: Fields): RepairOrder;
  /** Absent if there is nothing to ask. It gives undefined if the user cancels. */
  ask?(target: RepairTarget): Promise<RepairOrder | undefined>;
}
