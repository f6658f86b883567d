import * as vscode from 'vscode';
import { readerFor } from '../../core/formats';
import type { C3dFile } from '../../core/formats/c3d/c3dFile';
import { readC3d } from '../../core/formats/c3d/readC3d';
import { ClipLoader, type LoadedFile, type LoadOptions } from '../../platform/clipLoader';
import type { FileAccess } from '../../platform/fileAccess';
import { hasFolder, isSameUri } from '../documents/uris';
import type { ViewerContext } from '../viewer/viewerContext';
import { readyToShow } from '../viewer/wireClip';
import { watchFile } from './fileStats';
import { hasOwnEditor } from './openInViewer';
import { encodingOf, uriFiles } from './uriFiles';

export interface Reading extends LoadedFile<vscode.Uri> {
  /** The file's structure, for its parameters. */
  readonly c3d?: C3dFile;
}

export type ReadOptions = Pick<LoadOptions<vscode.Uri>, 'signal' | 'onProgress' | 'item'>;

async function loadC3d(file: vscode.Uri, files: FileAccess<vscode.Uri>): Promise<Reading> {
  try {
    const read = readC3d(await files.readBytes(file), { encoding: encodingOf(file) });
    return { file, clip: read.trial, c3d: read.file, problems: read.problems };
  } catch (error) {
    return { file, problems: [], failure: error instanceof Error ? error : new Error(String(error)) };
  }
}

/** Reads any motion file as the user has chosen to: with its skeleton, encoding and item. Never rejects. */
export async function loadClip(
  uri: vscode.Uri,
  { overrides, pairings }: ViewerContext,
  options: ReadOptions = {},
  files: FileAccess<vscode.Uri> = uriFiles,
): Promise<Reading> {
  const pairing = readerFor(uri.path)?.sidecar ? await pairings.find(uri) : undefined;
  const item = options.item ?? overrides.get(uri).item;
  const loader = new ClipLoader(files, {
    ...options,
    item,
    encoding: encodingOf(uri),
    skeleton: pairing?.uri,
  });
  const reading: Reading = await (hasOwnEditor(uri) ? loadC3d(uri, files) : loader.load(uri));
  await readyToShow(reading.clip, reading.c3d);
  return reading;
}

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
