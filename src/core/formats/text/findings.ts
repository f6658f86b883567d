import { t } from '@vscode/l10n';
import { groupBy } from '../../model/groupBy';
import type { TextProblem } from '../../model/problem';
import { comparePositions } from '../../model/textRange';
import type { Cell } from './cells';
import { counted, quoted } from './phrases';
import { TEXT_PROBLEMS, type TextProblemCode } from './problemCodes';
import { rangeOfSpan, type Span, type Word } from './words';

/** With more problems of one code than this, an exporter is at fault rather than separate slips. */
const MAX_PROBLEMS_PER_CODE = 20;
/** A cause that comes and goes more often than this is one fault of the take. */
const MAX_RUNS_PER_CAUSE = 5;
const MAX_RELATED = 20;

export interface FrameFinder {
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

/** One place where something is wrong. `groupFindings` makes one problem of those with one cause. */
export interface Finding extends Span {
  readonly code: TextProblemCode;
  readonly line: number;
  /** It names no frame or line, as edits elsewhere move those. */
  readonly message: string;
  /** Equal for findings of one code that likely share a cause. */
  readonly cause: string;
}

/** More of one code would cost memory and tell nothing new. */
export const MAX_FINDINGS_PER_CODE = 50_000;

/** What a decoder leaves for bytes that it cannot read. */
export const UNDECODED = '\uFFFD';

const MAX_WORDINGS_KEPT = 1000;

function faultMessage({ code, token }: NonNullable<Cell['fault']>, subject: string): string {
  const found = token.text === '' ? t`an empty cell` : quoted(token.text);
  if (code === 'not-a-number') return t`Found ${found} for ${subject}; expected a number.`;
  return code === 'non-finite-value'
    ? t`Found ${found} for ${subject}; expected a finite number.`
    : t`Found ${found} for ${subject}; expected a space between these numbers.`;
}

/** Its message is made when read. That is a getter, so a spread or a copy to another thread lacks it. */
class UnwordedFinding implements Finding {
  readonly #word: () => string;

  constructor(
    readonly code: TextProblemCode,
    readonly line: number,
    readonly start: number,
    readonly end: number,
    readonly cause: string,
    word: () => string,
  ) {
    this.#word = word;
  }

  get message(): string {
    return this.#word();
  }
}

export class Findings {
  readonly all: Finding[] = [];
  private readonly counts = new Map<TextProblemCode, number>();
  private readonly texts = new Map<string, string>();
  private readonly wordings = new Map<string, string>();

  /** Without a `cause`, findings with equal messages share one. */
  add(code: TextProblemCode, line: number, { start, end }: Span, message: string, cause = message): void {
    if (!this.admits(code)) return;
    this.all.push({ code, line, start, end, message: this.shared(message), cause: this.shared(cause) });
  }

  /** For a fault that every frame can have, each with a message of its own. Few of those are ever shown. */
  addUnworded(
    code: TextProblemCode,
    line: number,
    { start, end }: Span,
    word: () => string,
    cause: string,
  ): void {
    if (this.admits(code))
      this.all.push(new UnwordedFinding(code, line, start, end, this.shared(cause), word));
  }

  /** A message that many frames repeat, translated once. `key` has its code and all that varies in it. */
  worded(key: string, word: () => string): string {
    let message = this.wordings.get(key);
    if (message === undefined) {
      if (this.wordings.size === MAX_WORDINGS_KEPT) this.wordings.clear();
      this.wordings.set(key, (message = word()));
    }
    return message;
  }

  private admits(code: TextProblemCode): boolean {
    const count = this.counts.get(code) ?? 0;
    if (count < MAX_FINDINGS_PER_CODE) this.counts.set(code, count + 1);
    return count < MAX_FINDINGS_PER_CODE;
  }

  /** One string for equal texts takes less memory, and compares at once when findings are grouped after an edit. */
  private shared(text: string): string {
    const known = this.texts.get(text);
    if (known === undefined) this.texts.set(text, text);
    return known ?? text;
  }

  /** Reports the bad cells of a line, each text once. `describe` names what a cell stands for. */
  addFaults(line: number, cells: readonly Cell[], describe: (cellIndex: number) => string): void {
    const seen = new Set<string>();
    cells.forEach(({ fault }, index) => {
      if (!fault || seen.has(fault.token.text)) return;
      const { code, token } = fault;
      seen.add(token.text);
      const subject = describe(index);
      const message = this.worded(`${code} ${subject} ${token.text}`, () => faultMessage(fault, subject));
      this.add(code, line, token, message, token.text);
    });
  }

  checkDecoded(line: number, name: Word): void {
    if (!name.text.includes(UNDECODED)) return;
    const message = t`The name ${quoted(name.text)} has bytes that are not valid in the encoding used. Name the right one with the setting "files.encoding", or with --encoding on the command line.`;
    this.add('undecodable-name', line, name, message, '');
  }
}
