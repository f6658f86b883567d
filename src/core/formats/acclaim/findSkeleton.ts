import { t } from '@vscode/l10n';
import { groupBy } from '../../model/groupBy';
import type { FolderEntry, FolderTree, FoundSidecar } from '../format';
import { entriesOf, nameParts, namesEndingIn } from '../sidecarSearch';

const SAME_NAME = 3000;
const NAME_BEGINS = 2000;
const SAME_SUBJECT = 1000;
/** Siblings beyond these are other subjects of a database, and listing them all would be slow. */
const MAX_SIBLINGS = 20;
const SKELETON_FOLDER = /asf|skel/i;

/** A folder's skeletons. Names that belong together have the same first part, so that finds the few to compare. */
interface Listing {
  readonly skeletonNames: readonly string[];
  readonly byFirstPart: ReadonlyMap<string, readonly { name: string; parts: readonly string[] }[]>;
  readonly folderNames: readonly string[];
  /** Those of `folderNames` that are meant for skeletons. */
  readonly skeletonFolderNames: readonly string[];
}

interface Place<Folder> extends Listing {
  readonly folder: Folder;
  /** Where it is from the motion, as a phrase for the user. */
  readonly where: string;
}

/** A tree that gives the same entries for each of a folder's motions has them indexed once. */
const listings = new WeakMap<readonly FolderEntry[], Listing>();

function listingOf(entries: readonly FolderEntry[]): Listing {
  const known = listings.get(entries);
  if (known) return known;
  const skeletonNames = namesEndingIn('.asf', entries);
  const folderNames = entries.filter(({ isFolder }) => isFolder).map(({ name }) => name);
  const listing = {
    skeletonNames,
    byFirstPart: groupBy(
      skeletonNames.map((name) => ({ name, parts: nameParts(name) })),
      ({ parts }) => parts[0],
    ),
    folderNames,
    skeletonFolderNames: folderNames.filter((name) => SKELETON_FOLDER.test(name)),
  };
  listings.set(entries, listing);
  return listing;
}

/**
 * How strongly two names with the same first part belong together; 0 if they do not. Bone names prove nothing:
 * databases share them.
 */
function affinity(amc: readonly string[], asf: readonly string[]): number {
  const begins = asf.every((part, index) => amc[index] === part);
  if (begins) return asf.length === amc.length ? SAME_NAME : NAME_BEGINS + asf.length;
  // `07_12-walk` and `07-walk`. A shared word alone, as in `HDM_dg` and `HDM_mm`, names no subject.
  if (!/\d/.test(asf[0])) return 0;
  return SAME_SUBJECT + asf.filter((part) => amc.includes(part)).length;
}

function bestNamed<Folder>(
  amc: readonly string[],
  places: readonly Place<Folder>[],
): FoundSidecar<Folder> | undefined {
  let best = 0;
  let found: { place: Place<Folder>; name: string } | undefined;
  for (const place of places) {
    for (const { name, parts } of place.byFirstPart.get(amc[0]) ?? []) {
      const score = affinity(amc, parts);
      if (score >= best) found = score > best ? { place, name } : undefined;
      best = Math.max(best, score);
    }
  }
  if (!found) return undefined;
  const why =
    best === SAME_NAME
      ? t`same name`
      : best > NAME_BEGINS
        ? t`its name begins the motion’s`
        : t`same subject number`;
  return { folder: found.place.folder, name: found.name, reason: t`${why}, ${found.place.where}` };
}

function sole<Folder>(places: readonly Place<Folder>[]): FoundSidecar<Folder> | undefined {
  const holding = places.filter(({ skeletonNames }) => skeletonNames.length > 0);
  if (holding.length !== 1 || holding[0].skeletonNames.length !== 1) return undefined;
  const [{ folder, skeletonNames, where }] = holding;
  return { folder, name: skeletonNames[0], reason: t`the one ASF ${where}` };
}

/**
 * The ASF for an AMC. In the AMC's folder: a related name, else the one ASF there. Failing that, the same in
 * the parent and then the sibling folders. Where several fit equally, none is chosen.
 */
export async function findSkeleton<Folder>(
  amcName: string,
  folder: Folder,
  tree: FolderTree<Folder>,
): Promise<FoundSidecar<Folder> | undefined> {
  const look = async (place: Folder, where: string): Promise<Place<Folder>> => ({
    ...listingOf(await entriesOf(tree, place)),
    folder: place,
    where,
  });
  const amc = nameParts(amcName);
  const beside = await look(folder, t`in the same folder`);
  const near = bestNamed(amc, [beside]) ?? sole([beside]);
  const parent = tree.parent(folder);
  if (near || parent === undefined) return near;

  const above = await look(parent, t`in the parent folder`);
  const siblings = (names: readonly string[]): Promise<Place<Folder>[]> =>
    Promise.all(
      names.slice(0, MAX_SIBLINGS).map((name) => look(tree.child(parent, name), t`in a sibling folder`)),
    );
  const { folderNames, skeletonFolderNames } = above;
  const skeletonFolders = await siblings(skeletonFolderNames);
  const named =
    bestNamed(amc, [above]) ??
    bestNamed(amc, skeletonFolders) ??
    (folderNames.length <= MAX_SIBLINGS ? bestNamed(amc, await siblings(folderNames)) : undefined);
  if (named || beside.skeletonNames.length > 0) return named;
  // An unrelated name counts just in a place meant for it: another sibling's ASF is another subject's.
  return sole([above]) ?? sole([above, ...skeletonFolders]);
}
