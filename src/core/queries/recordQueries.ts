import { markerDetails, type MarkerDetails } from './markerDetails';
import { parameterTree, parameterValues, searchParameters, type ParameterTree } from './parameterTree';
import type { QueryContext } from './queryContext';

export const RECORD_QUERIES = {
  parameterTree: ({ c3d }: QueryContext, _request: null): ParameterTree =>
    c3d ? parameterTree(c3d) : { header: [], groups: [] },

  parameterValues: ({ c3d }: QueryContext, { record }: { readonly record: number }): string[] =>
    c3d ? parameterValues(c3d, record) : [],

  searchParameters: ({ c3d }: QueryContext, { text }: { readonly text: string }): number[] =>
    c3d ? searchParameters(c3d, text) : [],

  markerDetails: (
    { clip, placement }: QueryContext,
    { point, chunk }: { readonly point: number; readonly chunk: number },
  ): MarkerDetails =>
    clip.kind === 'markers'
      ? markerDetails(clip, placement.frameRate.value, point, chunk)
      : { speeds: new Float32Array() },
};
