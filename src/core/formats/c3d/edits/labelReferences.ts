import { OUTPUT_PARAMETERS } from '../points';
import type { EditSource } from './c3dEdit';
import type { Draft } from './bytes/draft';
import { readList, writeList } from './bytes/lists';
import { encodeRow } from './bytes/storedValue';

/** The POINT parameters that list points by label. TYPE_GROUPS pairs each such list with its singular. */
export function referenceLists(draft: Draft): string[] {
  const names = [
    ...OUTPUT_PARAMETERS.map(({ list }) => list),
    'REACTIONS',
    'MODELED_MARKERS',
    ...draft.before.strings('POINT:TYPE_GROUPS').filter((_, row) => row % 2 === 0),
  ];
  return [...new Set(names.map((name) => `POINT:${name.toUpperCase()}`))].filter(
    (key) => key !== 'POINT:LABELS' && draft.find(key)?.value.type === 'char',
  );
}

/**
 * Makes those lists follow new labels, given by point index; null stands for a deleted point. An entry
 * can omit the subject's prefix or match a repeated label, so it stays for as long as any point needs it.
 */
export function followLabels(
  draft: Draft,
  source: EditSource,
  labels: ReadonlyMap<number, string | null>,
): void {
  const { points, subjects } = source.trial;
  const successors = new Map<string, Set<string>>();
  const follow = (entry: string, label: string | null): void => {
    const set = successors.get(entry) ?? new Set();
    successors.set(entry, label ? set.add(label) : set);
  };
  points.forEach(({ name, subject }, index) => {
    const label = labels.has(index) ? (labels.get(index) ?? null) : name;
    const prefix = subjects[subject]?.labelPrefix;
    follow(name, label);
    if (prefix)
      follow(name.slice(prefix.length), label?.startsWith(prefix) ? label.slice(prefix.length) : label);
  });
  successors.delete('');

  for (const key of referenceLists(draft)) {
    const added: Uint8Array[] = [];
    const kept = readList(draft, key).flatMap((row) => {
      const entry = draft.decode(row);
      const next = [...(successors.get(entry) ?? [entry])];
      const rows = next.filter((label) => label !== entry).map((label) => encodeRow(source, key, label));
      const inPlace = next.includes(entry) ? [row] : rows.splice(0, 1);
      added.push(...rows);
      return inPlace;
    });
    writeList(draft, key, [...kept, ...added]);
  }
}
