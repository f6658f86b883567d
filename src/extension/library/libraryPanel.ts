import * as vscode from 'vscode';
import type { FromLibrary, ToLibrary } from '../../protocol/library';
import { fileNameOf } from '../documents/uris';
import { logFailure } from '../log';
import type { ViewerContext } from '../viewer/viewerContext';
import { Page } from '../viewer/viewerPage';
import { ClipPlayer } from './clipPlayer';
import { exportTable } from './exportTable';
import { FolderRows } from './folderRows';

const STRIPS_AT_ONCE = 4;

/** The page sorts and sums all of its rows for each batch, so batches come more slowly as the rows mount. */
const batchMilliseconds = (rowCount: number): number => Math.min(50 + rowCount / 4, 2000);

/** The host's end of one library page. It holds the rows, because a hidden page is destroyed. */
export class LibraryPanel {
  private readonly source: FolderRows;
  private readonly player: ClipPlayer;
  private readonly page: Page<ToLibrary, FromLibrary>;
  private readonly unsent = new Set<string>();
  private batchTimer?: ReturnType<typeof setTimeout>;
  private wantedStrips: string[] = [];
  private stripLanes = 0;

  constructor(
    readonly panel: vscode.WebviewPanel,
    readonly folder: vscode.Uri,
    context: ViewerContext,
  ) {
    this.source = new FolderRows(folder, context, (path) => this.noteChange(path));
    this.player = new ClipPlayer(panel, context);
    this.page = new Page(panel, context.extensionUri, 'library', () => this.sendEverything());
    this.page.onDidReceive((message) => this.receive(message));
    panel.onDidDispose(() => {
      this.wantedStrips = [];
      clearTimeout(this.batchTimer);
      this.source.dispose();
      this.player.dispose();
    });
    panel.title = vscode.l10n.t('Library {0}', this.name);
    void this.source.scan();
  }

  private get name(): string {
    return fileNameOf(this.folder) || this.folder.path;
  }

  private async receive(message: FromLibrary): Promise<void> {
    const { source, player, folder } = this;
    switch (message.type) {
      case 'cancel':
        return source.cancel();
      case 'rescan':
        void source.scan();
        return this.sendEverything();
      case 'checkFolder':
        return vscode.commands.executeCommand('mocap.checkFolder', folder);
      case 'needStrips':
        this.wantedStrips = [...message.paths];
        for (let lane = this.stripLanes; lane < STRIPS_AT_ONCE; lane++) void this.sendStrips();
        return;
      case 'show':
      case 'play':
      case 'playOrPause':
      case 'open': {
        const row = source.rows.get(message.path);
        if (!row || row.format === 'folder') return;
        const uri = source.scanner.uriOf(row.path);
        if (message.type !== 'open') return void player[message.type](uri);
        return vscode.commands.executeCommand('vscode.open', uri, { preview: false });
      }
      case 'export':
        return exportTable(folder, source.rows, message.paths);
    }
  }

  private noteChange(path: string | undefined): void {
    if (path === undefined) return this.sendBatch();
    this.unsent.add(path);
    const { status, rows } = this.source;
    this.batchTimer ??= setTimeout(
      () => this.sendBatch(),
      batchMilliseconds(status.state === 'reading' ? rows.size : 1000),
    );
  }

  private sendEverything(): void {
    this.page.send(() => ({ type: 'start', folder: this.folder.toString(), name: this.name }));
    for (const path of this.source.rows.keys()) this.unsent.add(path);
    this.sendBatch();
  }

  private sendBatch(): void {
    const { rows, status } = this.source;
    const paths = [...this.unsent];
    this.unsent.clear();
    clearTimeout(this.batchTimer);
    this.batchTimer = undefined;
    this.page.send(() => ({
      type: 'rows',
      rows: paths.flatMap((path) => rows.get(path) ?? []),
      removed: paths.filter((path) => !rows.has(path)),
      status,
    }));
  }

  /** Takes one strip after another from the latest request, so that fast scrolling leaves no queue behind. */
  private async sendStrips(): Promise<void> {
    this.stripLanes++;
    const { rows, scanner } = this.source;
    for (let path; (path = this.wantedStrips.shift()) !== undefined;) {
      if (!rows.has(path)) continue;
      const strip = await scanner
        .poseStrip(scanner.uriOf(path))
        .catch((error: unknown) => void logFailure('Drawing a pose strip', error));
      this.page.send(() => ({ type: 'strip', path, strip }));
    }
    this.stripLanes--;
  }
}
