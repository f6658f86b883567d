import { t } from '@vscode/l10n';
import type { TextRange } from '../../model/textRange';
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
export const MAX_FINDINGS_PER_CODE = 50_000;

/** What a decoder leaves for bytes that it cannot read. */
export const UNDECODED = '\uFFFD';

const MAX_CACHED_MESSAGES = 1000;

function faultMessage({ code, token }: NonNullable<Cell['fault']>, subject: string): string {
  const found = token.text === '' ? t`an empty cell` : quoted(token.text);
  if (code === 'not-a-number') return t`Found ${found} for ${subject}; expected a number.`;
  return code === 'non-finite-value'
    ? t`Found ${found} for ${subject}; expected a finite number.`
    : t`Found ${found} for ${subject}; expected a space between these numbers.`;
}

/** Its message is made when read. That is a getter, so a spread or a copy to another thread lacks it. */
class LazyFinding implements Finding {
  readonly #makeMessage: () => string;

  constructor(
    readonly code: TextProblemCode,
    readonly line: number,
    readonly start: number,
    readonly end: number,
    readonly cause: string,
    makeMessage: () => string,
  ) {
    this.#makeMessage = makeMessage;
  }

  get message(): string {
    return this.#makeMessage();
  }
}

export class Findings {
  readonly all: Finding[] = [];
  private readonly counts = new Map<TextProblemCode, number>();
  private readonly texts = new Map<string, string>();
  private readonly messages = new Map<string, string>();

  /** Without a `cause`, findings with equal messages share one. */
  add(code: TextProblemCode, line: number, { start, end }: Span, message: string, cause = message): void {
    if (!this.admits(code)) return;
    this.all.push({ code, line, start, end, message: this.interned(message), cause: this.interned(cause) });
  }

  /** For a range that lies within one line. */
  addAt(code: TextProblemCode, { start, end }: TextRange, message: string): void {
    this.add(code, start.line, { start: start.character, end: end.character }, message);
  }

  /** For what has no place of its own, and is shown at the start of a line: by default the file's first. */
  addAtStart(code: TextProblemCode, message: string, line = 0): void {
    this.add(code, line, { start: 0, end: 0 }, message);
  }

  /** For a fault that every frame can have, each with a message of its own. Few of those are ever shown. */
  addLazy(
    code: TextProblemCode,
    line: number,
    { start, end }: Span,
    makeMessage: () => string,
    cause: string,
  ): void {
    if (this.admits(code))
      this.all.push(new LazyFinding(code, line, start, end, this.interned(cause), makeMessage));
  }

  /** A message that many frames repeat, translated once. `key` has its code and all that varies in it. */
  cachedMessage(key: string, makeMessage: () => string): string {
    let message = this.messages.get(key);
    if (message === undefined) {
      if (this.messages.size === MAX_CACHED_MESSAGES) this.messages.clear();
      this.messages.set(key, (message = makeMessage()));
    }
    return message;
  }

  private admits(code: TextProblemCode): boolean {
    const count = this.counts.get(code) ?? 0;
    if (count < MAX_FINDINGS_PER_CODE) this.counts.set(code, count + 1);
    return count < MAX_FINDINGS_PER_CODE;
  }

  /** One string for equal texts takes less memory, and compares at once when findings are grouped after an edit. */
  private interned(text: string): string {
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
      const message = this.cachedMessage(`${code} ${subject} ${token.text}`, () =>
        faultMessage(fault, subject),
      );
      this.add(code, line, token, message, token.text);
    });
  }

  checkDecoded(line: number, name: Word): void {
    if (!name.text.includes(UNDECODED)) return;
    const message = t`The name ${quoted(name.text)} has bytes that are not valid in the encoding used. Name the right one with the setting "files.encoding", or with --encoding on the command line.`;
    this.add('undecodable-name', line, name, message, '');
  }
}
