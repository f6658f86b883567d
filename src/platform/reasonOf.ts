import { t } from '@vscode/l10n';

/** The cause in plain words: Node's `ENOENT: no such file or directory, open 'x'` gives its middle part. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // Windows cannot replace such a file, as when Excel shows the CSV.
  if (/^E(PERM|BUSY): [^,]+, rename /.test(message))
    return t`it may be open in another program, or read-only`;
  return /^(?:Error: )?E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? message;
}
