import { stemOf } from '../core/formats/writing/exportSource';
import { outputNames } from '../core/formats/writing/outputNames';
import { extensionOf, type Target, whyNotFrom } from '../core/formats/writing/targets';
import type { ClipLoader } from './clipLoader';
import type { FileAccess } from './fileAccess';
import { type FoundFile, walkFolder } from './walkFolder';

export interface PlannedExport<Location> extends FoundFile<Location> {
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
): Promise<FoundFile<Location>[]> {
  const found: FoundFile<Location>[] = [];
  const seen = new Set<string>();
  const identities = await Promise.all(roots.map(({ location }) => files.identify(location)));
  const excluded = outFolder && (await files.identify(outFolder));
  if (excluded && !identities.includes(excluded)) seen.add(excluded);
  for (const [index, { location, isFolder }] of roots.entries()) {
    const name = files.nameOf(location);
    if (isFolder) {
      for await (const input of walkFolder(files, location, (file) => loader.accepts(file), seen)) {
        const path = roots.length === 1 ? input.path : [name, input.path].filter(Boolean).join('/');
        found.push({ ...input, path });
      }
    } else if (!seen.has(identities[index])) {
      seen.add(identities[index]);
      found.push({ file: location, path: name });
    }
  }
  return found;
}

/** Where each input goes. ASFs come last, when the caller knows which have served a motion and need no output. */
export function planExports<Location>(
  found: readonly FoundFile<Location>[],
  target: Target,
): PlannedExport<Location>[] {
  const isAsf = ({ path }: FoundFile<Location>): number => Number(extensionOf(path) === '.asf');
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
