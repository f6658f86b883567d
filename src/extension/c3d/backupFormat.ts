import { t } from '@vscode/l10n';
import type { Steps } from '../../core/model/slices';
import { digestSteps } from '../../platform/digest';
import { copyInto, plainCopy } from '../../platform/sharedMemory';

const FORMAT = 'mocap-c3d-backup';
const VERSION = 1;
const LINE_FEED = 10;

/** Unsaved work. It holds the whole file, so it outlives the file on disk and any change in how edits are made. */
export interface Backup {
  readonly bytes: Uint8Array;
  /** Of the file that the edits started from, to tell whether saving would overwrite another. */
  readonly diskDigest?: string;
}

/** A line of JSON, then the C3D file. */
export function* encodeBackup({ bytes, diskDigest }: Backup): Steps<Uint8Array> {
  const head = { format: FORMAT, version: VERSION, digest: yield* digestSteps(bytes), diskDigest };
  const line = new TextEncoder().encode(`${JSON.stringify(head)}\n`);
  const stored = new Uint8Array(line.length + bytes.length);
  stored.set(line);
  yield* copyInto(stored.subarray(line.length), bytes);
  return stored;
}

function parseHead(line: Uint8Array): Record<string, unknown> {
  try {
    return { ...(JSON.parse(new TextDecoder().decode(line)) as object) };
  } catch {
    return {};
  }
}

/** Throws, with the reason as a sentence, unless the backup is whole. */
export function* decodeBackup(stored: Uint8Array): Steps<Backup> {
  const start = stored.indexOf(LINE_FEED) + 1;
  const { format, version, digest, diskDigest } = parseHead(stored.subarray(0, start));
  if (format !== FORMAT) throw new Error(t`It is not a backup of a C3D file.`);
  if (version !== VERSION) throw new Error(t`It has version ${String(version)}; expected ${VERSION}.`);
  const bytes = yield* plainCopy(stored.subarray(start));
  if ((yield* digestSteps(bytes)) !== digest) throw new Error(t`It is damaged or cut short.`);
  return { bytes, diskDigest: typeof diskDigest === 'string' ? diskDigest : undefined };
}
