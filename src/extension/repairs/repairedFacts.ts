import type { Overrides } from '../../core/model/clip';
import type { RepairRequest } from '../../core/operations/repairRequest';

export type SetFacts = Pick<Overrides, 'frameRate' | 'unit' | 'up'>;

/** What the user's facts become by a repair; undefined forgets one. A fact that stays true is left out. */
export function repairedFacts(set: SetFacts, request: RepairRequest, canStateRate: boolean): SetFacts {
  switch (request.kind) {
    case 'resample':
    case 'setRate':
      if (!canStateRate) return { frameRate: request.frameRate };
      return set.frameRate === undefined ? {} : { frameRate: undefined };
    case 'units':
      return set.unit ? { unit: request.to } : {};
    // A factor may change the figure or its unit, so the unit is guessed again.
    case 'scale':
      return set.unit ? { unit: undefined } : {};
    case 'upAxis':
      return set.up ? { up: request.to } : {};
    default:
      return {};
  }
}
