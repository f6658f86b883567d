import { t } from '@vscode/l10n';
import { columnOwners, type Skeleton } from '../../model/skeleton';
import type { Findings } from '../text/findings';
import type { ClipFacts, MotionLayout } from '../text/grammar';
import { counted, quoted } from '../text/phrases';
import { createRowMap } from '../text/rowMap';
import { countRows, createRowScanner } from '../text/rows';
import { SPACE } from '../text/scanNumbers';
import { ASSUMED_RATE, readFrameRate } from './frameTime';
import type { Hierarchy } from './hierarchy';
import { keyframeTrailerStart } from './keyframeTrailer';
import { holdsDisplacements, withDisplacements } from './positionRule';
import type { Statement } from './statements';

export interface MotionHeader {
  motion?: Statement;
  frames?: Statement;
  frameTime?: Statement;
}

/** `last` is the hierarchy's last statement, where problems about what should follow it are shown. */
export function createBvhLayout(
  { skeleton, sources }: Hierarchy,
  { motion, frames, frameTime }: MotionHeader,
  last: Statement | undefined,
  headerFindings: Findings,
): MotionLayout {
  const frameRate = frameTime ? readFrameRate(frameTime, headerFindings) : ASSUMED_RATE;
  const declared = frames && /^\d+$/.test(frames.rest.text) ? Number(frames.rest.text) : undefined;
  const owners = columnOwners(skeleton);
  let displaced: Skeleton | undefined;

  function checkHeader(rowCount: number, isCut: boolean, findings: Findings): void {
    const anchor = motion ?? frames ?? frameTime ?? last;
    if (!anchor || skeleton.joints.length === 0) return;
    if (rowCount === 0 && !isCut && !declared) {
      const found = anchor === last ? t`no MOTION section` : t`no rows`;
      findings.add(
        'no-motion',
        anchor.line,
        anchor.head,
        t`Found a skeleton but ${found}; expected frames to follow.`,
      );
      return;
    }
    const missing = [
      motion ? [] : 'MOTION',
      frames ? [] : '"Frames:"',
      frameTime ? [] : '"Frame Time:"',
    ].flat();
    if (missing.length > 0) {
      const effect = frameTime ? '' : t` ${ASSUMED_RATE.value} fps is assumed.`;
      const message = t`Found no ${missing.join(t` or `)} line; expected one before the rows.${effect}`;
      findings.add('missing-field', anchor.line, anchor.head, message);
    }
    // A cut explains a count that is too high.
    if (!frames || declared === rowCount || (isCut && (declared ?? 0) > rowCount)) return;
    const { line, head, rest } = frames;
    const says = declared ?? (rest.text === '' ? t`nothing` : quoted(rest.text));
    const rows = counted(rowCount, 'row');
    const message =
      (declared ?? 0) > rowCount + 1
        ? t`"Frames:" says ${says}, but the file has ${rows}. It may be cut short.`
        : t`"Frames:" says ${says}, but the file has ${rows}; expected ${rowCount}.`;
    findings.add('frame-count-mismatch', line, rest.text === '' ? head : rest, message);
  }

  return {
    skeleton,
    createScanner: (table, findings) => createRowScanner(skeleton, SPACE, table, findings),
    isAnchor: () => true,
    createSourceMap: (table, clip) => createRowMap(sources, owners, table, clip),
    conclude(table, findings): ClipFacts {
      const trailerStart = keyframeTrailerStart(table, declared);
      const remark =
        declared && declared > table.count
          ? t` "Frames:" promises ${declared}, and ${table.count - 1} are whole.`
          : '';
      const frameCount = trailerStart ?? countRows(table, findings, remark);
      checkHeader(frameCount, trailerStart === undefined && frameCount < table.count, findings);
      const adds = frameCount > 0 && holdsDisplacements(skeleton, table.values);
      const moving = adds ? (displaced ??= withDisplacements(skeleton)) : skeleton;
      return { format: 'bvh', skeleton: moving, frameCount, frameRate, firstFrame: 1 };
    },
  };
}
