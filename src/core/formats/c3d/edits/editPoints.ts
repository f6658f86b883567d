import { t } from '@vscode/l10n';
import { checkedIndices, chosenFrames, chosenPoints } from '../../../model/chosen';
import { type C3dFile, VALUE_BYTES } from '../c3dFile';
import { OUTPUT_PARAMETERS } from '../points';
import { assemble } from './bytes/assemble';
import { Draft } from './bytes/draft';
import { listsOfLength, readList, withEntry, writeList } from './bytes/lists';
import { encodeRow, NO_BYTES } from './bytes/storedValue';
import { type Edited, type EditOf, type EditSource, refuseEdit } from './c3dEdit';
import { SamplePatch } from './samplePatch';

const LABELS = 'POINT:LABELS';

/** The POINT parameters that list points by label. TYPE_GROUPS pairs each such list with its singular. */
function referenceLists(draft: Draft): string[] {
  const names = [
    ...OUTPUT_PARAMETERS.map(({ list }) => list),
    'REACTIONS',
    'MODELED_MARKERS',
    ...draft.before.strings('POINT:TYPE_GROUPS').filter((_, row) => row % 2 === 0),
  ];
  return [...new Set(names.map((name) => `POINT:${name.toUpperCase()}`))].filter(
    (key) => key !== LABELS && draft.find(key)?.value.type === 'char',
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

/** The labels stay. Gaps, residuals and camera masks travel with the positions. */
export function swapPoints({ file, trial }: EditSource, edit: EditOf<'swapPoints'>): Edited {
  const points = chosenPoints(trial, edit.points);
  if (points.length !== 2) refuseEdit(t`A swap needs two different points.`);
  const { start, end } = chosenFrames(trial, edit.frames);
  const patch = new SamplePatch(file, trial);
  for (let frame = start; frame < end; frame++) patch.swap(frame, points[0], points[1]);
  return { bytes: patch.bytes };
}

export function renamePoint(source: EditSource, edit: EditOf<'renamePoint'>): Edited {
  const { points } = source.trial;
  checkedIndices([edit.point], points.length, t`point`);
  const name = edit.name.trim();
  if (name === points[edit.point].name) return { bytes: source.file.bytes };
  if (name === '') refuseEdit(t`A point needs a name.`);
  if (/\p{Cc}/u.test(name)) refuseEdit(t`A name cannot hold a line break or other control character.`);
  if (points.some((point) => point.name === name)) refuseEdit(t`Another point is named ${name}.`);

  const draft = new Draft(source.file);
  if ((draft.find(LABELS)?.value.type ?? 'char') !== 'char')
    refuseEdit(t`${LABELS} holds numbers in this file; expected text.`);
  const labels = readList(draft, LABELS);
  // Other readers expect a label, if only a blank one, for every point.
  while (labels.length < points.length) labels.push(NO_BYTES);
  writeList(draft, LABELS, withEntry(labels, edit.point, encodeRow(source, LABELS, name)));
  followLabels(draft, source, new Map([[edit.point, name]]));
  return assemble(draft);
}

/** Arrays that can have as many entries as there are points by chance. */
const NOT_PER_POINT = /^POINT:(TYPE_GROUPS|MOVIE_.*|LAB_ROT)$/;

export function perPointLists(draft: Draft): Set<string> {
  const { pointCount } = draft.file.layout;
  const references = referenceLists(draft);
  const lengths = [pointCount, readList(draft, LABELS).length].filter((length) => length > 1);
  const vendors = listsOfLength(draft, 'POINT', lengths).filter(
    (key) => !NOT_PER_POINT.test(key) && !references.includes(key),
  );
  return new Set([LABELS, 'POINT:DESCRIPTIONS', ...vendors].filter((key) => draft.find(key)));
}

function framesWithout({ bytes, layout, storage }: C3dFile, deleted: ReadonlySet<number>): Uint8Array {
  const { dataOffset, frameBytes, frameCount } = layout;
  const pointBytes = 4 * VALUE_BYTES[storage];
  const keptRuns: [number, number][] = [];
  let start = 0;
  for (const point of [...deleted].sort((a, b) => a - b)) {
    if (point * pointBytes > start) keptRuns.push([start, point * pointBytes]);
    start = (point + 1) * pointBytes;
  }
  keptRuns.push([start, frameBytes]);

  const frames = new Uint8Array(frameCount * (frameBytes - deleted.size * pointBytes));
  for (let frame = 0, to = 0; frame < frameCount; frame++) {
    const at = dataOffset + frame * frameBytes;
    for (const [from, end] of keptRuns) {
      frames.set(bytes.subarray(at + from, at + end), to);
      to += end - from;
    }
  }
  return frames;
}

export function deletePoints(source: EditSource, edit: EditOf<'deletePoints'>): Edited {
  const { file } = source;
  checkedIndices(edit.points, file.layout.pointCount, t`point`);
  const deleted = new Set(edit.points);
  if (deleted.size === 0) return { bytes: file.bytes };
  const pointCount = file.layout.pointCount - deleted.size;
  if (pointCount === 0 && file.layout.channelCount === 0 && !file.layout.rotations)
    refuseEdit(t`Deleting every point would leave the file with no samples.`);

  const draft = new Draft(file);
  for (const key of perPointLists(draft)) {
    const kept = readList(draft, key).filter((_, point) => !deleted.has(point));
    writeList(draft, key, kept);
  }
  followLabels(draft, source, new Map(edit.points.map((point) => [point, null])));
  draft.update('POINT:USED', pointCount);
  return assemble(draft, { frames: framesWithout(file, deleted), pointCount });
}
