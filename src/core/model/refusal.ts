/** What was turned down. A front end that can offer a way on, such as float storage, checks this. */
export type RefusalCode =
  | 'bad-model'
  | 'bad-request'
  | 'compare'
  | 'edit'
  | 'export'
  | 'needs-channels'
  | 'needs-float'
  | 'needs-markers'
  | 'needs-other-format'
  | 'needs-subject'
  | 'no-clip'
  | 'no-file'
  | 'no-gait'
  | 'no-head-version'
  | 'no-takes'
  | 'no-view'
  | 'operation'
  | 'output-exists'
  | 'output-is-input'
  | 'output-taken'
  | 'outside-folder'
  | 'rename';

/** The one error that is no fault of ours: what was asked cannot be done. The message says why, for the user. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly data: Readonly<Record<string, unknown>> = {},
  ) {
    super(message);
  }
}

export function isRefusal(error: unknown, code: RefusalCode): error is Refusal {
  return error instanceof Refusal && error.code === code;
}

/** The result, or undefined if the work is refused. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
