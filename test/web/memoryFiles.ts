import * as vscode from 'vscode';

const { FileSystemError, FileType, FileChangeType } = vscode;
const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';

/** The file system of a virtual workspace. A folder is an entry without bytes. */
export class MemoryFiles implements vscode.FileSystemProvider {
  private readonly entries = new Map<string, { bytes?: Uint8Array; mtime: number }>([['/', { mtime: 0 }]]);
  private readonly changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changes.event;
  /** As a provider does that cannot rename. */
  refusesRenames = false;

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    const entry = this.entries.get(uri.path);
    if (!entry) throw FileSystemError.FileNotFound(uri);
    const { bytes, mtime } = entry;
    return { type: bytes ? FileType.File : FileType.Directory, size: bytes?.length ?? 0, ctime: 0, mtime };
  }

  readDirectory(uri: vscode.Uri): [string, vscode.FileType][] {
    this.stat(uri);
    return [...this.entries.keys()]
      .filter((path) => path !== '/' && parentOf(path) === uri.path)
      .map((path) => [path.slice(path.lastIndexOf('/') + 1), this.stat(uri.with({ path })).type]);
  }

  readFile(uri: vscode.Uri): Uint8Array {
    const bytes = this.entries.get(uri.path)?.bytes;
    if (!bytes) throw FileSystemError.FileNotFound(uri);
    return bytes.slice();
  }

  createDirectory(uri: vscode.Uri): void {
    this.put(uri);
  }

  writeFile(uri: vscode.Uri, bytes: Uint8Array): void {
    this.put(uri, bytes.slice());
  }

  delete(uri: vscode.Uri): void {
    this.stat(uri);
    this.entries.delete(uri.path);
    this.changes.fire([{ type: FileChangeType.Deleted, uri }]);
  }

  rename(from: vscode.Uri, to: vscode.Uri): void {
    if (this.refusesRenames) throw FileSystemError.Unavailable('It cannot rename.');
    this.put(to, this.readFile(from));
    this.delete(from);
  }

  private put(uri: vscode.Uri, bytes?: Uint8Array): void {
    this.stat(uri.with({ path: parentOf(uri.path) }));
    const type = this.entries.has(uri.path) ? FileChangeType.Changed : FileChangeType.Created;
    this.entries.set(uri.path, { bytes, mtime: Date.now() });
    this.changes.fire([{ type, uri }]);
  }
}
