import { counted } from '../phrases';
import { headerOf } from '../../bvh/fixes/bvhStatements';
import type { FixContext } from './fixContext';

export const UNKNOWN_LENGTH = 'the file is cut short, and nothing shows by how much';

/**
 * Why making a file of rows look whole would hide a loss. Its count and its broken last row are all that shows
 * that a download or a recording stopped early. Undefined if no more than its last row is missing.
 */
export function riskOfHidingCut(context: FixContext): string | undefined {
  const { format, frameCount } = context.model.clip;
  const frames =
    format === 'bvh' ? headerOf(context).find(({ keyword }) => keyword === 'Frames:') : undefined;
  // A count that the reader rejects, such as `1,000` or `1000.0`, is still evidence.
  const promised = parseInt(frames?.rest.text.replace(/^\D+|\D(?=\d{3}\b)/g, '') ?? '', 10);
  if (promised > frameCount + 1)
    return `the file is cut short: it has ${frameCount} of ${counted(promised, 'row')}`;
  return context.has('incomplete-last-row') && !(promised >= frameCount) ? UNKNOWN_LENGTH : undefined;
}
