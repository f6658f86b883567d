export const EXIT = { success: 0, failure: 1, usage: 2 } as const;

/** Ends a command with a message for the user. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.failure,
  ) {
    super(message);
  }
}

/** The cause in plain words: Node's `ENOENT: no such file or directory, open 'x'` gives its middle part. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? message;
}
