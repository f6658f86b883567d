import { upAxisName } from '../../core/analysis/summary';
import type { RepairRequest } from '../../core/operations/repairRequest';
import type { RepairTarget } from './repairCommand';

/** The guess that a finished repair rested on, and any fact of the preview's that it has made untrue. */
export function factNotes(
  { motion, facts: { frameRate, unit, up } }: RepairTarget,
  request: RepairRequest,
): string[] {
  const outdated = (noun: string): string[] => [
    `The preview still uses the ${noun} that you set for this file; change it there.`,
  ];
  switch (request.kind) {
    case 'resample':
    case 'setRate':
      if (motion.model.clip.format === 'expmap')
        return [`This format stores no rate: set ${request.frameRate} fps in the preview.`];
      return frameRate.source === 'user' && frameRate.value !== request.frameRate ? outdated('rate') : [];
    case 'units':
      return unit.source === 'user' ? outdated('unit') : [];
    case 'upAxis':
      return up.source === 'user' ? outdated('up axis') : [];
    case 'floor':
    case 'centre':
    case 'inPlace':
      return up.source === 'assumed' ? [`The file's up axis is assumed to be ${upAxisName(up.value)}.`] : [];
    default:
      return [];
  }
}
