import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import { type Edited, type EditOf, type EditSource } from './c3dEdit';
import { followLabels } from './labelReferences';
import { assemble } from './bytes/assemble';
import { Draft } from './bytes/draft';
import { requireIndices } from './bytes/indices';
import { readList, withEntry, writeList } from './bytes/lists';
import { encodeRow } from './bytes/storedValue';

const LABELS = 'POINT:LABELS';

export function renamePoint(source: EditSource, edit: EditOf<'renamePoint'>): Edited {
  const { points } = source.trial;
  requireIndices(t`point`, [edit.point], points.length);
  const name = edit.name.trim();
  if (name === points[edit.point].name) return { bytes: source.file.bytes };
  if (name === '') throw new Refusal('edit', t`A point needs a name.`);
  if (/\p{Cc}/u.test(name))
    throw new Refusal('edit', t`A name cannot hold a line break or other control character.`);
  if (points.some((point) => point.name === name))
    throw new Refusal('edit', t`Another point is named ${name}.`);

  const draft = new Draft(source.file);
  if ((draft.find(LABELS)?.value.type ?? 'char') !== 'char') {
    throw new Refusal('edit', t`${LABELS} holds numbers in this file; expected text.`);
  }
  const labels = readList(draft, LABELS);
  // Other readers expect a label, if only a blank one, for every point.
  while (labels.length < points.length) labels.push(new Uint8Array());
  writeList(draft, LABELS, withEntry(labels, edit.point, encodeRow(source, LABELS, name)));
  followLabels(draft, source, new Map([[edit.point, name]]));
  return assemble(draft);
}
