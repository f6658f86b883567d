import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import type { C3dFile } from '../c3dFile';
import { type Edited, type EditOf, type EditSource } from './c3dEdit';
import { followLabels, referenceLists } from './labelReferences';
import { assemble } from './bytes/assemble';
import { Draft } from './bytes/draft';
import { requireIndices } from './bytes/indices';
import { listsOfLength, readList, writeList } from './bytes/lists';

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
