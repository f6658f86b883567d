import { reasonOf } from '../../platform/reasonOf';
import * as vscode from 'vscode';
import { readC3d, type C3dReading } from '../../core/formats/c3d/readC3d';
import { digestSteps } from '../../platform/digest';
import { runInTurns } from '../../platform/turns';
import { isFileNotFound } from '../files/fileStats';
import { readyToShow } from '../viewer/wireClip';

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
    await readyToShow(reading.trial);
    return { kind: 'read', ...reading };
  } catch (error) {
    return { kind: 'failed', error };
  }
}
