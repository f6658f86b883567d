import { GAIT_MODEL_QUERIES } from './gaitModelQueries';
import { CYCLE_QUERIES } from './cycleQueries';
import { GAIT_QUERIES } from './gaitQueries';
import { LAB_QUERIES } from './labQueries';
import { MEASURE_QUERIES } from './measureQueries';
import { PATH_QUERIES } from './pathQueries';
import type { QueryContext } from './queryContext';
import { RECORD_QUERIES } from './recordQueries';
import { SERIES_QUERIES } from './seriesQueries';

/** Their requests also take the `SubjectData` from the files beside the trial, which the caller reads. */
const SUBJECT_QUERIES = { ...CYCLE_QUERIES };

/**
 * What the viewer can ask about a clip: each is `(context, request) => result`. Requests and results cross a
 * slow link as messages (see `protocol/`), so they are plain data, small, and never undefined.
 */
const QUERIES = {
  ...SERIES_QUERIES,
  ...LAB_QUERIES,
  ...RECORD_QUERIES,
  ...PATH_QUERIES,
  ...GAIT_QUERIES,
  ...SUBJECT_QUERIES,
  ...GAIT_MODEL_QUERIES,
  ...MEASURE_QUERIES,
};

type Queries = typeof QUERIES;
export type QueryName = keyof Queries;
export type QueryRequest<Name extends QueryName> = Parameters<Queries[Name]>[1];
export type QueryResult<Name extends QueryName> = ReturnType<Queries[Name]>;

export function needsSubjectData(name: QueryName): boolean {
  return name in SUBJECT_QUERIES;
}

export function answer(context: QueryContext, name: QueryName, request: unknown): unknown {
  return (QUERIES[name] as (context: QueryContext, request: unknown) => unknown)(context, request);
}
