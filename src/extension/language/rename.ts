import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { subjectIn } from '../../core/language/references';
import { renameInSkeleton, type RenameTarget, renameTargetAt } from '../../core/language/rename';
import { Refusal } from '../../core/model/refusal';
import type { TextEdit } from '../../core/model/textEdit';
import { type MotionDocument, toRange } from '../documents/motionDocument';
import type { PairedFile } from '../documents/pairedMotions';
import { definingFile, type Snapshot, takeSnapshot } from '../documents/snapshot';
import { firstUndecodedLine, lossOnSaving, offerToReopen } from '../documents/undecodedBytes';
import { withoutLinks } from '../notify';
import type { DocumentContext } from '../documents/startDocuments';
import { RenameWatch } from './renameWatch';

/** VS Code loads every file of an edit into its window, and gets each change as a message of its own. */
const MAX_RENAMED_PLACES = 200_000;
const CHANGED_MEANWHILE = t`A file changed during the rename. Try again.`;

export function renameProvider({
  documents,
  pairings,
}: DocumentContext): Required<vscode.RenameProvider> & vscode.Disposable {
  /** Started by the first rename of several files, as it takes part in every save. */
  let watch: RenameWatch | undefined;

  async function targetAt(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<{ motion: MotionDocument; target: RenameTarget }> {
    const motion = await documents.unchanged(document);
    if (!motion) throw new Refusal('rename', CHANGED_MEANWHILE);
    return { motion, target: renameTargetAt(motion.language, motion.model, motion.lines, position) };
  }

  return {
    dispose: () => watch?.dispose(),

    async prepareRename(document, position) {
      const { target } = await targetAt(document, position);
      return { range: toRange(target.range), placeholder: target.name };
    },

    async provideRenameEdits(document, position, newName, token) {
      const versions = vscode.workspace.textDocuments.map((open) => ({ open, version: open.version }));
      const name = newName.trim();
      const { motion, target } = await targetAt(document, position);
      const skeleton = await definingFile(motion, token);
      const jointIndex = subjectIn(skeleton.model, motion.model, target)?.jointIndex;
      if (jointIndex === undefined) throw new Refusal('rename', CHANGED_MEANWHILE);

      const result = new vscode.WorkspaceEdit();
      /** Resolves to the number of edits. */
      const add = async (
        file: Snapshot,
        find: (take: (edit: TextEdit) => void) => unknown,
      ): Promise<number> => {
        const editedLines: number[] = [];
        await find(({ range, text }) => {
          result.replace(file.uri, toRange(range), text);
          editedLines.push(range.start.line);
        });
        if (editedLines.length > 0) await checkDecoded(file, editedLines);
        return editedLines.length;
      };
      const ownEdits = withPlainRefusal(() =>
        renameInSkeleton(skeleton.language, skeleton.model, skeleton.lines, jointIndex, name),
      );
      await namingFile(skeleton.uri, () => add(skeleton, (take) => ownEdits.forEach(take)));

      const motions = await pairings.motionsOf(skeleton.uri, skeleton.format);
      const edited: PairedFile[] = [];
      let placeCount = 0;
      for (const { uri, format } of motions) {
        await namingFile(uri, async () => {
          const file = await takeSnapshot(uri, format, token, skeleton.model.clip);
          const count = await add(file, (take) => {
            const steps = file.language.naming?.renameInFrames?.(
              file.model,
              file.lines,
              jointIndex,
              name,
              take,
            );
            return steps && file.run(steps);
          });
          if (count > 0) edited.push({ uri, format });
          placeCount += count;
        });
        if (placeCount > MAX_RENAMED_PLACES) {
          const limit = MAX_RENAMED_PLACES.toLocaleString('en');
          throw new Refusal(
            'rename',
            t`Nothing was renamed: the bone is in more than ${limit} frames, the limit.`,
          );
        }
      }

      const involved = new Set([skeleton, ...motions].map(({ uri }) => uri.toString()));
      if (versions.some(({ open, version }) => open.version !== version && involved.has(open.uri.toString())))
        throw new Refusal('rename', CHANGED_MEANWHILE);
      const names = [target.name, name] as const;
      if (edited.length > 0)
        (watch ??= new RenameWatch()).add({
          skeleton: { uri: skeleton.uri, format: skeleton.format },
          motions: edited,
          jointIndex,
          names,
        });
      return result;
    },
  };
}

/** VS Code shows a refusal in a notification, and it may quote a name. */
function withPlainRefusal<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal('rename', withoutLinks(error.message), { cause: error })
      : error;
  }
}

/** One file that cannot follow stops the whole rename, as the rest would no longer fit it. */
async function namingFile(uri: vscode.Uri, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof vscode.CancellationError || !(error instanceof Error)) throw error;
    const message = t`Nothing was renamed because of ${vscode.workspace.asRelativePath(uri)}. ${error.message}`;
    throw new Refusal('rename', withoutLinks(message), { cause: error });
  }
}

/** Renaming an undecodable name is a way to be rid of it, so those bytes alone may go. */
async function checkDecoded({ uri, lines, run }: Snapshot, editedLines: readonly number[]): Promise<void> {
  let edited: Set<number> | undefined;
  const isReplaced = (line: number): boolean =>
    (edited ??= new Set(editedLines)).has(line) && !/#|\/\//.test(lines.lineAt(line));
  const loss = await lossOnSaving(uri, await run(firstUndecodedLine(lines, isReplaced)));
  if (!loss) return;
  // VS Code shows the refusal itself, and gives that no buttons.
  const name = vscode.workspace.asRelativePath(uri);
  offerToReopen(uri, t`${name} has bytes that did not decode. Reopen it in its encoding, and rename again.`);
  throw new Refusal('rename', loss);
}
