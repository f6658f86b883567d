// Python's pickle, protocols 0 to 5, as data. No class is looked up and nothing is called: a call becomes a record.
import { t } from '@vscode/l10n';
import { productOf } from '../../../model/arithmetic';
import { Refusal } from '../../../model/refusal';
import type { NpyHeader } from './readNpy';

const MAX_NAME_LENGTH = 200;
/** Longer text is an array's bytes, which may take hundreds of megabytes and never be needed. */
const MAX_DECODED_BYTES = 65536;
/** Protocol 0 writes an array as one line. */
const MAX_LINE_BYTES = 2 ** 26;

export type Value = null | boolean | number | string | Uint8Array | Value[] | PythonObject;

/** A dictionary, a class, or what a call to one would have made. */
export class PythonObject {
  state: Value = null;
  /** Keys and values in turn. */
  entries?: Value[];
  /** What was appended to it. */
  items?: Value[];
  /** What joblib wrote after it. */
  payload?: Value;

  constructor(
    /** Without its module, which differs between versions of NumPy. */
    readonly name: string,
    readonly args: readonly Value[] = [],
  ) {}
}

export function unreadable(found: string): Refusal {
  return new Refusal('no-clip', t`${found}; expected a pickle as Python, joblib or PyTorch writes it.`);
}

export const listOf = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : []);

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A name or a key. Python 2 wrote them as bytes. */
export function nameOf(value: Value | undefined): string {
  if (value instanceof Uint8Array) return decoder.decode(value.subarray(0, MAX_NAME_LENGTH));
  if (value instanceof PythonObject) return value.name;
  return typeof value === 'object' ? '' : String(value ?? '').slice(0, MAX_NAME_LENGTH);
}

/** From the state of one of joblib's wrappers, which has a handful of fields. */
export function fieldOf({ state }: PythonObject, key: string): Value | undefined {
  const entries = (state instanceof PythonObject && state.entries?.slice(0, 32)) || [];
  const at = entries.findIndex((entry, index) => index % 2 === 0 && nameOf(entry) === key);
  return at < 0 ? undefined : entries[at + 1];
}

export function sizesOf(value: Value | undefined): number[] {
  const sizes = listOf(value);
  const isSize = (size: Value): size is number => Number.isSafeInteger(size) && (size as number) >= 0;
  if (sizes.length <= 64 && sizes.every(isSize) && isSize(productOf(sizes))) return sizes;
  throw unreadable(t`The shape is not a list of sizes that a file can hold`);
}

export type ItemType = Pick<NpyHeader, 'type' | 'kind' | 'itemBytes' | 'littleEndian'>;

/** From a `numpy.dtype`. */
export function itemTypeOf(dtype: Value | undefined): ItemType {
  const [[code], state] = dtype instanceof PythonObject ? [dtype.args, listOf(dtype.state)] : [[], []];
  const [, kind = 'V', width = '0'] = /^([a-zA-Z])(\d{1,9})$/.exec(nameOf(code)) ?? [];
  const itemBytes = Number(width) * (kind === 'U' ? 4 : 1);
  return { type: kind + width, kind, itemBytes, littleEndian: nameOf(state[1]) !== '>' };
}

