import * as vscode from 'vscode';
import { readC3d, type C3dReading } from '../../core/formats/c3d/readC3d';
import type { Edited } from '../../core/formats/c3d/edits/c3dEdit';
import type { Overrides } from '../../core/model/clipBase';
import type { DocumentEdit } from '../../core/operations/editC3d';
import { digestSteps } from '../../platform/digest';
import { reasonOf } from '../../platform/reasonOf';
import { plainCopy, share } from '../../platform/sharedMemory';
import { runInTurns } from '../../platform/turns';
import { isFileNotFound } from '../files/fileStats';
import { readyToShow } from '../viewer/wireClip';
import { workers } from '../workers';

type Unread =
  | { readonly kind: 'missing' }
  /** The file system would not give the bytes. */
  | { readonly kind: 'inaccessible'; readonly reason: string };

export type C3dState =
  | { readonly kind: 'loading' }
  | Unread
  /** There were unsaved edits, and their backup cannot be read. */
  | { readonly kind: 'unrestored'; readonly backup: vscode.Uri; readonly reason: string }
  /** A fault of ours. */
  | { readonly kind: 'failed'; readonly error: unknown }
  | ({ readonly kind: 'read' } & C3dReading);

type OnDisk = { readonly kind: 'bytes'; readonly bytes: Uint8Array; readonly digest: string } | Unread;

export async function readDisk(uri: vscode.Uri): Promise<OnDisk> {
  try {
    const { buffer, byteOffset, length } = await vscode.workspace.fs.readFile(uri);
    // What arrives is a Node Buffer, whose `slice` makes no copy.
    const bytes = new Uint8Array(buffer, byteOffset, length);
    return { kind: 'bytes', bytes, digest: await runInTurns(digestSteps(bytes)) };
  } catch (error) {
    return isFileNotFound(error) ? { kind: 'missing' } : { kind: 'inaccessible', reason: reasonOf(error) };
  }
}

export async function stateOf(uri: vscode.Uri, bytes: Uint8Array): Promise<C3dState> {
  try {
    const encoding = vscode.workspace.getConfiguration('mocap.c3d', uri).get<string>('encoding');
    const reading = readC3d(bytes, { encoding });
    await readyToShow(reading.trial, reading.file);
    return { kind: 'read', ...reading };
  } catch (error) {
    return { kind: 'failed', error };
  }
}

/**
 * Applies the edits on a worker, as often as it is called, and gives the very array that came in if nothing changes.
 * It is a function of its own so that the closure, which the undo stack keeps, captures no file's bytes.
 */
export function editorOf(
  given: readonly DocumentEdit[],
  encoding: string,
  overrides: Overrides,
): (before: Uint8Array) => Promise<Required<Edited>> {
  const edits = structuredClone(given);
  return async (before) => {
    const shared = await runInTurns(share(before));
    const { bytes, notes } = await workers.run((worker) =>
      worker.editC3d(shared, edits, encoding, overrides),
    );
    return { bytes: bytes ? await runInTurns(plainCopy(bytes)) : before, notes };
  };
}

/** The same without the notes, for an edited version that is no longer held. */
export function remakerOf(edit: ReturnType<typeof editorOf>): (before: Uint8Array) => Promise<Uint8Array> {
  return async (before) => (await edit(before)).bytes;
}
