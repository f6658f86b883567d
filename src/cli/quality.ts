import { findQuality } from '../core/analysis/quality/scanQuality';
import { stageClip } from '../core/analysis/staging/stageClip';
import { textFormatFor } from '../core/formats/registry';
import { qualityProblems } from '../core/language/qualityProblems';
import type { LoadedFile } from '../platform/clipLoader';
import { nodeFiles } from '../platform/nodeFiles';
import { SavedText } from '../platform/savedText';
import { type Finding, findingsOf } from './findings';

/** The faults in a text file's motion. Its text is read again, for their places, only if there are any. */
export async function qualityFindingsOf(
  { file, clip, skeleton }: LoadedFile<string>,
  encoding?: string,
): Promise<Finding[]> {
  const fileName = nodeFiles.nameOf(file);
  const format = textFormatFor(fileName);
  if (clip?.kind !== 'skeleton' || !format) return [];
  const found = findQuality(clip, stageClip(clip));
  if (found.length === 0) return [];

  const bytes = await nodeFiles.readBytes(file).catch((failure: Error) => failure);
  if (bytes instanceof Error) return findingsOf({ file, problems: [], failure: bytes });
  const lines = new SavedText(bytes, encoding);
  const skeletonClip = skeleton?.clip?.kind === 'skeleton' ? skeleton.clip : undefined;
  const reader = format.createReader({ fileName, skeletonClip, sizeHint: bytes.length });
  for (let line = 0; line < lines.lineCount; line++)
    reader.push(`${line > 0 ? '\n' : ''}${lines.lineAt(line)}`);
  return findingsOf({ file, problems: qualityProblems(found, reader.finish().sourceMap, lines) });
}
