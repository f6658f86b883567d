// Who may read a file that we write. A replaced file stays as it was, and a copy is no more open than its source.
import type { Stats } from 'node:fs';
import { type FileHandle, open, stat } from 'node:fs/promises';

const OWNER = 0o700;
const GROUP = 0o070;
const OTHERS = 0o007;
const GROUP_READS = 0o040;
const OTHERS_READ = 0o004;
const UNCHANGED = -1;

/** The mode bits that a file of the group `gid` may have, if it holds what is in `source`. */
function allowedBy(source: Stats, gid: number): number {
  const isGroupReading = (source.mode & GROUP_READS) !== 0;
  const areOthersReading = (source.mode & OTHERS_READ) !== 0;
  if (gid === source.gid) return OWNER | (isGroupReading ? GROUP : 0) | (areOthersReading ? OTHERS : 0);
  return isGroupReading && areOthersReading ? OWNER | GROUP | OTHERS : OWNER;
}

/** A replaced file's mode. Under another group, that group gets what others had. */
function keptMode({ mode, gid }: Stats, newGid: number): number {
  return (mode & (OWNER | OTHERS)) | (newGid === gid ? mode & GROUP : (mode & OTHERS) << 3);
}

/** Creates the file that will take the place of `earlier`, if there is one, and hold what is in `sourcePaths`. */
export async function createDraft(
  path: string,
  earlier: Stats | undefined,
  sourcePaths: readonly string[],
): Promise<FileHandle> {
  const found = await Promise.all(sourcePaths.map((source) => stat(source).catch(() => undefined)));
  const sources = found.filter((stats) => stats !== undefined);
  const model = earlier ?? sources.find((source) => allowedBy(source, UNCHANGED) === OWNER);
  if (!model) return open(path, 'wx');

  // Private until its group is settled: whoever opened it meanwhile could go on reading.
  const file = await open(path, 'wx', 0o600);
  // Just root may give a file away, and others may pick among their own groups. Some file systems have
  // neither owners nor modes, and on the rest a failure leaves the file private.
  await file
    .chown(earlier?.uid ?? UNCHANGED, model.gid)
    .catch(() => file.chown(UNCHANGED, model.gid))
    .catch(() => undefined);
  await file
    .stat()
    .then(({ gid }) => {
      const wanted = earlier ? keptMode(earlier, gid) : 0o600 | (model.mode & 0o060);
      return file.chmod(sources.reduce((mode, source) => mode & allowedBy(source, gid), wanted));
    })
    .catch(() => undefined);
  return file;
}
