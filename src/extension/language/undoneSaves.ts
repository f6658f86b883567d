import * as vscode from 'vscode';
import { openDocumentOf } from '../documents/uris';
import { writeWholeFile } from '../files/writeWholeFile';
import { logFailure } from '../log';

const POLL_MILLISECONDS = 250;
/** Saving many large files over a slow link takes this long. */
const MAX_POLLS = 480;

/**
 * An undo that comes while a save is under way leaves VS Code believing the document saved, and then the save writes
 * the text from before the undo. No tab is dirty, and Save All passes over the file. This writes what the editor shows.
 */
export class UndoneSaves implements vscode.Disposable {
  /** The text that each save under way is writing. */
  private readonly writing = new WeakMap<vscode.TextDocument, string>();
  private readonly restoring = new Set<Promise<void>>();
  private readonly subscriptions: vscode.Disposable;

  constructor(isWatched: (uri: vscode.Uri) => boolean) {
    const { workspace } = vscode;
    this.subscriptions = vscode.Disposable.from(
      workspace.onWillSaveTextDocument(({ document }) => {
        if (isWatched(document.uri)) this.writing.set(document, document.getText());
      }),
      workspace.onDidSaveTextDocument((document) => this.writing.delete(document)),
      workspace.onDidChangeTextDocument(({ document, reason }) => {
        const written = this.writing.get(document);
        if (reason === undefined || written === undefined) return;
        const work = restore(document, written)
          .catch((error: unknown) => logFailure(`Restoring ${document.uri.toString(true)}`, error))
          .finally(() => this.restoring.delete(work));
        this.restoring.add(work);
      }),
    );
  }

  /** Resolves once no file is waiting to be restored. */
  async settled(): Promise<void> {
    while (this.restoring.size > 0) await Promise.all(this.restoring);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

/** A document without a tab closes as soon as it seems saved, and no event tells when its file is written. */
async function restore(document: vscode.TextDocument, written: string): Promise<void> {
  const { workspace } = vscode;
  const { uri, version, encoding } = document;
  const isLeftAsSaved = (): boolean => {
    const open = openDocumentOf(uri);
    return document.version === version && !open?.isDirty;
  };
  let seen: string | undefined;
  for (let poll = 0; poll < MAX_POLLS; poll++) {
    await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
    if (!isLeftAsSaved()) return;
    const { mtime, size } = await workspace.fs.stat(uri);
    if (seen === `${mtime} ${size}`) continue;
    seen = `${mtime} ${size}`;
    // Any other text is from before the save, a part of it, or another program's.
    if ((await workspace.decode(await workspace.fs.readFile(uri), { encoding })) !== written) continue;
    const bytes = await workspace.encode(document.getText(), { encoding });
    if (isLeftAsSaved()) await writeWholeFile(uri, bytes);
    return;
  }
}
