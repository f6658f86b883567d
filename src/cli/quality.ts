import { notScanned } from '../core/analysis/quality/finding';
import { findQuality } from '../core/analysis/quality/scanQuality';
import { placeClip } from '../core/analysis/placement/placeClip';
import { textFormatFor } from '../core/formats/registry';
import { qualityProblems } from '../core/language/qualityProblems';
import { readAtOnce } from '../core/language/slicedRead';
import type { LoadedFile } from '../platform/clipLoader';
import { nodeFiles } from '../platform/nodeFiles';
import { SavedText } from '../platform/savedText';
import { type FileProblem, findingsOf, startOf } from './findings';
import { readOptionsOf } from './inputs';

/** The faults in a file's motion. A skeleton's text is read again, for their places, only if there are any. */
export async function qualityFindingsOf(
  loaded: LoadedFile<string>,
  encoding?: string,
): Promise<FileProblem[]> {
  const { file, clip } = loaded;
  if (!clip) return [];
  const found = findQuality(clip, placeClip(clip));
  if (clip.kind === 'markers' && clip.item) {
    const { index, count } = clip.item;
    found.push(
      notScanned(`Of this file's ${count} clips, just item ${index} was scanned; --item chooses another.`),
    );
  }
  const format = textFormatFor(file);
  if (found.length === 0 || !format)
    return found.map(({ severity, code, message }) => ({ file, severity, code, message, ...startOf(file) }));

  const bytes = await nodeFiles.readBytes(file).catch((failure: Error) => failure);
  if (bytes instanceof Error) return findingsOf({ file, problems: [], failure: bytes });
  const lines = new SavedText(bytes, encoding);
  const { sourceMap } = readAtOnce(format.createReader(readOptionsOf(loaded, lines)), lines);
  return findingsOf({ file, problems: qualityProblems(found, sourceMap, lines) });
}
