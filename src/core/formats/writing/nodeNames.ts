import { t } from '@vscode/l10n';
import { counted, listed, renaming } from '../text/phrases';

/** Numbers the repeats from 2, as in `Hand_2`. Of equal names, one that `hasPriority` stays, or else the first. */
export function uniqueNames(
  wanted: readonly string[],
  separator: string,
  hasPriority: (index: number) => boolean,
): string[] {
  const indices = [...wanted.keys()];
  const owners = new Map<string, number>();
  for (const index of [...indices.filter(hasPriority), ...indices])
    if (!owners.has(wanted[index])) owners.set(wanted[index], index);
  const lastSuffixes = new Map<string, number>();
  return wanted.map((name, index) => {
    if (owners.get(name) === index) return name;
    let suffix = (lastSuffixes.get(name) ?? 1) + 1;
    while (owners.has(name + separator + suffix)) suffix++;
    lastSuffixes.set(name, suffix);
    return name + separator + suffix;
  });
}

/**
 * A name for each node that no other has. The file's own names have first choice, in order, and the note
 * lists those of them that change.
 */
export function nodeNames(
  nodes: readonly { readonly name: string; readonly isFromFile: boolean }[],
  makeSafe: (name: string) => string = (name) => name,
): { names: string[]; notes: string[] } {
  const wanted = nodes.map(({ name }) => makeSafe(name) || 'unnamed');
  const names = uniqueNames(
    wanted,
    '_',
    (index) => nodes[index].isFromFile && nodes[index].name === wanted[index],
  );
  const changes = nodes.flatMap(({ name, isFromFile }, index) =>
    isFromFile && name !== names[index] ? renaming(name, names[index]) : [],
  );
  const note = t`Changed ${counted(changes.length, 'name')} that other programs would misread or confuse: ${listed(changes)}.`;
  return { names, notes: changes.length > 0 ? [note] : [] };
}