export function latin1Bytes(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** `latin1Bytes` of a text that is still in UTF-8, where each character takes one byte or two. */
export function latin1FromUtf8(text: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(text.length);
  let to = 0;
  for (let at = 0; at < text.length; at++)
    bytes[to++] = text[at] < 128 ? text[at] : (text[at] << 6) | (text[++at] & 63);
  return bytes.subarray(0, to);
}

const wideDecoder = new TextDecoder('utf-16le');

/** `TextDecoder` takes Latin-1 to mean Windows-1252, so this widens the bytes to UTF-16. */
const latin1Text = (bytes: Uint8Array): string => wideDecoder.decode(new Uint16Array(bytes));

const ESCAPES: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

function unescaped(text: string, escape: RegExp): string {
  return text.replace(escape, (_, code: string) =>
    code.length > 1
      ? String.fromCodePoint(Math.min(0x10ffff, parseInt(code.slice(1), 16)))
      : (ESCAPES[code] ?? code),
  );
}

/** Reads the pickles that follow one another in some bytes. Throws `Refusal` on damage. */
export class Unpickler {
  /** What PyTorch keeps outside the pickle: for each storage, its class and its key. */
  readonly persistent: Value[][] = [];
  private at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    /** Shared by all the pickles of one file. */
    private readonly opcodes: { count: number; readonly limit: number },
  ) {}

  get bytesLeft(): number {
    return this.bytes.length - this.at;
  }

  take(count: number): Uint8Array {
    if (!(count >= 0 && this.at + count <= this.bytes.length)) throw unreadable(t`The data is cut short`);
    return this.bytes.subarray(this.at, (this.at += count));
  }

  unsigned(byteCount: number): number {
    return this.take(byteCount).reduceRight((total, byte) => total * 256 + byte, 0);
  }

  private signed(byteCount: number): number {
    const bytes = this.take(byteCount);
    return bytes.reduceRight((total, byte) => total * 256 + byte, bytes[byteCount - 1] > 127 ? -1 : 0);
  }

  private line(): string {
    const length = this.bytes.indexOf(10, this.at) - this.at;
    if (length > MAX_LINE_BYTES) throw unreadable(t`The data is damaged at byte ${this.at}`);
    const text = latin1Text(this.take(length));
    this.at++;
    return text;
  }

  private text(byteCount: number): Value {
    const bytes = this.take(byteCount);
    return byteCount > MAX_DECODED_BYTES ? new PythonObject('str', [bytes]) : decoder.decode(bytes);
  }

  /** The value of an opcode that needs no stack; undefined for any other. */
  private literal(opcode: string): Value | undefined {
    // prettier-ignore
    switch (opcode) {
      case 'N': return null;
      case '\x88': return true;
      case '\x89': return false;
      case 'I': case 'L': case 'F': return parseFloat(this.line());
      case 'J': return this.signed(4);
      case 'K': return this.unsigned(1);
      case 'M': return this.unsigned(2);
      case '\x8a': return this.signed(this.unsigned(1));
      case '\x8b': return this.signed(this.unsigned(4));
      case 'G': return new DataView(this.bytes.buffer).getFloat64(this.take(8).byteOffset);
      case 'S': return latin1Bytes(unescaped(this.line().trim().slice(1, -1), /\\(x[\da-f]{2}|.)/gi));
      case 'V': return unescaped(this.line(), /\\(u[\da-fA-F]{4}|U[\da-fA-F]{8})/g);
      case 'U': case 'C': return this.take(this.unsigned(1));
      case 'T': case 'B': return this.take(this.unsigned(4));
      case '\x8e': case '\x96': return this.take(this.unsigned(8));
      case '\x8c': return this.text(this.unsigned(1));
      case 'X': return this.text(this.unsigned(4));
      case '\x8d': return this.text(this.unsigned(8));
      case ']': case ')': case '\x8f': return [];
      case '}': return new PythonObject('dict');
      case 'c': return this.global();
      case 'P': return new PythonObject('persistent', [this.line()]);
      default: return undefined;
    }
  }

  private global(): PythonObject {
    this.line();
    return new PythonObject(nameOf(this.line().trim()));
  }

  /** joblib writes an array outside the opcodes: after padding, or as a pickle of its own if it holds objects. */
  private joblibPayload(wrapper: PythonObject, isNested: boolean): Value {
    const { kind, itemBytes } = itemTypeOf(fieldOf(wrapper, 'dtype'));
    if (kind === 'O') return isNested ? null : this.next(true);
    if (fieldOf(wrapper, 'numpy_array_alignment_bytes')) this.take(this.unsigned(1));
    return this.take(productOf(sizesOf(fieldOf(wrapper, 'shape'))) * itemBytes);
  }

  next(isNested = false): Value {
    const stack: Value[] = [];
    const marks: number[] = [];
    const memo = new Map<number, Value>();
    const damaged = (): never => {
      throw unreadable(t`The data is damaged at byte ${this.at - 1}`);
    };
    const popped = (count: number): Value[] => (count <= stack.length ? stack.splice(-count) : damaged());
    const top = (): Value => (stack.length > 0 ? stack[stack.length - 1] : damaged());
    const marked = (): Value[] => stack.splice(marks.pop() ?? damaged());
    const recall = (key: number): void =>
      void stack.push(memo.has(key) ? (memo.get(key) ?? null) : damaged());
    const call = (callee: Value, args: Value): void =>
      void stack.push(new PythonObject(nameOf(callee), listOf(args)));
    const add = (field: 'entries' | 'items', values: Value[]): void => {
      const owner = top();
      const list = owner instanceof PythonObject ? (owner[field] ??= []) : owner;
      if (!Array.isArray(list)) return damaged();
      for (const value of values) list.push(value);
    };
    const build = ([state]: Value[]): void => {
      const owner = top();
      if (!(owner instanceof PythonObject)) return damaged();
      owner.state = state;
      if (owner.name === 'NumpyArrayWrapper') owner.payload = this.joblibPayload(owner, isNested);
    };

    for (;;) {
      if (++this.opcodes.count > this.opcodes.limit)
        throw new Refusal(
          'no-clip',
          t`The pickle has over ${this.opcodes.limit} opcodes, which is the limit.`,
        );
      const opcode = String.fromCharCode(this.unsigned(1));
      const literal = this.literal(opcode);
      if (literal !== undefined) {
        stack.push(literal);
        continue;
      }
      // prettier-ignore
      switch (opcode) {
        case '.': return top();
        case '\x80': this.take(1); break;
        case '\x95': this.take(8); break;
        case '\x98': break;
        case '(': marks.push(stack.length); break;
        case '0': if (marks.at(-1) === stack.length) marks.pop(); else popped(1); break;
        case '1': marked(); break;
        case '2': stack.push(top()); break;
        case 'p': memo.set(Number(this.line()), top()); break;
        case 'q': memo.set(this.unsigned(1), top()); break;
        case 'r': memo.set(this.unsigned(4), top()); break;
        case '\x94': memo.set(memo.size, top()); break;
        case 'g': recall(Number(this.line())); break;
        case 'h': recall(this.unsigned(1)); break;
        case 'j': recall(this.unsigned(4)); break;
        case 'l': case 't': case '\x91': stack.push(marked()); break;
        case '\x85': stack.push(popped(1)); break;
        case '\x86': stack.push(popped(2)); break;
        case '\x87': stack.push(popped(3)); break;
        case 'd': stack.push(Object.assign(new PythonObject('dict'), { entries: marked() })); break;
        case 'a': add('items', popped(1)); break;
        case 'e': case '\x90': add('items', marked()); break;
        case 's': add('entries', popped(2)); break;
        case 'u': add('entries', marked()); break;
        case '\x93': call(popped(2)[1], []); break;
        case 'R': case '\x81': { const [callee, args] = popped(2); call(callee, args); break; }
        case '\x92': { const [callee, args] = popped(3); call(callee, args); break; }
        case 'i': call(this.global(), marked()); break;
        case 'o': { const [callee, ...args] = marked(); call(callee, args); break; }
        case 'Q': this.persistent.push(listOf(top())); call('persistent', popped(1)[0]); break;
        case 'b': build(popped(1)); break;
        default: damaged();
      }
    }
  }
}
