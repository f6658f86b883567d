import type { Cell } from './cells';
import { quoted } from './phrases';
import type { TextProblemCode } from './problemCodes';
import type { Span, Word } from './words';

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
export const MOST_FINDINGS_PER_CODE = 50_000;

export class Findings {
  readonly all: Finding[] = [];
  private readonly counts = new Map<TextProblemCode, number>();
  private readonly texts = new Map<string, string>();

  /** Without a `cause`, findings with equal messages share one. */
  add(code: TextProblemCode, line: number, { start, end }: Span, message: string, cause = message): void {
    const count = this.counts.get(code) ?? 0;
    if (count === MOST_FINDINGS_PER_CODE) return;
    this.counts.set(code, count + 1);
    this.all.push({ code, line, start, end, message: this.shared(message), cause: this.shared(cause) });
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
      const found = token.text === '' ? 'an empty cell' : quoted(token.text);
      const expected = {
        'not-a-number': 'a number',
        'non-finite-value': 'a finite number',
        'fused-numbers': 'a space between these numbers',
      }[code];
      this.add(code, line, token, `Found ${found} for ${describe(index)}; expected ${expected}.`, token.text);
    });
  }

  /** U+FFFD is what a decoder leaves for bytes that it cannot read. */
  checkDecoded(line: number, name: Word): void {
    if (!name.text.includes('\uFFFD')) return;
    const message =
      `The name ${quoted(name.text)} has bytes that are not valid in the encoding used. ` +
      'Name the right one with the setting "files.encoding", or with --encoding on the command line.';
    this.add('undecodable-name', line, name, message, '');
  }
}
