import * as vscode from 'vscode';
import type { ClipRow } from '../../core/audit/clipRow';
import type { PoseStrip } from '../../core/audit/poseStrip';
import { readerFor } from '../../core/formats';
import type { Problem } from '../../core/model/problem';
import { createSkeletonSearch, isClipName } from '../../platform/clipLoader';
import { coreCount } from '../../platform/node/threads';
import { failedScan, type ScanJob, type ScanResult, type ScanSource } from '../../platform/scanJob';
import { isHiddenName, walkFolder } from '../../platform/walkFolder';
import { type JobOptions, WorkerPool } from '../../platform/workerPool';
import { severityChoices } from '../diagnosticSettings';
import { SkeletonChoices } from '../documents/skeletonChoices';
import { isFile } from '../files/fileStats';
import { diskOf, encodingOf, serveFiles, uriFiles, walkedFiles } from '../files/uriFiles';
import type { ViewerContext } from '../viewer/viewerContext';
import type { WorkerFunctions } from '../worker/functions';

/** A core stays free for the editor. With at least two workers, one long file does not hold up the rest. */
const SCAN_WORKERS = Math.max(2, Math.min(4, coreCount() - 1));

/** Half of what V8 would let a clip's garbage fill. With less, it collects so often that a scan slows. */
const YOUNG_GENERATION_MEGABYTES = 24;

type SkeletonSearch = (motion: vscode.Uri) => Promise<vscode.Uri | undefined>;

async function sourceOf(uri: vscode.Uri): Promise<ScanSource> {
  return diskOf(uri) ? { path: uri.fsPath } : { path: uri.path, bytes: await uriFiles.readBytes(uri) };
}

/** Reads the motion files below a folder, as saved, on worker threads. Nothing rejects for a bad file. */
export class FolderScanner implements vscode.Disposable {
  /** Files that the latest scan or check left out: those of other types, and those that hold no motion. */
  passedOverCount = 0;
  private readonly pool = new WorkerPool<WorkerFunctions>({
    size: SCAN_WORKERS,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MEGABYTES },
  });
  private readonly choices: SkeletonChoices;
  private readonly disposal = new AbortController();

  constructor(
    private readonly folder: vscode.Uri,
    private readonly context: Pick<ViewerContext, 'extension' | 'overrides'>,
  ) {
    this.choices = new SkeletonChoices(context.extension.workspaceState);
  }

  /** Gives each row as it is read, in no set order. Resolves at the end or, at once, on abort. */
  scan(onRow: (row: ClipRow) => void, signal?: AbortSignal): Promise<void> {
    return this.visitAll('row', (_, { row }) => row && onRow(row), signal);
  }

  /** Like `scan`, with each file's problems as the readers give them, before the user's severities. */
  check(
    onFile: (uri: vscode.Uri, problems: readonly Problem[]) => void,
    signal?: AbortSignal,
  ): Promise<void> {
    return this.visitAll('problems', (uri, { problems }) => problems && onFile(uri, problems), signal);
  }

  /** One file's row afresh, ahead of the queue; undefined if it is gone, hidden or no clip. */
  async read(uri: vscode.Uri): Promise<ClipRow | undefined> {
    return (await this.visitOne('row', uri)).row;
  }

  /** Ahead of the queue; undefined if there is nothing to draw. */
  async poseStrip(uri: vscode.Uri): Promise<PoseStrip | undefined> {
    return (await this.visitOne('strip', uri)).strip;
  }

  async problems(uri: vscode.Uri): Promise<readonly Problem[]> {
    return (await this.visitOne('problems', uri)).problems ?? [];
  }

  uriOf(path: string): vscode.Uri {
    return vscode.Uri.joinPath(this.folder, path);
  }

  /** The `path` that a file's row has; undefined outside the folder. */
  pathOf(uri: vscode.Uri): string | undefined {
    // `toString` evens out the case of a drive letter, which `path` keeps.
    if (!`${uri.toString()}/`.startsWith(this.folder.toString().replace(/\/?$/, '/'))) return undefined;
    return uri.path.slice(this.folder.path.replace(/\/?$/, '/').length) || '.';
  }

  dispose(): void {
    this.disposal.abort();
    this.pool.dispose();
  }

  private async visitAll(
    wanted: ScanJob['wanted'],
    onResult: (uri: vscode.Uri, result: ScanResult) => void,
    cancellation?: AbortSignal,
  ): Promise<void> {
    const signal = AbortSignal.any([this.disposal.signal, ...(cancellation ? [cancellation] : [])]);
    this.pool.warmUp();
    const search = createSkeletonSearch(walkedFiles);
    this.passedOverCount = 0;
    const found = walkFolder(walkedFiles, this.folder, ({ path }) => {
      // Accepting everything after an abort brings the walk back here, where it ends.
      if (signal.aborted || isClipName(path)) return true;
      this.passedOverCount++;
      return false;
    });
    const lane = async (): Promise<void> => {
      for await (const { file, failure } of found) {
        const result = failure
          ? failedScan(this.pathOf(file) ?? file.path, failure, 'folder')
          : await this.run(wanted, file, search, { signal });
        if (signal.aborted) return;
        if (!result.row && !result.problems) this.passedOverCount++;
        onResult(file, result);
      }
    };
    // With twice as many lanes as workers, a worker's next file is found by the time it is free.
    await Promise.all(Array.from({ length: 2 * SCAN_WORKERS }, lane));
  }

  private async visitOne(wanted: ScanJob['wanted'], uri: vscode.Uri): Promise<ScanResult> {
    const isHidden = this.pathOf(uri)?.split('/').some(isHiddenName);
    if (isHidden || !isClipName(uri.path) || !(await isFile(uri))) return {};
    const result = await this.run(wanted, uri, createSkeletonSearch(walkedFiles), { isUrgent: true });
    return this.disposal.signal.aborted ? {} : result;
  }

  private run(
    wanted: ScanJob['wanted'],
    uri: vscode.Uri,
    search: SkeletonSearch,
    options: JobOptions,
  ): Promise<ScanResult> {
    const rowPath = this.pathOf(uri) ?? uri.path;
    const prepare = async (): Promise<ScanJob> => {
      const chosen = readerFor(uri.path)?.sidecar ? this.choices.get(uri) : undefined;
      const skeleton = chosen && (await isFile(chosen)) ? chosen : await search(uri);

      return {
        wanted,
        rowPath,
        file: await sourceOf(uri),
        skeleton: skeleton && (await sourceOf(skeleton)),
        isCandidate: true,
        encoding: encodingOf(uri),
        overrides: this.context.overrides.get(uri),
        // A setting's value is a proxy, which cannot be sent to a thread.
        severities: { ...severityChoices(uri) },
      };
    };
    return this.pool
      .run(
        async (worker) => worker.scanFile(await prepare(), diskOf(uri) ? undefined : serveFiles(uri)),
        options,
      )
      .catch((error: unknown) => failedScan(rowPath, error));
  }
}
