import * as vscode from 'vscode';
import pLimit from 'p-limit';
import { t } from '@vscode/l10n';
import { reasonOf } from '../../platform/reasonOf';
import { confirm } from '../dialogs';
import { fileNameOf, isSameUri } from '../documents/uris';
import { ask, notify } from '../notify';
import type { Original, OriginalStore } from './originalStore';

const LIMIT_SETTING = 'mocap.c3d.originalsMegabytes';
const MEGABYTE = 2 ** 20;
const MAX_ORIGINALS = 1000;
/** A full store is emptied to this share of its limits, so that the next save does not ask again. */
const SHARE_AFTER_DISCARDING = 0.75;
const MAX_NAMED = 8;

export function megabytes(byteCount: number): string {
  return t`${Math.ceil((byteCount / MEGABYTE) * 100) / 100} MB`;
}

function namesOf(originals: readonly Original[]): string {
  const names = originals.slice(0, MAX_NAMED).map(({ uri }) => fileNameOf(uri));
  return [...names, ...(originals.length > MAX_NAMED ? ['…'] : [])].join(', ');
}

/** The oldest, as many as must go for one more to fit within a share of the limits. */
function surplus(all: Original[], byteCount: number, limitBytes: number, share: number): Original[] {
  let total = all.reduce((sum, original) => sum + original.byteCount, byteCount);
  let count = 0;
  while (count < all.length && (total > limitBytes * share || all.length - count >= MAX_ORIGINALS * share))
    total -= all[count++].byteCount;
  return all.slice(0, count);
}

/** Keeps a capture before it is saved over. Saving without one, or dropping one, takes the user's consent. */
export class OriginalKeeper {
  /** By file: the latest save over a capture that the user chose not to keep. */
  private readonly unkept = new Map<string, string>();
  private readonly inTurn = pLimit(1);

  constructor(readonly store: OriginalStore) {}

  /**
   * To be awaited before `found` is replaced by the bytes whose digest is `save`. It throws if the user would rather
   * not save. Save All saves files side by side, so calls take turns at the limit.
   */
  keep(uri: vscode.Uri, found: { bytes: Uint8Array; digest: string }, save: string): Promise<void> {
    return this.inTurn(() => this.keepNow(uri, found.bytes, found.digest, save));
  }

  /** For a file that was saved without its subject's details, which its originals still hold. */
  async offerDiscarding(uri: vscode.Uri, digest: string): Promise<void> {
    const originals = await this.store.listFor(uri, digest);
    if (originals.length === 0) return;
    const message = t`The original of ${fileNameOf(uri)}, with the subject's details, is kept in your VS Code storage.`;
    if (await ask('warning', message, { title: t`Discard Original…` }))
      await this.discardWithConsent(originals);
  }

  async discardWithConsent(originals: readonly Original[]): Promise<void> {
    const message =
      originals.length === 1
        ? t`Discard the original of ${namesOf(originals)}?`
        : t`Discard ${originals.length} originals, of ${namesOf(originals)}?`;
    const detail = t`This cannot be undone. The saved files stay as they are.`;
    if (!(await confirm(message, detail, t`Discard`))) return;
    await this.store
      .discard(originals)
      .catch((error: unknown) => notify('error', t`An original could not be discarded. ${reasonOf(error)}`));
  }

  private async keepNow(uri: vscode.Uri, bytes: Uint8Array, digest: string, save: string): Promise<void> {
    if (bytes.length === 0) return;
    const all = await this.store.list();
    const earlier = all.findLast(
      (original) =>
        isSameUri(original.uri, uri) && (original.digest === digest || original.saves.includes(digest)),
    );
    // Without the note, the next save just takes this one for a new capture and keeps it too.
    if (earlier) return this.store.noteSave(earlier, save).catch(() => undefined);
    if (this.unkept.get(uri.toString()) !== digest) {
      const limitBytes = Number(vscode.workspace.getConfiguration().get(LIMIT_SETTING)) * MEGABYTE;
      const choice = await this.makeRoom(uri, all, bytes.length, limitBytes);
      if (choice === 'keep') {
        try {
          await this.store.add(uri, bytes, digest, save);
          const message = t`The original is kept. Mocap: Restore Original C3D brings it back.`;
          return void vscode.window.setStatusBarMessage(message, 8000);
        } catch (error) {
          await askInsteadOfKeeping(uri, reasonOf(error));
        }
      }
    }
    this.unkept.set(uri.toString(), save);
  }

  private async makeRoom(
    uri: vscode.Uri,
    all: Original[],
    byteCount: number,
    limitBytes: number,
  ): Promise<'keep' | 'skip'> {
    const limit = megabytes(limitBytes);
    if (byteCount > limitBytes) {
      const reason = t`It has ${megabytes(byteCount)}, and the setting ${LIMIT_SETTING} allows ${limit} for all originals.`;
      return askInsteadOfKeeping(uri, reason);
    }
    if (surplus(all, byteCount, limitBytes, 1).length === 0) return 'keep';
    const oldest = surplus(all, byteCount, limitBytes, SHARE_AFTER_DISCARDING);
    const reason = t`The store of originals is full. It takes up to ${MAX_ORIGINALS} files and ${limit}; the setting ${LIMIT_SETTING} gives it more room. Discarding the oldest makes room: ${namesOf(oldest)} (${oldest.length} in all).`;
    const choice = await askInsteadOfKeeping(uri, reason, t`Discard Oldest and Save`);
    if (choice === 'keep') await this.store.discard(oldest);
    return choice;
  }
}

/** Throws if the user cancels: a save that returns counts as done. */
async function askInsteadOfKeeping(
  uri: vscode.Uri,
  reason: string,
  ...remedy: [string] | []
): Promise<'keep' | 'skip'> {
  const skip = t`Save Without Keeping`;
  // Auto Save can raise the dialog while the user types, so the button that Enter presses loses nothing.
  const wait = t`Not Now`;
  const advice = t`To leave the capture as it is, cancel and use Save As.`;
  const choice = await vscode.window.showWarningMessage(
    t`The original of ${fileNameOf(uri)} cannot be kept.`,
    { modal: true, detail: `${reason}\n\n${advice}` },
    wait,
    ...remedy,
    skip,
  );
  if (!choice || choice === wait)
    throw new Error(t`Its original could not be kept, so it was left as it is.`);
  return choice === skip ? 'skip' : 'keep';
}
