import { inRuns, type Steps } from '../../model/slices';

const RUN_VALUES = 1 << 13;

/** Sets every value of an array, in order and a run at each step. */
export function* filled<Values extends Uint8Array | Float32Array | Float64Array>(
  values: Values,
  valueAt: (index: number) => number,
): Steps<Values> {
  yield* inRuns(values.length, RUN_VALUES, (start, end) => {
    for (let index = start; index < end; index++) values[index] = valueAt(index);
  });
  return values;
}
