import { t } from '@vscode/l10n';

export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
}

/** Folders as the caller knows them: paths in the CLI, URIs in the editor. */
export interface FolderTree<Folder> {
  list(folder: Folder): Promise<readonly FolderEntry[]>;
  parent(folder: Folder): Folder | undefined;
  child(folder: Folder, name: string): Folder;
}

export interface FoundSkeleton<Folder> {
  readonly folder: Folder;
  readonly name: string;
  /** Why this one, as a phrase for the user. */
  readonly reason: string;
}

const SAME_NAME = 3000;
const NAME_BEGINS = 2000;
const SAME_SUBJECT = 1000;
/** Siblings beyond these are other subjects of a database, and listing them all would be slow. */
const MOST_SIBLINGS = 20;
const SKELETON_FOLDER = /asf|skel/i;

function nameParts(fileName: string): string[] {
  return fileName
    .replace(/\.[^.]*$/, '')
    .normalize()
    .toLowerCase()
    .split(/[-_.\s]+/);
}

/** How strongly two names belong together; 0 if they do not. Bone names prove nothing: databases share them. */
function affinity(amcName: string, asfName: string): number {
  const [amc, asf] = [nameParts(amcName), nameParts(asfName)];
  const begins = asf.every((part, index) => amc[index] === part);
  if (begins) return asf.length === amc.length ? SAME_NAME : NAME_BEGINS + asf.length;
  // `07_12-walk` and `07-walk`. A shared word alone, as in `HDM_dg` and `HDM_mm`, names no subject.
  if (amc[0] !== asf[0] || !/\d/.test(asf[0])) return 0;
  return SAME_SUBJECT + asf.filter((part) => amc.includes(part)).length;
}

function bestNamed<Folder>(
  amcName: string,
  candidates: readonly FoundSkeleton<Folder>[],
): FoundSkeleton<Folder> | undefined {
  const scores = candidates.map(({ name }) => affinity(amcName, name));
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  if (best === 0 || scores.indexOf(best) !== scores.lastIndexOf(best)) return undefined;
  const found = candidates[scores.indexOf(best)];
  const why =
    best === SAME_NAME
      ? t`same name`
      : best > NAME_BEGINS
        ? t`its name begins the motion’s`
        : t`same subject number`;
  return { ...found, reason: t`${why}, ${found.reason}` };
}

/**
 * The ASF for an AMC. In the AMC's folder: a related name, else the one ASF there. Failing that, the same in
 * the parent and then the sibling folders. Where several fit equally, none is chosen.
 */
export async function findSkeleton<Folder>(
  amcName: string,
  folder: Folder,
  tree: FolderTree<Folder>,
): Promise<FoundSkeleton<Folder> | undefined> {
  // A folder that cannot be listed has no skeleton to offer.
  const list = (place: Folder): Promise<readonly FolderEntry[]> => tree.list(place).catch(() => []);
  const skeletonsIn = (
    place: Folder,
    entries: readonly FolderEntry[],
    reason: string,
  ): FoundSkeleton<Folder>[] =>
    entries
      .filter(({ name, isFolder }) => !isFolder && /^(?!\._).*\.asf$/i.test(name))
      .map(({ name }) => ({ folder: place, name, reason }));
  const sole = (candidates: readonly FoundSkeleton<Folder>[]): FoundSkeleton<Folder> | undefined =>
    candidates.length === 1
      ? { ...candidates[0], reason: t`the one ASF ${candidates[0].reason}` }
      : undefined;

  const beside = skeletonsIn(folder, await list(folder), t`in the same folder`);
  const near = bestNamed(amcName, beside) ?? sole(beside);
  const parent = tree.parent(folder);
  if (near || parent === undefined) return near;

  const entries = await list(parent);
  const above = skeletonsIn(parent, entries, t`in the parent folder`);
  const folders = entries.filter(({ isFolder }) => isFolder).map(({ name }) => name);
  const meantForSkeletons = folders.filter((name) => SKELETON_FOLDER.test(name));
  const inSiblings = async (names: readonly string[]): Promise<FoundSkeleton<Folder>[]> => {
    const places = names.slice(0, MOST_SIBLINGS).map((name) => tree.child(parent, name));
    const found = await Promise.all(
      places.map(async (place) => skeletonsIn(place, await list(place), t`in a sibling folder`)),
    );
    return found.flat();
  };
  const inSkeletonFolders = await inSiblings(meantForSkeletons);
  const named =
    bestNamed(amcName, above) ??
    bestNamed(amcName, inSkeletonFolders) ??
    (folders.length <= MOST_SIBLINGS ? bestNamed(amcName, await inSiblings(folders)) : undefined);
  // An unrelated name counts just in a place meant for it: another sibling's ASF is another subject's.
  return named ?? (beside.length === 0 ? (sole(above) ?? sole([...above, ...inSkeletonFolders])) : undefined);
}
