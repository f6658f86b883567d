import * as vscode from 'vscode';
import { upAxisName } from '../../core/model/upAxis';
import type { RepairRequest } from '../../core/operations/repairRequest';
import type { RepairTarget } from './repairCommand';

/** The guess that a finished repair rested on, if any. */
export function guessNotes({ facts: { up } }: RepairTarget, { kind }: RepairRequest): string[] {
  if (up.source !== 'assumed' || !['floor', 'centre', 'inPlace'].includes(kind)) return [];
  return [vscode.l10n.t("The file's up axis is assumed to be {0}.", upAxisName(up.value))];
}
