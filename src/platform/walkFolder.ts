import type { FileAccess } from './fileAccess';

/** A file to read, or a folder that could not be listed. */
export interface FoundFile<Location> {
  readonly file: Location;
  /** Below the walk's root, with `/` between names. */
  readonly path: string;
  readonly failure?: Error;
}

/** Hidden entries belong to tools: `.git`, or the `._walk.bvh` that macOS leaves beside a copy. */
export function isHiddenName(name: string): boolean {
  return name.startsWith('.');
}

/**
 * The files below a folder in name order, each as soon as it is found, and once however many links lead to it.
 * Walks that share `seen`, a set of identities, give no file twice between them.
 */
export async function* walkFolder<Location>(
  files: Pick<FileAccess<Location>, 'list' | 'child' | 'identify'>,
  root: Location,
  accepts: (file: Location) => boolean | Promise<boolean>,
  seen = new Set<string>(),
): AsyncGenerator<FoundFile<Location>> {
  const pending = [{ file: root, path: '', isFolder: true }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { file, path, isFolder } = next;
    if (!isFolder && !(await accepts(file))) continue;
    const identity = await files.identify(file);
    if (seen.has(identity)) continue;
    seen.add(identity);
    const entries = isFolder ? await files.list(file).catch((failure: Error) => failure) : undefined;
    if (!Array.isArray(entries)) yield { file, path, failure: entries };
    else
      for (const { name, isFolder } of entries.sort((a, b) => (a.name < b.name ? 1 : -1)))
        if (!isHiddenName(name))
          pending.push({ file: files.child(file, name), path: path ? `${path}/${name}` : name, isFolder });
  }
}
