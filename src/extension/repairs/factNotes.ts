import * as vscode from 'vscode';
import { upAxisName } from '../../core/model/upAxis';
import type { RepairRequest } from '../../core/operations/repairRequest';
import type { RepairTarget } from './repairCommand';

/** The guess that a finished repair rested on, and any fact of the preview's that it has made untrue. */
export function factNotes(
  { motion, facts: { frameRate, unit, up } }: RepairTarget,
  request: RepairRequest,
): string[] {
  const outdated = (noun: string): string[] => [
    vscode.l10n.t('The preview still uses the {0} that you set for this file; change it there.', noun),
  ];
  switch (request.kind) {
    case 'resample':
    case 'setRate':
      if (motion.model.clip.format === 'expmap')
        return [vscode.l10n.t('This format stores no rate: set {0} fps in the preview.', request.frameRate)];
      return frameRate.source === 'user' && frameRate.value !== request.frameRate
        ? outdated(vscode.l10n.t('rate'))
        : [];
    case 'units':
      return unit.source === 'user' ? outdated(vscode.l10n.t('unit')) : [];
    case 'upAxis':
      return up.source === 'user' ? outdated(vscode.l10n.t('up axis')) : [];
    case 'floor':
    case 'centre':
    case 'inPlace':
      return up.source === 'assumed'
        ? [vscode.l10n.t("The file's up axis is assumed to be {0}.", upAxisName(up.value))]
        : [];
    default:
      return [];
  }
}
