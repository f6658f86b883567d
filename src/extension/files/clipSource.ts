import * as vscode from 'vscode';
import { readerFor } from '../../core/formats';
import { hasFolder, isSameUri } from '../documents/uris';
import type { ViewerContext } from '../viewer/viewerContext';
import { loadClip, type Reading, type ReadOptions } from './loadClip';
import { watchFile } from './watchFile';

/** Where a viewer or a comparison gets a clip that has no text document. */
export interface ClipSource {
  /** Never rejects: a cancelled read has a `failure`. */
  read(options?: ReadOptions): Promise<Reading>;
  /** After a change on `disk` the file may be half written. After a `choice` by the user it is whole. */
  watch(onChange: (cause: 'disk' | 'choice') => void): vscode.Disposable;
}

/** A file as saved. It changes with its skeleton file too. */
export class SavedFile implements ClipSource {
  private onChange?: (cause: 'disk') => void;
  private skeleton?: { readonly uri: vscode.Uri; readonly watcher: vscode.Disposable };

  constructor(
    private readonly uri: vscode.Uri,
    private readonly context: ViewerContext,
  ) {}

  async read(options?: ReadOptions): Promise<Reading> {
    const reading = await loadClip(this.uri, this.context, options);
    // A skeleton file that is being replaced is gone for a moment, and must stay watched.
    const uri = reading.skeleton?.file;
    if (this.onChange && !options?.signal?.aborted && uri && !isSameUri(uri, this.skeleton?.uri)) {
      this.skeleton?.watcher.dispose();
      this.skeleton = { uri, watcher: this.watchOnDisk(uri) };
    }
    return reading;
  }

  watch(onChange: (cause: 'disk' | 'choice') => void): vscode.Disposable {
    const { uri } = this;
    const setting = readerFor(uri.path)?.reading.encodingSetting ?? 'files.encoding';
    this.onChange = onChange;
    return vscode.Disposable.from(
      this.watchOnDisk(uri),
      this.context.pairings.onDidChoose((motion) => isSameUri(motion, uri) && onChange('choice')),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration(setting, uri) && onChange('choice'),
      ),
      new vscode.Disposable(() => {
        this.skeleton?.watcher.dispose();
        this.onChange = this.skeleton = undefined;
      }),
    );
  }

  private watchOnDisk(uri: vscode.Uri): vscode.Disposable {
    return hasFolder(uri) ? watchFile(uri, () => this.onChange?.('disk')) : vscode.Disposable.from();
  }
}
