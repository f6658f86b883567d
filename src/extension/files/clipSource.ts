import * as vscode from 'vscode';
import { readerFor } from '../../core/formats';
import type { C3dFile } from '../../core/formats/c3d/c3dFile';
import { readC3d } from '../../core/formats/c3d/readC3d';
import { ClipLoader, type LoadedFile, type LoadOptions, unreadFile } from '../../platform/clipLoader';
import type { FileAccess } from '../../platform/fileAccess';
import { folderOf, hasFolder, isSameUri } from '../documents/uris';
import type { ViewerContext } from '../viewer/viewerContext';
import { readyToShow } from '../viewer/wireClip';
import type { Character, SceneRequest } from '../worker/readScene';
import { bodyModelFor, onDidChangeBodyModel } from './bodyModel';
import { chosenArrayText } from './chooseArray';
import { watchFile } from './fileStats';
import { hasOwnEditor } from './openInViewer';
import { probeOnWorker, readOnWorker } from './readOnWorker';
import { encodingOf, uriFiles } from './uriFiles';

export interface Reading extends LoadedFile<vscode.Uri> {
  /** The file's structure, for its parameters. */
  readonly c3d?: C3dFile;
  readonly character?: Character;
  /** The array and layout, where the user's choice for the folder applies. */
  readonly chosenArray?: string;
}

export type ReadOptions = Pick<LoadOptions<vscode.Uri>, 'signal' | 'onProgress' | 'item'> &
  Pick<SceneRequest, 'meshes'>;

async function loadC3d(file: vscode.Uri, files: FileAccess<vscode.Uri>): Promise<Reading> {
  try {
    const read = readC3d(await files.readBytes(file), { encoding: encodingOf(file) });
    return { file, clip: read.trial, c3d: read.file, problems: read.problems };
  } catch (error) {
    return unreadFile(file, error);
  }
}

/** Whether a file met in a folder is a clip, given the user's encoding and choice of array. */
export function holdsClip(
  uri: vscode.Uri,
  { overrides }: Pick<ViewerContext, 'overrides'>,
): Promise<boolean> {
  return readerFor(uri.path)?.stores.bodyParameters
    ? probeOnWorker(uri, overrides.arrayFor(uri))
    : new ClipLoader(uriFiles, { encoding: encodingOf(uri) }).accepts(uri);
}

/** Reads any motion file as the user has chosen to: with its skeleton or body, encoding, array and item. Never rejects. */
export async function loadClip(
  uri: vscode.Uri,
  { overrides, pairings }: ViewerContext,
  options: ReadOptions = {},
  files: FileAccess<vscode.Uri> = uriFiles,
): Promise<Reading> {
  const format = readerFor(uri.path);
  const pairing = format?.sidecar ? await pairings.find(uri) : undefined;
  const item = options.item ?? overrides.get(uri).item;
  const encoding = encodingOf(uri);
  const loader = new ClipLoader(files, { ...options, item, encoding, skeleton: pairing?.uri });
  const choices = format?.stores.bodyParameters && {
    arrayChoice: overrides.arrayFor(uri),
    bodyModel: bodyModelFor(uri),
  };
  const reading: Reading =
    choices || format?.stores.skin
      ? await readOnWorker(uri, files, { item, encoding, meshes: options.meshes, ...choices }, options.signal)
      : await (hasOwnEditor(uri) ? loadC3d(uri, files) : loader.load(uri));
  await readyToShow(reading.clip, reading.c3d);
  return choices
    ? { ...reading, chosenArray: chosenArrayText(reading.contents, choices.arrayChoice) }
    : reading;
}

/** For a file of arrays, calls back when its folder's choice of array or the body model changes. */
export function watchArrayChoices(
  uri: vscode.Uri,
  { overrides }: ViewerContext,
  onChange: () => void,
): vscode.Disposable {
  if (!readerFor(uri.path)?.stores.bodyParameters) return vscode.Disposable.from();
  return vscode.Disposable.from(
    overrides.onDidChange((changed) => isSameUri(changed, folderOf(uri)) && onChange()),
    onDidChangeBodyModel(uri, onChange),
  );
}

/** Where a viewer or a comparison gets a clip that has no text document. */
export interface ClipSource {
  /** Never rejects: a cancelled read has a `failure`. */
  read(options?: ReadOptions): Promise<Reading>;
  /** After a change on `disk` the file may be half written. After a `choice` by the user it is whole. */
  watch(onChange: (cause: 'disk' | 'choice') => void): vscode.Disposable;
}

/** A file as saved. It changes with its skeleton file, its body model and its side files too. */
export class SavedFile implements ClipSource {
  private onChange?: (cause: 'disk') => void;
  /** By URI. A file that is being replaced is gone for a moment, so each that was ever read stays watched. */
  private readonly companions = new Map<string, vscode.Disposable>();

  constructor(
    private readonly uri: vscode.Uri,
    private readonly context: ViewerContext,
  ) {}

  async read(options?: ReadOptions): Promise<Reading> {
    const reading = await loadClip(this.uri, this.context, options);
    for (const uri of [reading.skeleton?.file, reading.bodyModel, ...(reading.sideFiles ?? [])]) {
      if (this.onChange && uri && !this.companions.has(uri.toString()))
        this.companions.set(uri.toString(), this.watchOnDisk(uri));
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
      watchArrayChoices(uri, this.context, () => onChange('choice')),
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration(setting, uri) && onChange('choice'),
      ),
      new vscode.Disposable(() => {
        for (const watcher of this.companions.values()) watcher.dispose();
        this.companions.clear();
        this.onChange = undefined;
      }),
    );
  }

  private watchOnDisk(uri: vscode.Uri): vscode.Disposable {
    return hasFolder(uri) ? watchFile(uri, () => this.onChange?.('disk')) : vscode.Disposable.from();
  }
}
