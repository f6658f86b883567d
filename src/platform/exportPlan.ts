import { stemOf } from '../core/export/exportSource';
import { outputNames } from '../core/export/outputNames';
import { extensionOf, type Target, whyNotFrom } from '../core/export/targets';
import type { ClipLoader } from './clipLoader';
import type { FileAccess } from './fileAccess';

interface Found<Location> {
  readonly file: Location;
  /** Below the folder that was given, with `/` between names. */
  readonly path: string;
  /** It is a folder that could not be listed. */
  readonly failure?: Error;
}

export interface PlannedExport<Location> extends Found<Location> {
  /** The names that lead from the output folder to its output. */
  readonly output: readonly string[];
  /** Another input would have had the same output. */
  readonly isRenamed: boolean;
  /** Why the target does not apply to it. */
  readonly refusal?: string;
}

/** The motion files at and below the roots, each once. An output folder inside a root is not searched. */
export async function findExportInputs<Location>(
  roots: readonly { readonly location: Location; readonly isFolder: boolean }[],
  outFolder: Location | undefined,
  files: FileAccess<Location>,
  loader: Pick<ClipLoader<Location>, 'accepts'>,
): Promise<Found<Location>[]> {
  const found: Found<Location>[] = [];
  const seen = new Set<string>();
  const excluded = outFolder && (await files.identify(outFolder));
  async function visit(file: Location, isFolder: boolean, path: string, isRoot: boolean): Promise<void> {
    const identity = await files.identify(file);
    if (seen.has(identity) || (identity === excluded && !isRoot)) return;
    seen.add(identity);
    if (!isFolder) return void found.push({ file, path });
    const entries = await files
      .list(file)
      .catch((failure: Error) => void found.push({ file, path, failure }));
    for (const entry of [...(entries ?? [])].sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const child = files.child(file, entry.name);
      if (entry.name.startsWith('.') || !(entry.isFolder || (await loader.accepts(child)))) continue;
      await visit(child, entry.isFolder, path ? `${path}/${entry.name}` : entry.name, false);
    }
  }
  for (const { location, isFolder } of roots)
    await visit(location, isFolder, isFolder && roots.length === 1 ? '' : files.nameOf(location), true);
  return found;
}

/** Where each input goes. ASFs come last, when the caller knows which have served a motion and need no output. */
export function planExports<Location>(
  found: readonly Found<Location>[],
  target: Target,
): PlannedExport<Location>[] {
  const isAsf = ({ path }: Found<Location>): number => Number(extensionOf(path) === '.asf');
  const inputs = [...found]
    .sort((a, b) => isAsf(a) - isAsf(b))
    .map((input) => ({ ...input, refusal: whyNotFrom(target, extensionOf(input.path)) }));
  const taken = inputs.filter(({ refusal, failure }) => !refusal && !failure);
  const names = outputNames(
    taken.map(({ path }) => path),
    target.extension,
  );
  const nameOf = new Map(taken.map((input, index) => [input, names[index]]));
  return inputs.map((input) => {
    const name = nameOf.get(input);
    return {
      ...input,
      output: name?.split('/') ?? [],
      isRenamed: name !== stemOf(input.path) + target.extension,
    };
  });
}
