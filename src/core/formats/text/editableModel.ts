import { frameNumberOf, type MotionValues, type SkeletonClip } from '../../model/clip';
import type { FrameSpan } from '../../model/frames';
import type { TextProblem } from '../../model/problem';
import { restValues } from '../../model/skeleton';
import { type Finding, Findings, MAX_FINDINGS_PER_CODE } from './findings';
import { FrameTable } from './frameTable';
import type { MotionLayout } from './grammar';
import { groupFindings } from './groupFindings';
import { LimitExceeded, TEXT_LIMITS } from './limits';
import type { LineEdit, Lines, SourceMap, TextModel } from './textModel';

/** The first findings of each code, as many as a reader keeps, and the codes that have so many. */
function capped(findings: readonly Finding[]): { kept: readonly Finding[]; fullCodes: Finding['code'][] } {
  if (findings.length < MAX_FINDINGS_PER_CODE) return { kept: findings, fullCodes: [] };
  const counts = new Map<Finding['code'], number>();
  const kept = findings.filter(({ code }) => {
    const count = (counts.get(code) ?? 0) + 1;
    counts.set(code, count);
    return count <= MAX_FINDINGS_PER_CODE;
  });
  return {
    kept,
    fullCodes: [...counts].flatMap(([code, count]) => (count < MAX_FINDINGS_PER_CODE ? [] : code)),
  };
}

/**
 * Lines `from` to `to` (excluded) were read again and gave `fresh`, and later lines moved by `shift`. Gives the findings
 * that a whole read would; undefined if they may include some that were never kept.
 */
function spliceFindings(
  findings: readonly Finding[],
  fresh: readonly Finding[],
  [from, to]: readonly [number, number],
  shift: number,
): readonly Finding[] | undefined {
  const spliced = findings.filter(({ line }) => line < from);
  for (const finding of fresh) spliced.push(finding);
  for (const finding of findings) {
    if (finding.line < to) continue;
    const { code, line, start, end, message, cause } = finding;
    spliced.push(shift === 0 ? finding : { code, line: line + shift, start, end, message, cause });
  }
  const { kept, fullCodes } = capped(spliced);
  return capped(findings).fullCodes.every((code) => fullCodes.includes(code)) ? kept : undefined;
}

/** A larger edit is left to a fresh read, which the host can pause and cancel. */
const MAX_CHARACTERS_REREAD = 1_000_000;

export interface ReadText {
  readonly layout: MotionLayout;
  readonly table: FrameTable;
  readonly headerFindings: readonly Finding[];
  readonly frameFindings: readonly Finding[];
  /** Why reading ended early. What the rest of the text would have settled is then not reported. */
  readonly stop?: Finding;
  /** The line that ended the header, and the first that the frame scanner saw. They may be one line. */
  readonly decidingLine: number;
  readonly firstFrameLine: number;
}

export class EditableModel implements TextModel {
  clip!: SkeletonClip;
  writtenValues!: MotionValues;
  readonly toWritten: TextModel['toWritten'];
  findings!: readonly Finding[];
  problems!: readonly TextProblem[];
  sourceMap!: SourceMap;
  private frameFindings: readonly Finding[];
  private readonly rest: Float64Array;

  constructor(private readonly read: ReadText) {
    this.frameFindings = read.frameFindings;
    this.toWritten = read.layout.conversion?.toWritten;
    this.rest = restValues(read.layout.skeleton);
    read.table.fillHeld(0, read.table.count, this.rest);
    this.conclude();
  }

  applyEdit({ firstLine, removed, inserted }: LineEdit, lines: Lines): FrameSpan | undefined {
    const { layout, table, stop, decidingLine, firstFrameLine } = this.read;
    if (stop || firstLine <= decidingLine) return undefined;

    let start = table.frameIndexAt(firstLine - 1);
    while (start > 0 && !layout.isAnchor(table, start)) start--;
    let end = table.frameIndexAt(firstLine + removed - 1) + 1;
    while (end < table.count && !layout.isAnchor(table, end)) end++;
    const fromLine = start <= 0 ? firstFrameLine : table.firstLine(start);
    const toLine = end < table.count ? table.firstLine(end) : Infinity;
    const lineShift = inserted - removed;
    start = Math.max(start, 0);

    const fresh = this.scan(lines, fromLine, Math.min(toLine + lineShift, lines.lineCount));
    if (!fresh) return undefined;
    const findings = spliceFindings(this.frameFindings, fresh.findings, [fromLine, toLine], lineShift);
    if (!findings) return undefined;

    table.splice(start, end, fresh.table, lineShift);
    const filledEnd = table.fillHeld(start, start + fresh.table.count, this.rest);
    this.frameFindings = findings;
    const before = this.clip.frameCount;
    this.conclude();
    const { frameCount } = this.clip;
    const keptPlaces = !this.clip.hasRootSteps && frameCount === before && fresh.table.count === end - start;
    return {
      start: Math.min(start, frameCount),
      end: keptPlaces ? Math.min(filledEnd, frameCount) : frameCount,
    };
  }

  private scan(
    lines: Lines,
    from: number,
    to: number,
  ): { table: FrameTable; findings: Finding[] } | undefined {
    const { layout, table: whole } = this.read;
    const progress = { charactersRead: 0, charactersExpected: 0 };
    const precision = whole.values instanceof Float64Array ? 'double' : 'single';
    const table = new FrameTable(whole.columnCount, precision, progress);
    const findings = new Findings();
    const scanner = layout.createScanner(table, findings);
    try {
      for (let line = from; line < to; line++) {
        const text = lines.lineAt(line);
        progress.charactersRead += text.length + 1;
        if (progress.charactersRead > MAX_CHARACTERS_REREAD) return undefined;
        scanner.scanLine(text, 0, text.length, line);
      }
      scanner.finish();
    } catch (error) {
      if (error instanceof LimitExceeded) return undefined;
      throw error;
    }
    const isWithinLimit = (whole.count + table.count) * whole.columnCount <= TEXT_LIMITS.values;
    return isWithinLimit ? { table, findings: findings.all } : undefined;
  }

  private conclude(): void {
    const { layout, table, headerFindings, stop } = this.read;
    const overall = new Findings();
    const fields = layout.conclude(table, overall);
    const length = fields.frameCount * table.columnCount;
    this.writtenValues = table.values.subarray(0, length);
    const values = layout.conversion ? this.writtenValues.slice() : this.writtenValues;
    layout.conversion?.fromWritten(values);
    const clip: SkeletonClip = {
      ...fields,
      kind: 'skeleton',
      values,
      held: table.held?.subarray(0, length),
    };
    // Lines that turn out to be no frame get the one problem that says so.
    const firstDroppedLine = fields.frameCount < table.count ? table.firstLine(fields.frameCount) : Infinity;
    const { frameFindings } = this;
    this.findings = headerFindings.concat(
      firstDroppedLine === Infinity
        ? frameFindings
        : frameFindings.filter(({ line }) => line < firstDroppedLine),
      stop ?? overall.all,
    );
    this.problems = groupFindings(this.findings, {
      frameIndexAt: (line) => table.frameIndexAt(line),
      frameNumber: (frameIndex) => frameNumberOf(clip, frameIndex),
    });
    this.clip = clip;
    this.sourceMap = layout.createSourceMap(table, clip);
  }
}
