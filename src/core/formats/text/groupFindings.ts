import { t } from '@vscode/l10n';
import { groupBy } from '../../model/groupBy';
import type { TextProblem } from '../../model/problem';
import { comparePositions } from '../../model/textRange';
import { type Finding, MAX_FINDINGS_PER_CODE } from './findings';
import { counted } from './phrases';
import { TEXT_PROBLEMS } from './problemCodes';
import { rangeOfSpan } from './words';

/** With more problems of one code than this, an exporter is at fault rather than separate slips. */
const MAX_PROBLEMS_PER_CODE = 20;
/** A cause that comes and goes more often than this is one fault of the take. */
const MAX_RUNS_PER_CAUSE = 5;
const MAX_RELATED = 20;

interface FrameFinder {
  /** -1 in the header. */
  frameIndexAt(line: number): number;
  frameNumber(frameIndex: number): number;
}

/** Splits one cause's findings wherever a frame without it lies between two. */
function runsOf(findings: Finding[], frames: FrameFinder): Finding[][] {
  const runs: Finding[][] = [];
  let previous = -Infinity;
  for (const finding of findings) {
    const frameIndex = frames.frameIndexAt(finding.line);
    if (frameIndex > previous + 1 || (previous === -1 && frameIndex === 0)) runs.push([]);
    if (runs.length > MAX_RUNS_PER_CAUSE) return [findings];
    runs[runs.length - 1].push(finding);
    previous = frameIndex;
  }
  return runs;
}

function toProblem(group: readonly Finding[], frames: FrameFinder, isCut: boolean): TextProblem {
  const [first] = group;
  const problem = {
    code: first.code,
    severity: TEXT_PROBLEMS[first.code],
    message: first.message,
    range: rangeOfSpan(first.line, first),
  };
  if (group.length === 1) return problem;
  const lastFrame = frames.frameIndexAt(group[group.length - 1].line);
  const spansFrames = !isCut && lastFrame > frames.frameIndexAt(first.line);
  const more = counted(group.length - 1, 'more place');
  const places = isCut ? t`at least ${more}` : more;
  const reach = spansFrames ? t`, up to frame ${frames.frameNumber(lastFrame)}` : '';
  return {
    ...problem,
    message: t`${first.message} Likewise in ${places}${reach}.`,
    related: group
      .slice(1, MAX_RELATED + 1)
      .map((finding) => ({ range: rangeOfSpan(finding.line, finding), message: finding.message })),
  };
}

export function inTextOrder(findings: readonly Finding[]): readonly Finding[] {
  const compare = (a: Finding, b: Finding): number => a.line - b.line || a.start - b.start;
  const isSorted = findings.every(
    (finding, index) => index === 0 || compare(findings[index - 1], finding) <= 0,
  );
  return isSorted ? findings : findings.toSorted(compare);
}

/**
 * One cause gives one problem. Each code is grouped as finely as leaves few problems: by runs of neighbouring
 * frames with one cause, else by cause, else whole.
 */
export function groupFindings(findings: readonly Finding[], frames: FrameFinder): TextProblem[] {
  return [...groupBy(inTextOrder(findings), ({ code }) => code).values()]
    .flatMap((ofCode) => {
      const causes = [...groupBy(ofCode, ({ cause }) => cause).values()];
      const runs =
        causes.length > MAX_PROBLEMS_PER_CODE ? causes : causes.flatMap((ofCause) => runsOf(ofCause, frames));
      const groups = [runs, causes].find(({ length }) => length <= MAX_PROBLEMS_PER_CODE) ?? [ofCode];
      return groups.map((group) => toProblem(group, frames, ofCode.length >= MAX_FINDINGS_PER_CODE));
    })
    .sort((a, b) => comparePositions(a.range.start, b.range.start));
}
