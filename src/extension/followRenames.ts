// What the user has chosen for a file stays with it when it, or a folder above it, is renamed in the editor.
import type * as vscode from 'vscode';
import type { OverrideStore } from './viewer/overrideStore';

/** Rewrites each URI wherever it stands in a key or a value of the state, so no store needs code of its own. */
export async function followRenames(
  state: vscode.Memento,
  overrides: OverrideStore,
  { files }: vscode.FileRenameEvent,
): Promise<void> {
  // A memento answers with the new values at once. Just the writes to disk are awaited.
  const writes: Thenable<void>[] = [];
  for (const { oldUri, newUri } of files) {
    const [from, to] = [oldUri.toString(), newUri.toString()];
    for (const key of state.keys()) {
      const before = JSON.stringify([key, state.get(key)]);
      // Quotes and colons in a URI's path are escaped, so either marks its end.
      const after = before.replaceAll(from, (_, at: number) =>
        '/":'.includes(before[at + from.length]) ? to : from,
      );
      if (after === before) continue;
      const [newKey, value] = JSON.parse(after) as [string, unknown];
      writes.push(state.update(key, undefined), state.update(newKey, value));
      overrides.announce(newKey);
    }
  }
  await Promise.all(writes);
}
