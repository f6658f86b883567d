import { findSkeleton } from '../core/formats/acclaim/findSkeleton';
import { textFormatFor } from '../core/formats/registry';
import type { FileAccess, FolderEntry } from './fileAccess';

/** Finds the ASF of many AMCs, listing each folder once. Undefined for a file that needs none or has none. */
export function createSkeletonSearch<Location>(
  files: FileAccess<Location>,
): (motion: Location) => Promise<Location | undefined> {
  const listings = new Map<string, Promise<FolderEntry[]>>();
  const list = (folder: Location): Promise<FolderEntry[]> => {
    const listing = listings.get(String(folder)) ?? files.list(folder);
    listings.set(String(folder), listing);
    return listing;
  };
  return async (motion) => {
    const [name, folder] = [files.nameOf(motion), files.parent(motion)];
    if (folder === undefined || !textFormatFor(name)?.needsSkeleton) return undefined;
    const found = await findSkeleton<Location>(name, folder, { ...files, list });
    return found && files.child(found.folder, found.name);
  };
}
