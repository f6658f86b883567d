import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import pLimit from 'p-limit';
import { reasonsText } from '../../core/analysis/measures/definitions';
import type { ClipRow } from '../../core/audit/clipRow';
import { summarizeAudit } from '../../core/audit/summarizeAudit';
import { readerFor } from '../../core/formats';
import { type CsvCell, csvRow } from '../../core/formats/csv/csvText';
import type { FromLibrary, ToLibrary } from '../../protocol/library';
import { fileNameOf } from '../documents/uris';
import { showBeside } from '../files/folderViewer';
import { openInViewer } from '../files/openInViewer';
import { writeWholeFile } from '../files/writeWholeFile';
import { saveAsked } from '../saveAsked';
import type { ViewerContext } from '../viewer/viewerContext';
import { Page } from '../viewer/viewerPage';
import type { ViewerSession } from '../viewer/viewerSession';
import { abilitiesOf } from '../viewer/wireClip';
import { WatchedFolder } from './watchedFolder';

const rounded = (value?: number | null): CsvCell =>
  typeof value === 'number' ? Number(value.toPrecision(7)) : undefined;

const COLUMNS: Readonly<Record<string, (row: ClipRow, group?: string) => CsvCell>> = {
  path: ({ path }) => path,
  format: ({ format }) => format,
  frames: ({ clip }) => clip?.frameCount,
  duration_s: ({ clip }) => rounded(clip?.durationSeconds),
  rate_fps: ({ clip }) => (clip?.frameCount ? rounded(clip.frameRate.value) : undefined),
  rate_source: ({ clip }) => (clip?.frameCount ? clip.frameRate.source : undefined),
  joints: ({ clip }) => clip?.jointCount,
  skeleton_group: (_, group) => group,
  height: ({ clip }) => rounded(clip?.height),
  unit: ({ clip }) => clip?.unit?.value.name,
  unit_source: ({ clip }) => clip?.unit?.source,
  errors: ({ errorCount }) => errorCount,
  warnings: ({ warningCount }) => warningCount,
  failure: ({ failure }) => failure,
  skating_ratio: ({ clip }) => rounded(clip?.motion?.skatingRatio),
  jerk_m_s3: ({ clip }) => rounded(clip?.motion?.jerk),
  penetration_m: ({ clip }) => rounded(clip?.motion?.penetration),
  floating_m: ({ clip }) => rounded(clip?.motion?.floating),
  assumed: ({ clip }) => clip?.motion?.assumed.join(' '),
  item: ({ clip }) => clip && (clip.item?.index ?? 0),
  item_count: ({ clip }) => clip && (clip.item?.count ?? 1),
  reasons: ({ clip }) =>
    clip && (clip.motion ? reasonsText(clip.motion) : t`The reading ended before this clip was measured.`),
};

/** The rows with these paths, in their order. Groups are named as in the whole folder. */
function tableCsv(rows: ReadonlyMap<string, ClipRow>, paths: readonly string[]): string {
  const { groups } = summarizeAudit([...rows.values()]);
  const names = new Map<string | undefined, string>(groups.map(({ key, name }) => [key, name]));
  const lines = paths
    .flatMap((path) => rows.get(path) ?? [])
    .map((row) => csvRow(Object.values(COLUMNS).map((cell) => cell(row, names.get(row.clip?.skeletonKey)))));
  return csvRow(Object.keys(COLUMNS)) + lines.join('');
}

/** Plays the library's chosen clip in the viewer beside it. */
class ClipPlayer implements vscode.Disposable {
  private session?: ViewerSession;
  private autoplay?: vscode.Disposable;

  constructor(
    private readonly library: vscode.WebviewPanel,
    private readonly context: ViewerContext,
  ) {}

  /** Leaves the clip paused. */
  show(uri: vscode.Uri): ViewerSession {
    this.autoplay?.dispose();
    return (this.session = showBeside(this.library, uri, this.context).session);
  }

