import { t } from '@vscode/l10n';
import { counted, listed, renaming } from '../text/phrases';

/**
 * A name for each node that no other has. The file's own names have first choice, in order, and the note
 * lists those of them that change.
 */
export function nodeNames(
  nodes: readonly { readonly name: string; readonly isFromFile: boolean }[],
  makeSafe: (name: string) => string = (name) => name,
): { names: string[]; notes: string[] } {
  const names = nodes.map(() => '');
  const taken = new Set<string>();
  nodes.forEach(({ name, isFromFile }, index) => {
    if (!isFromFile || name === '' || taken.has(name) || makeSafe(name) !== name) return;
    taken.add((names[index] = name));
  });
  const lastSuffixes = new Map<string, number>();
  const changes: string[] = [];
  nodes.forEach(({ name, isFromFile }, index) => {
    if (names[index] !== '') return;
    const stem = makeSafe(name) || 'unnamed';
    let suffix = lastSuffixes.get(stem) ?? 1;
    let unique = stem;
    while (taken.has(unique)) unique = `${stem}_${++suffix}`;
    lastSuffixes.set(stem, suffix);
    taken.add((names[index] = unique));
    if (isFromFile) changes.push(renaming(name, unique));
  });
  const note = t`Changed ${counted(changes.length, 'name')} that other programs would misread or confuse: ${listed(changes)}.`;
  return { names, notes: changes.length > 0 ? [note] : [] };
}
