/** The cause in plain words: Node's `ENOENT: no such file or directory, open 'x'` gives its middle part. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? message;
}