  play(uri: vscode.Uri): void {
    const session = this.show(uri);
    // `play` toggles, and a viewer that has its clip afresh is paused.
    this.autoplay = session.onDidShow(({ isAfresh }) => {
      if (isAfresh && session.content && session.source === uri.toString()) session.run('play');
    });
  }

  playOrPause(uri: vscode.Uri): void {
    const { session } = this;
    const wasShown = session?.source === uri.toString();
    this.play(uri);
    if (wasShown && session === this.session) session.run('play');
  }

  dispose(): void {
    this.autoplay?.dispose();
  }
}

const STRIPS_AT_ONCE = 4;

/** The page sorts and sums all of its rows for each batch, so batches come more slowly as the rows mount. */
const batchMilliseconds = (rowCount: number): number => Math.min(50 + rowCount / 4, 2000);

/** The host's end of one library page. It holds the rows, because a hidden page is destroyed. */
export class LibraryPanel {
  private readonly source: WatchedFolder<'row'>;
  private readonly player: ClipPlayer;
  private readonly page: Page<ToLibrary, FromLibrary>;
  private readonly unsent = new Set<string>();
  private batchTimer?: ReturnType<typeof setTimeout>;
  private readonly strips = pLimit(STRIPS_AT_ONCE);

  constructor(
    readonly panel: vscode.WebviewPanel,
    readonly folder: vscode.Uri,
    context: ViewerContext,
  ) {
    this.source = new WatchedFolder(folder, 'row', context, (path) => this.noteChange(path));
    this.player = new ClipPlayer(panel, context);
    this.page = new Page(panel, context.extensionUri, 'library', () => this.sendEverything());
    this.page.onDidReceive((message) => this.receive(message));
    panel.onDidDispose(() => {
      this.strips.clearQueue();
      clearTimeout(this.batchTimer);
      this.source.dispose();
      this.player.dispose();
    });
    panel.title = t`Library ${this.name}`;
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
        // Dropping the earlier request keeps fast scrolling from leaving a queue behind.
        this.strips.clearQueue();
        for (const path of message.paths) void this.strips(() => this.sendStrip(path));
        return;
      case 'show':
      case 'play':
      case 'playOrPause':
      case 'open': {
        const row = source.found.get(message.path);
        if (!row || row.format === 'folder') return;
        const uri = source.scanner.uriOf(row.path);
        if (message.type !== 'open') return void player[message.type](uri);
        // VS Code would answer a pickle with its notice that the file is binary.
        if (!abilitiesOf(readerFor(uri.path)).hasText)
          return void (await openInViewer(uri, { preview: false }));
        return vscode.commands.executeCommand('vscode.open', uri, { preview: false });
      }
      case 'export':
        return this.exportTable(message.paths);
    }
  }

  private async exportTable(paths: readonly string[]): Promise<void> {
    const bytes = new TextEncoder().encode(tableCsv(this.source.found, paths));
    const suggested = vscode.Uri.joinPath(this.folder, `${fileNameOf(this.folder) || 'library'}-clips.csv`);
    const filters = { [t`CSV table`]: ['csv'] };
    await saveAsked({ noun: t`table`, suggested, filters }, (target) =>
      writeWholeFile(target, bytes, [this.folder]),
    );
  }

  private noteChange(path: string | undefined): void {
    if (path === undefined) return this.sendBatch();
    this.unsent.add(path);
    const { status, found } = this.source;
    this.batchTimer ??= setTimeout(
      () => this.sendBatch(),
      batchMilliseconds(status.state === 'reading' ? found.size : 1000),
    );
  }

  private sendEverything(): void {
    this.page.send(() => ({ type: 'start', folder: this.folder.toString(), name: this.name }));
    for (const path of this.source.found.keys()) this.unsent.add(path);
    this.sendBatch();
  }

  private sendBatch(): void {
    const { found: rows, status } = this.source;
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

  private async sendStrip(path: string): Promise<void> {
    const { found, scanner } = this.source;
    if (!found.has(path)) return;
    const { strip } = await scanner.read('strip', path);
    this.page.send(() => ({ type: 'strip', path, strip }));
  }
}
