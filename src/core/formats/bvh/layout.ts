import { t } from '@vscode/l10n';
import type { Fact } from '../../model/clipBase';
import { columnOwners, type Skeleton } from '../../model/skeleton';
import { splitCells } from '../text/cells';
import type { Findings } from '../text/findings';
import type { FrameTable } from '../text/frameTable';
import type { ClipFields, MotionLayout } from '../text/grammar';
import { counted, quoted } from '../text/phrases';
import { countRows, createRowMap, createRowScanner } from '../text/rows';
import { SPACE } from '../text/scanNumbers';
import { type Hierarchy, holdsDisplacements, withDisplacements } from './hierarchy';
import type { Statement } from './statements';

/**
 * Second Life's editors (Avimator, QAvimator) put a line for each joint below the rows: a count, and that many
 * keyframe numbers. Gives the index of the first such line, which is the number of frames, or undefined.
 */
function keyframeTrailerStart(table: FrameTable, declared = 0): number | undefined {
  const { values, held, columnCount, count } = table;
  const isShort = (row: number): boolean => table.tag(row) < columnCount;
  const countsItself = (row: number): boolean => values[row * columnCount] === table.tag(row) - 1;
  const hasWholeNumbers = (row: number): boolean =>
    values
      .subarray(row * columnCount, row * columnCount + Math.min(table.tag(row), columnCount))
      .every((value) => Number.isInteger(value) && value >= 0);

  // A joint with many keys has a line as long as a frame's, or longer.
  const isKeyLine = (row: number): boolean => (countsItself(row) || isShort(row)) && hasWholeNumbers(row);
  // Settings such as `Scale: 1.25` may follow.
  const isSetting = (row: number): boolean =>
    row >= declared && isShort(row) && held?.[row * columnCount] === 1;
  const least = declared < count ? Math.max(1, declared) : 1;
  let start = count;
  let [hasShort, allCount] = [false, true];
  while (start > least && (isKeyLine(start - 1) || isSetting(start - 1))) {
    start--;
    hasShort ||= isShort(start);
    allCount &&= countsItself(start);
  }
  if (!hasShort || !isKeyLine(start) || isShort(start - 1)) return undefined;
  // A cut or damaged row can hold whole numbers too, so two of the three signs have to agree.
  const signs = [start === declared, allCount, count - start > 1];
  return signs.filter(Boolean).length >= 2 ? start : undefined;
}

export const ASSUMED_RATE: Fact<number> = { value: 30, source: 'assumed' };

/** Frame Time is rounded or cut: 0.008333 stands for 120 fps, not 120.0048. */
function rateOf(seconds: number, text: string): number {
  const whole = Math.round(1 / seconds);
  const [digits, exponent = '0'] = text.toLowerCase().split('e');
  const lastPlace = 10 ** (Number(exponent) - (digits.split(/[.,]/)[1]?.length ?? 0));
  // Writers that hold the time in single precision print noise beyond its seventh digit.
  const slack = Math.min(Math.max(lastPlace, seconds * 1e-6), seconds * 1.5e-3);
  return Math.abs(1 / whole - seconds) < slack ? whole : 1 / seconds;
}

function readFrameRate({ line, head, rest }: Statement, findings: Findings): Fact<number> {
  const [cell] = splitCells(rest.text.split(/\s/, 1)[0], 0, 1);
  if (cell && cell.value >= 1e-9) return { value: rateOf(cell.value, cell.text), source: 'stated' };
  const message = t`Found ${cell ? quoted(rest.text) : t`nothing`} for Frame Time; expected seconds above zero. ${ASSUMED_RATE.value} fps is assumed.`;
  findings.add('bad-frame-time', line, cell ? rest : head, message);
  return ASSUMED_RATE;
}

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
    conclude(table, findings): ClipFields {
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
