import { type MayContinue, runAtOnce, runSliced, type Steps } from '../model/slices';
import { GAIT_QUERIES } from './gaitQueries';
import { LAB_QUERIES } from './labQueries';
import { MARKER_QUERIES } from './markerQueries';
import { PATH_QUERIES } from './pathQueries';
import type { QueryContext } from './queryContext';
import { RECORD_QUERIES } from './recordQueries';
import { SERIES_QUERIES } from './seriesQueries';

/**
 * What the viewer can ask about a clip: each is `(context, request) => result`. Requests and results cross a
 * slow link as messages (see `protocol.ts`), so they are plain data, small, and never undefined. One whose work grows
 * with the clip is a generator, which yields every few milliseconds.
 */
const QUERIES = {
  ...SERIES_QUERIES,
  ...MARKER_QUERIES,
  ...LAB_QUERIES,
  ...RECORD_QUERIES,
  ...PATH_QUERIES,
  ...GAIT_QUERIES,
};

type Queries = typeof QUERIES;
export type QueryName = keyof Queries;
export type QueryRequest<Name extends QueryName> = Parameters<Queries[Name]>[1];
type ResultOf<Returned> = Returned extends Steps<infer Result> ? Result : Awaited<Returned>;
export type QueryResult<Name extends QueryName> = ResultOf<ReturnType<Queries[Name]>>;

function isSteps(value: unknown): value is Steps<unknown> {
  return Object.prototype.toString.call(value) === '[object Generator]';
}

/** Undefined once `mayContinue` says no. Without it, the work is done in one stretch. */
export async function answer(
  context: QueryContext,
  name: QueryName,
  request: unknown,
  mayContinue?: MayContinue,
): Promise<unknown> {
  const returned = (QUERIES[name] as (context: QueryContext, request: unknown) => unknown)(context, request);
  if (!isSteps(returned)) return returned;
  return mayContinue ? runSliced(returned, mayContinue) : runAtOnce(returned);
}
