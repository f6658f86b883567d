import * as vscode from 'vscode';
import { t } from '@vscode/l10n';
import { type Choice, pick, pickSeveral, plainLabel } from '../dialogs';
import { fileNameOf, folderOf } from '../documents/uris';
import { notify } from '../notify';
import type { C3dDocument } from './c3dDocument';
import { readDisk } from './c3dState';
import { megabytes, type OriginalKeeper } from './originalKeeper';
import type { Original, OriginalStore } from './originalStore';
import { withMessages } from './runEdit';

function describe({ uri, keptAt, byteCount }: Original): Omit<Choice<never>, 'value'> {
  const when = keptAt.toLocaleString(vscode.env.language);
  return {
    label: plainLabel(fileNameOf(uri)),
    description: t`kept ${when}, ${megabytes(byteCount)}`,
    detail: plainLabel(folderOf(uri).fsPath),
  };
}

async function originalsOf(store: OriginalStore, uri: vscode.Uri): Promise<Original[]> {
  const found = await readDisk(uri);
  return store.listFor(uri, found.kind === 'bytes' ? found.digest : undefined);
}

/** Puts an original in the editor as an edit, so undo takes it back. Without a file, any original can be picked. */
export async function restoreOriginal(
  store: OriginalStore,
  uri: vscode.Uri | undefined,
  open: (uri: vscode.Uri) => Promise<C3dDocument>,
): Promise<void> {
  const originals = uri ? await originalsOf(store, uri) : (await store.list()).reverse();
  if (originals.length === 0) return notifyOfNone(uri);
  const title = t`Restore Original`;
  const choices = originals.map((value) => ({ ...describe(value), value }));
  const original =
    uri && originals.length === 1 ? originals[0] : await pick(title, t`The original to bring back`, choices);
  if (!original) return;
  const keptUri = store.bytesUriOf(original);
  const kept = await readDisk(keptUri);
  if (kept.kind !== 'bytes' || kept.digest !== original.digest)
    return notify('error', t`The kept original, ${keptUri.fsPath}, is damaged or unreadable.`);
  const document = await open(uri ?? original.uri);
  await withMessages(async () => {
    const changed = await document.replace(title, kept.bytes);
    const note = changed
      ? t`The editor shows the original. Save writes it to the file; Undo returns to your edits.`
      : t`The editor already shows the original.`;
    return { changed, notes: [note] };
  });
}

/** Lists every original, with those of the file ticked. */
export async function discardOriginals(keeper: OriginalKeeper, uri: vscode.Uri | undefined): Promise<void> {
  const all = (await keeper.store.list()).reverse();
  if (all.length === 0) return notifyOfNone(undefined);
  const own = uri ? await originalsOf(keeper.store, uri) : [];
  const picked = await pickSeveral(
    t`Discard Originals`,
    t`The originals to discard`,
    all.map((value) => ({ ...describe(value), value })),
    all.filter(({ id }) => own.some((original) => original.id === id)),
  );
  if (picked) await keeper.discardWithConsent(picked);
}

function notifyOfNone(uri: vscode.Uri | undefined): void {
  const none = uri ? t`No original of ${fileNameOf(uri)} is kept.` : t`No originals are kept.`;
  notify('information', `${none} ${t`One is kept when the C3D editor first saves over a file.`}`);
}
