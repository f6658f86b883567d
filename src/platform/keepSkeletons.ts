import { t } from '@vscode/l10n';
import { stemOf } from '../core/formats/writing/exportSource';
import { findSkeleton, type FolderEntry } from '../core/formats/acclaim/findSkeleton';
import { digestOf } from './digest';
import type { FileAccess } from './fileAccess';

export interface WrittenAmc<Location> {
  readonly amc: Location;
  /** The skeleton that its input was read with. */
  readonly asf: Location;
}

/** Copies an ASF beside each AMC that would find none, or another. Replaces nothing. Returns notes for the user. */
export async function keepSkeletons<Location>(
  written: readonly WrittenAmc<Location>[],
  files: FileAccess<Location>,
  write: (file: Location, bytes: Uint8Array, sources: readonly Location[]) => Promise<void>,
): Promise<string[]> {
  const notes = new Set<string>();
  const listings = new Map<string, FolderEntry[]>();
  async function list(folder: Location): Promise<FolderEntry[]> {
    const identity = await files.identify(folder);
    const entries =
      listings.get(identity) ??
      (await files.list(folder)).filter(({ name, isFolder }) => isFolder || /\.asf$/i.test(name));
    listings.set(identity, entries);
    return entries;
  }

  /** Whether it made a copy. */
  async function provide({ amc, asf }: WrittenAmc<Location>): Promise<boolean> {
    const [folder, amcName] = [files.parent(amc), files.nameOf(amc)];
    if (folder === undefined) return false;
    const bytes = await files.readBytes(asf);
    const found = await findSkeleton(amcName, folder, { ...files, list });
    const foundBytes =
      found && (await files.readBytes(files.child(found.folder, found.name)).catch(() => undefined));
    if (foundBytes && digestOf(foundBytes) === digestOf(bytes)) return false;

    const beside = await list(folder);
    for (const name of [files.nameOf(asf), `${stemOf(amcName)}.asf`]) {
      if (beside.some((entry) => entry.name.toLowerCase() === name.toLowerCase())) continue;
      const withCopy = [...beside, { name, isFolder: false }];
      const alone = { list: async () => withCopy, parent: () => undefined, child: files.child };
      if ((await findSkeleton(amcName, folder, alone))?.name !== name) continue;
      await write(files.child(folder, name), bytes, [asf]);
      // A new array, since `findSkeleton` remembers what it found in the old one.
      listings.set(await files.identify(folder), withCopy);
      notes.add(t`The skeleton was copied beside the output, as ${name}.`);
      return true;
    }
    notes.add(
      t`${amcName} needs ${files.nameOf(asf)} as its skeleton, but another ASF beside it takes that place.`,
    );
    return false;
  }

  // A copy can unsettle an earlier AMC that relied on there being one ASF in its folder.
  for (let hasCopied = true; hasCopied;) {
    hasCopied = false;
    for (const each of written) if (await provide(each)) hasCopied = true;
  }
  return [...notes];
}
