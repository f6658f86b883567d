import { t } from '@vscode/l10n';
import { basename } from 'pathe';
import { placeClip } from '../core/analysis/placement/placeClip';
import { unitProblems } from '../core/analysis/placement/unitProblems';
import type { ClipRow } from '../core/audit/clipRow';
import { listedClip, measureClip } from '../core/audit/measureClip';
import { type PoseStrip, poseStrip } from '../core/audit/poseStrip';
import { extensionOf, needsSidecar, readerFor } from '../core/formats';
import { withSeverities } from '../core/language/problems';
import type { Overrides } from '../core/model/clipBase';
import { withOverrides } from '../core/model/overrides';
import type { Problem } from '../core/model/problem';
import { ClipLoader, type LoadedFile, missingItemOf } from '../platform/clipLoader';
import { digestOf } from '../platform/digest';
import type { FileAccess } from '../platform/fileAccess';
import { createSha256 } from '../platform/node/runtime';
import type { Sha256 } from '../platform/platform';
import { reasonOf } from '../platform/reasonOf';
import { inChunks } from '../platform/turns';
import { type FileRequest, workerFiles } from '../platform/workerFiles';
import { countOf } from './check';

/** A file on this machine's disk or, with `bytes`, one that only the sender can reach. */
export interface ScanSource {
  readonly path: string;
  readonly bytes?: Uint8Array;
  /** It was found from the file's own folder and holds part of the clip, so it counts in the file's digest. */
  readonly isSideFile?: true;
}

/** All that a worker needs for one file. It keeps nothing from one job to the next. */
export interface ScanJob {
  /** A `listing` is a row whose clip is not measured yet. */
  readonly wanted: 'listing' | 'row' | 'strip' | 'problems';
  readonly rowPath: string;
  readonly file: ScanSource;
  readonly skeleton?: ScanSource;
  /** The path of the user's model file or folder. */
  readonly bodyModel?: string;
  /** Whether the file may turn out to be no clip, as a `.txt` or `.npy` met in a folder may. */
  readonly isCandidate?: boolean;
  readonly encoding?: string;
  readonly overrides: Overrides;
  /** In place of the overrides' item. */
  readonly item?: number | string;
  /** The user's severity for each code, for a row's counts. */
  readonly severities?: Readonly<Record<string, unknown>>;
}

/** Holds what was wanted; nothing for a candidate that is no clip. */
export interface ScanResult {
  readonly row?: ClipRow;
  readonly strip?: PoseStrip;
  readonly problems?: readonly Problem[];
}

const SKELETON_KEY_DIGITS = 16;

function formatOf(path: string): string {
  return readerFor(path)?.id ?? extensionOf(path).slice(1);
}

/** What stands for a file that could not be read, or a folder that could not be listed. */
export function failedScan(
  path: string,
  error: unknown,
  format = formatOf(path),
): ScanResult & { row: ClipRow } {
  const failure = reasonOf(error);
  const start = { line: 0, character: 0 };
  const message = t`Cannot be read: ${failure}.`;
  return {
    row: { path, format, errorCount: 1, warningCount: 0, failure },
    problems: [{ code: 'unreadable-file', severity: 'error', message, range: { start, end: start } }],
  };
}

/** Each reading of `hashed` starts a new hash, so that one pass gives clip and digest. */
function sourceFiles(
  hashed?: ScanSource,
  request?: FileRequest,
): FileAccess<ScanSource> & { digest(): string | undefined } {
  const files = (): FileAccess<string> => workerFiles(request);
  let latest: Sha256 | undefined;
  const hashFor = (source: ScanSource): Sha256 | undefined =>
    source === hashed ? (latest = createSha256()) : source.isSideFile ? latest : undefined;
  return {
    digest: () => latest?.hex(),
    list: ({ path }) => files().list(path),
    parent({ path, bytes }) {
      // The sender has searched for a sidecar already.
      const folder = (bytes && !request) || readerFor(path)?.sidecar ? undefined : files().parent(path);
      return folder === undefined ? undefined : { path: folder, isSideFile: true };
    },
    child: ({ path, isSideFile }, name) => ({ path: files().child(path, name), isSideFile }),
    isPlainEntry: async ({ path }) => (await files().isPlainEntry?.(path)) ?? false,
    stampOf: async ({ path }) => files().stampOf?.(path),
    nameOf: ({ path }) => basename(path),
    identify: ({ path }) => Promise.resolve(path),
    async readBytes(source) {
      const bytes = source.bytes ?? (await files().readBytes(source.path));
      hashFor(source)?.update(bytes);
      return bytes;
    },
    async stream(source) {
      const { byteCount, chunks } = source.bytes ? inChunks(source.bytes) : await files().stream(source.path);
      const hash = hashFor(source);
      async function* passing(): AsyncGenerator<Uint8Array> {
        for await (const chunk of chunks) {
          hash?.update(chunk);
          yield chunk;
        }
      }
      return { byteCount, chunks: passing() };
    },
  };
}

function rowOf(job: ScanJob, { clip, problems }: LoadedFile<ScanSource>, digest?: string): ClipRow {
  const counted = withSeverities(problems, job.severities ?? {});
  const row = {
    path: job.rowPath,
    format: clip?.format ?? formatOf(job.file.path),
    errorCount: countOf(counted, 'error'),
    warningCount: countOf(counted, 'warning'),
    digest,
  };
  // For an item that the file lacks, the clip is a stand-in.
  const missingItem = missingItemOf(problems);
  if (clip && !missingItem) {
    const shorten = (text: string): string =>
      digestOf(new TextEncoder().encode(text)).slice(0, SKELETON_KEY_DIGITS);
    const described = listedClip(withOverrides(clip, job.overrides), shorten);
    const measures = job.wanted === 'row' && measureClip(clip, placeClip(clip, job.overrides));
    return { ...row, clip: { ...described, ...measures } };
  }
  const lacksSkeleton = !job.skeleton && needsSidecar(readerFor(job.file.path));
  const cause = missingItem ?? problems.find(({ severity }) => severity === 'error');
  return {
    ...row,
    ...(lacksSkeleton && { lacksSkeleton }),
    failure: cause?.message ?? t`it holds no motion`,
  };
}

/** `request` reaches the side files of a file that came as bytes. */
export async function runScanJob(job: ScanJob, request?: FileRequest): Promise<ScanResult> {
  const { wanted, file, skeleton, encoding, overrides } = job;
  const files = sourceFiles(wanted === 'listing' || wanted === 'row' ? file : undefined, request);
  const loader = new ClipLoader(files, {
    skeleton,
    encoding,
    bodyModel: job.bodyModel === undefined ? undefined : { path: job.bodyModel },
    arrayChoice: overrides.arrayChoice,
    item: job.item ?? overrides.item,
    // A body model's mesh is not the file's, and has no problems to add.
    withSkin: wanted === 'problems' && readerFor(file.path)?.stores.skin,
  });
  if (job.isCandidate && !(await loader.accepts(file))) return {};
  const loaded = await loader.load(file);
  const { clip, failure } = loaded;
  if (failure) return failedScan(job.rowPath, failure);
  if (wanted === 'strip') return { strip: clip && poseStrip(clip, placeClip(clip, overrides)) };
  const problems = [...loaded.problems, ...(overrides.unit ? [] : unitProblems(clip))];
  return wanted === 'problems' ? { problems } : { row: rowOf(job, { ...loaded, problems }, files.digest()) };
}
