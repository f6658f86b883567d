import * as z from 'zod/mini';
import { type Section, SECTIONS } from '../../../src/core/analysis/cycles/cycles';
import type { QueryRequest } from '../../../src/core/queries/queries';
import { defineState, setting } from '../../state/defineState';
import { gaitState } from '../gait/state';
import { plottedSources } from '../plots/plottedSources';

export const cyclesState = defineState({
  cycleSection: setting<Section>('angles', z.enum(SECTIONS)),
  /** Otherwise each side's mean ± SD. */
  eachStride: setting(true, z.boolean()),
  /** Whether forces are a share of body weight, where that is known. */
  scaleToWeight: setting(true, z.boolean()),
});

/** What the tab and its export both ask for. */
export function cyclesRequest(): Omit<QueryRequest<'cyclesCsv'>, 'file'> {
  const { scaleToWeight } = cyclesState;
  return { subject: gaitState.gaitSubject, newtons: !scaleToWeight, sources: plottedSources() };
}
