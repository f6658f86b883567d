import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import type { C3dFile } from '../c3dFile';
import { assemble } from './bytes/assemble';
import { Draft } from './bytes/draft';
import { requireIndices } from './bytes/indices';
import { listsOfLength, readList, withEntry, writeList } from './bytes/lists';
import { encodeRow } from './bytes/storedValue';
import type { Edited, EditOf, EditSource } from './c3dEdit';
import { followLabels, referenceLists } from './labelReferences';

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

/** Arrays that can have as many entries as there are points by chance. */
const NOT_PER_POINT = /^POINT:(TYPE_GROUPS|MOVIE_.*|LAB_ROT)$/;

function perPointLists(draft: Draft): Set<string> {
  const { pointCount } = draft.file.layout;
  const references = referenceLists(draft);
  const lengths = [pointCount, readList(draft, 'POINT:LABELS').length].filter((length) => length > 1);
  const vendors = listsOfLength(draft, 'POINT', lengths).filter(
    (key) => !NOT_PER_POINT.test(key) && !references.includes(key),
  );
  return new Set(['POINT:LABELS', 'POINT:DESCRIPTIONS', ...vendors].filter((key) => draft.find(key)));
}

function framesWithout({ bytes, layout, storage }: C3dFile, deleted: ReadonlySet<number>): Uint8Array {
  const { dataOffset, frameBytes, frameCount } = layout;
  const pointBytes = storage === 'float' ? 16 : 8;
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
  requireIndices(t`point`, edit.points, file.layout.pointCount);
  const deleted = new Set(edit.points);
  if (deleted.size === 0) return { bytes: file.bytes };
  const pointCount = file.layout.pointCount - deleted.size;
  if (pointCount === 0 && file.layout.channelCount === 0 && !file.layout.rotations) {
    throw new Refusal('edit', t`Deleting every point would leave the file with no samples.`);
  }

  const draft = new Draft(file);
  for (const key of perPointLists(draft)) {
    const kept = readList(draft, key).filter((_, point) => !deleted.has(point));
    writeList(draft, key, kept);
  }
  followLabels(draft, source, new Map(edit.points.map((point) => [point, null])));
  draft.update('POINT:USED', pointCount);
  return assemble(draft, { samples: { frames: framesWithout(file, deleted), pointCount } });
}
