import { findQuality } from '../core/analysis/quality/scanQuality';
import { stageClip } from '../core/analysis/staging/stageClip';
import { textFormatFor } from '../core/formats/registry';
import { qualityProblems } from '../core/language/qualityProblems';
import { readAtOnce } from '../core/language/slicedRead';
import type { LoadedFile } from '../platform/clipLoader';
import { nodeFiles } from '../platform/nodeFiles';
import { SavedText } from '../platform/savedText';
import { type Finding, findingsOf } from './findings';
import { readOptionsOf } from './inputs';

/** The faults in a text file's motion. Its text is read again, for their places, only if there are any. */
export async function qualityFindingsOf(loaded: LoadedFile<string>, encoding?: string): Promise<Finding[]> {
  const { file, clip } = loaded;
  const format = textFormatFor(file);
  if (clip?.kind !== 'skeleton' || !format) return [];
  const found = findQuality(clip, stageClip(clip));
  if (found.length === 0) return [];

  const bytes = await nodeFiles.readBytes(file).catch((failure: Error) => failure);
  if (bytes instanceof Error) return findingsOf({ file, problems: [], failure: bytes });
  const lines = new SavedText(bytes, encoding);
  const { sourceMap } = readAtOnce(format.createReader(readOptionsOf(loaded, lines)), lines);
  return findingsOf({ file, problems: qualityProblems(found, sourceMap, lines) });
}
