import * as vscode from 'vscode';
import { readC3d, type C3dReading } from '../../core/formats/c3d/readC3d';
import { isFileNotFound, watchFile } from '../viewer/fileOnDisk';

export type C3dState =
  | { readonly kind: 'loading' }
  | { readonly kind: 'missing' }
  /** The file system would not give the bytes. */
  | { readonly kind: 'inaccessible'; readonly reason: string }
  /** A fault of ours. */
  | { readonly kind: 'failed'; readonly error: unknown }
  | ({ readonly kind: 'read' } & C3dReading);

/** One open C3D file, kept current with the disk and the encoding setting. All its editors share it. */
export class C3dDocument implements vscode.CustomDocument {
  private current: C3dState = { kind: 'loading' };
  /** Rises with every read, so that a slower, older one gives way. */
  private turn = 0;
  private readonly changes = new vscode.EventEmitter<void>();
  private readonly disposal = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  readonly onDidChange = this.changes.event;
  readonly onDidDispose = this.disposal.event;

  constructor(readonly uri: vscode.Uri) {
    this.subscriptions = vscode.Disposable.from(
      watchFile(uri, () => void this.reload()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('mocap.c3d.encoding', uri)) void this.reload();
      }),
      this.changes,
      this.disposal,
    );
  }

  get state(): C3dState {
    return this.current;
  }

  /** Never rejects: what goes wrong becomes the state. */
  async reload(): Promise<void> {
    const turn = ++this.turn;
    const state = await readState(this.uri);
    if (turn !== this.turn) return;
    this.current = state;
    this.changes.fire();
  }

  dispose(): void {
    this.turn++;
    this.disposal.fire();
    this.subscriptions.dispose();
  }
}

async function readState(uri: vscode.Uri): Promise<C3dState> {
  let bytes: Uint8Array;
  try {
    bytes = await vscode.workspace.fs.readFile(uri);
  } catch (error) {
    if (isFileNotFound(error)) return { kind: 'missing' };
    return { kind: 'inaccessible', reason: error instanceof Error ? error.message : String(error) };
  }
  try {
    const encoding = vscode.workspace.getConfiguration('mocap.c3d', uri).get<string>('encoding');
    return { kind: 'read', ...readC3d(bytes, { encoding }) };
  } catch (error) {
    return { kind: 'failed', error };
  }
}
