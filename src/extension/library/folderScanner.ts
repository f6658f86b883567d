import * as vscode from 'vscode';
import { readerFor } from '../../core/formats';
import { createSkeletonSearch, isClipName } from '../../platform/clipLoader';
import { coreCount } from '../../platform/node/threads';
import { failedScan, type ScanJob, type ScanResult, type ScanSource } from '../../app/scanJob';
import { walkFolder } from '../../platform/walkFolder';
import { type JobOptions, WorkerPool } from '../../platform/workerPool';
import { isWithin } from '../documents/uris';
import { bodyModelFor } from '../files/bodyModel';
import { isFile } from '../files/fileStats';
import { diskOf, encodingOf, serveFiles, uriFiles, walkedFiles } from '../files/uriFiles';
import { severityChoices } from '../problemList';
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
  isDisposed = false;
  private readonly pool = new WorkerPool<WorkerFunctions>({
    size: SCAN_WORKERS,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MEGABYTES },
  });

  constructor(
    private readonly folder: vscode.Uri,
    private readonly context: Pick<ViewerContext, 'choices' | 'overrides'>,
  ) {}

  uriOf(path: string): vscode.Uri {
    return vscode.Uri.joinPath(this.folder, path);
  }

  /** The `path` that a file's row has; undefined outside the folder. */
  pathOf(uri: vscode.Uri): string | undefined {
    // `toString` evens out the case of a drive letter, which `path` keeps.
    if (!isWithin(uri.toString(), this.folder.toString())) return undefined;
    return uri.path.slice(this.folder.path.replace(/\/?$/, '/').length) || '.';
  }

  dispose(): void {
    this.isDisposed = true;
    this.pool.dispose();
  }

  /**
   * Gives each result as it is read, in no set order. Resolves with how many files it left out: those of other
   * types, and those that hold no motion.
   */
  async readAll(
    wanted: ScanJob['wanted'],
    below: vscode.Uri,
    signal: AbortSignal,
    onResult: (path: string, result: ScanResult) => void,
  ): Promise<number> {
    this.pool.warmUp();
    const search = createSkeletonSearch(walkedFiles);
    let passedOverCount = 0;
    const found = walkFolder(walkedFiles, below, ({ path }) => {
      // Accepting everything after an abort brings the walk back here, where it ends.
      if (signal.aborted || isClipName(path)) return true;
      passedOverCount++;
      return false;
    });
    const lane = async (): Promise<void> => {
      for await (const { file, failure } of found) {
        const path = this.pathOf(file) ?? file.path;
        const result = failure
          ? failedScan(path, failure, 'folder')
          : await this.run(wanted, file, search, { signal });
        if (signal.aborted) return;
        if (!result.row && !result.problems) passedOverCount++;
        onResult(path, result);
      }
    };
    // With twice as many lanes as workers, a worker's next file is found by the time it is free.
    await Promise.all(Array.from({ length: 2 * SCAN_WORKERS }, lane));
    return passedOverCount;
  }

  /** One file afresh, ahead of the queue. The result is empty if it is gone or no clip. */
  async read(wanted: ScanJob['wanted'], path: string): Promise<ScanResult> {
    const uri = this.uriOf(path);
    if (!isClipName(path) || !(await isFile(uri))) return {};
    return this.run(wanted, uri, createSkeletonSearch(walkedFiles), { isUrgent: true });
  }

  private run(
    wanted: ScanJob['wanted'],
    uri: vscode.Uri,
    search: SkeletonSearch,
    options: JobOptions,
  ): Promise<ScanResult> {
    const rowPath = this.pathOf(uri) ?? uri.path;
    const { choices, overrides } = this.context;
    const model = readerFor(uri.path)?.stores.bodyParameters && bodyModelFor(uri);
    const isOnDisk = [uri, model ?? uri].every(diskOf);
    const prepare = async (): Promise<ScanJob> => {
      const chosen = readerFor(uri.path)?.sidecar ? choices.get(uri) : undefined;
      const skeleton = chosen && (await isFile(chosen)) ? chosen : await search(uri);

      return {
        wanted,
        rowPath,
        file: await sourceOf(uri),
        skeleton: skeleton && (await sourceOf(skeleton)),
        bodyModel: isOnDisk ? model?.fsPath : model?.path,
        isCandidate: true,
        encoding: encodingOf(uri),
        overrides: { ...overrides.get(uri), arrayChoice: overrides.arrayFor(uri) },
        // A setting's value is a proxy, which cannot be sent to a thread.
        severities: { ...severityChoices(uri) },
      };
    };
    return this.pool
      .run(
        async (worker) => worker.scanFile(await prepare(), isOnDisk ? undefined : serveFiles(uri, model)),
        options,
      )
      .catch((error: unknown) => failedScan(rowPath, error));
  }
}
