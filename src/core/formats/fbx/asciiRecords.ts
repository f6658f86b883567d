// A record is `Name: value, value {` children `}`. Its values run over line ends, up to a brace or the next name.
import { fromBase64 } from '@exodus/bytes/base64.js';
import {
  type FbxRecord,
  MAX_TEXT_BYTES,
  MAX_VALUES,
  asSafeNumber,
  NO_NUMBERS,
  type Numbers,
  type ParseState,
  type Value,
} from './records';

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const SPACE = 32;
const QUOTE = 34;
const COMMA = 44;
const COLON = 58;
const SEMICOLON = 59;
const OPEN_BRACE = 123;
const CLOSE_BRACE = 125;

/** The record that holds the file's own. */
export function openAscii(parsing: ParseState): FbxRecord {
  const { bytes } = parsing;
  const start = bytes[0] === 0xef ? 3 : 0;
  return new AsciiRecord(parsing, '', 0, start, start, start, bytes.length);
}

/** The end of the string or comment that begins at `start`. */
function skipText(bytes: Uint8Array, start: number): number {
  if (bytes[start] === QUOTE) return bytes.indexOf(QUOTE, start + 1) + 1 || bytes.length;
  let at = start;
  while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== CARRIAGE_RETURN) at++;
  return at;
}

/** The next colon or brace that is in no string or comment, or else `end`. */
function nextMark(bytes: Uint8Array, start: number, end: number): number {
  for (let at = start; at < end; at++) {
    const code = bytes[at];
    if (code > QUOTE && code < COLON) continue;
    if (code === COLON || code === OPEN_BRACE || code === CLOSE_BRACE) return at;
    if (code === QUOTE || code === SEMICOLON) at = skipText(bytes, at) - 1;
  }
  return end;
}

function closingBrace(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  for (let depth = 1; (at = nextMark(bytes, at, end)) < end; at++) {
    if (bytes[at] === OPEN_BRACE) depth++;
    else if (bytes[at] === CLOSE_BRACE && --depth === 0) break;
  }
  return at;
}

function isInWord(code: number): boolean {
  return code > SPACE && code !== COMMA && code !== QUOTE && code !== SEMICOLON;
}

function wordStart(bytes: Uint8Array, limit: number, end: number): number {
  let at = end;
  while (at > limit && isInWord(bytes[at - 1])) at--;
  return at;
}

class AsciiRecord implements FbxRecord {
  constructor(
    private readonly parsing: ParseState,
    readonly name: string,
    readonly offset: number,
    private readonly valuesStart: number,
    private readonly valuesEnd: number,
    private readonly childrenStart: number,
    private readonly end: number,
  ) {}

  *children(): Iterable<AsciiRecord> {
    const { parsing, end } = this;
    const { bytes } = parsing;
    let at = this.childrenStart;
    for (let colon = nextMark(bytes, at, end); colon < end;) {
      if (bytes[colon] !== COLON) return void (parsing.damagedAt ??= colon);
      const offset = wordStart(bytes, at, colon);
      const name = parsing.text(offset, Math.min(colon, offset + MAX_TEXT_BYTES));
      const mark = nextMark(bytes, colon + 1, end);
      const hasBlock = bytes[mark] === OPEN_BRACE;
      const valuesEnd = bytes[mark] === COLON ? wordStart(bytes, colon + 1, mark) : mark;
      const close = hasBlock ? closingBrace(bytes, mark + 1, end) : valuesEnd;
      // A whole file ends with a brace.
      if (close === bytes.length) parsing.cutAt ??= offset;
      // Each level of nesting scans the same bytes again, which is quick.
      parsing.spend((close - at) / 4, offset);
      // The last values of a cut file may lack digits.
      if (valuesEnd === bytes.length) return;
      yield new AsciiRecord(parsing, name, offset, colon + 1, valuesEnd, hasBlock ? mark + 1 : close, close);
      at = hasBlock ? close + 1 : close;
      colon = hasBlock ? nextMark(bytes, at, end) : mark;
    }
  }

  /** Calls `visit` with the place of each value, quotes included, while that gives true. */
  private eachValue(visit: (start: number, end: number) => boolean): void {
    const { valuesEnd } = this;
    const { bytes } = this.parsing;
    for (let at = this.valuesStart; at < valuesEnd;) {
      const start = at;
      if (bytes[at] === QUOTE || bytes[at] === SEMICOLON) at = skipText(bytes, at);
      else while (at < valuesEnd && isInWord(bytes[at])) at++;
      if (at === start) at++;
      else if (bytes[start] !== SEMICOLON && !visit(start, at)) return;
    }
  }

  private value(start: number, end: number): Value {
    const { parsing } = this;
    if (parsing.bytes[start] === QUOTE)
      return parsing.text(start + 1, Math.min(end - 1, start + MAX_TEXT_BYTES)).replaceAll('&quot;', '"');
    const word = parsing.text(start, Math.min(end, start + MAX_TEXT_BYTES));
    const number = Number(word);
    if (Number.isNaN(number)) return word.length === 1 ? word.charCodeAt(0) : NaN;
    return Math.abs(number) > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(word)
      ? asSafeNumber(BigInt(word))
      : number;
  }

  values(): Value[] {
    const values: Value[] = [];
    this.parsing.spend(this.valuesEnd - this.valuesStart, this.offset);
    this.eachValue((start, end) => values.push(this.value(start, end)) < MAX_VALUES);
    return values;
  }

  numbers(): Numbers {
    if (this.childrenStart === this.end) return this.list();
    // An array is `*count { a: values }`.
    for (const child of this.children()) return child.list();
    return NO_NUMBERS;
  }

  private list(): Numbers {
    let count = 0;
    this.eachValue(() => ++count > 0);
    this.parsing.spend(8 * count + this.valuesEnd - this.valuesStart, this.offset);
    const numbers = new Float64Array(count);
    let index = 0;
    this.eachValue((start, end) => {
      numbers[index++] = plainNumber(this.parsing.bytes, start, end) ?? Number(this.value(start, end));
      return true;
    });
    return numbers;
  }

  /** It is in base 64, in one string or several. */
  content(): Uint8Array {
    const { parsing } = this;
    parsing.spend(this.valuesEnd - this.valuesStart, this.offset);
    const content = new Uint8Array(Math.ceil(0.75 * (this.valuesEnd - this.valuesStart)));
    let length = 0;
    try {
      this.eachValue((start, end) => {
        const part = fromBase64(parsing.text(start + 1, end - 1));
        content.set(part, length);
        length += part.length;
        return true;
      });
    } catch {
      parsing.damagedAt ??= this.offset;
      length = 0;
    }
    return content.subarray(0, length);
  }
}

/** A number without an exponent, read without making a string of it. Its last bit may be off. */
function plainNumber(bytes: Uint8Array, start: number, end: number): number | undefined {
  const isNegative = bytes[start] === 45;
  let digits = 0;
  let divisor = 0;
  for (let at = isNegative ? start + 1 : start; at < end; at++) {
    const digit = bytes[at] - 48;
    if (digit === -2 && divisor === 0) divisor = 1;
    else if (digit < 0 || digit > 9) return undefined;
    else {
      digits = digits * 10 + digit;
      divisor *= 10;
    }
  }
  return (isNegative ? -digits : digits) / (divisor || 1);
}
