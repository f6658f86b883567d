import { t } from '@vscode/l10n';
import { type Decoder, decoderFor, encoderFor } from '../encoding';
import type { Lines } from '../textModel';
import { sortEdits, type TextEdit } from '../../../model/textEdit';
import type { TextPosition } from '../../../model/textRange';

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** A text file's bytes, seen as lines. Patching it keeps every byte that an edit does not cover. */
export class SavedText implements Lines {
  readonly lineCount: number;
  /** Per line: where its text starts and ends, in bytes. */
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly decoder: Decoder;
  private readonly unitBytes: number;

  /** `encoding` serves a file that has no byte-order mark. */
  constructor(
    readonly bytes: Uint8Array,
    encoding?: string,
  ) {
    this.decoder = decoderFor(bytes, encoding, { ignoreBOM: true });
    const name = this.decoder.encoding;
    const step = (this.unitBytes = name.startsWith('utf-16') ? 2 : 1);
    const [low, high] = name === 'utf-16be' ? [1, 0] : [0, 1];
    const unitAt = (at: number): number =>
      step === 1 ? bytes[at] : bytes[at + low] | (bytes[at + high] << 8);

    const mark = name.startsWith('utf-') ? encoderFor(name)('\uFEFF') : new Uint8Array();
    let start = mark.every((byte, index) => bytes[index] === byte) ? mark.length : 0;
    for (let at = start; at < bytes.length; at += step) {
      const unit = unitAt(at);
      if (unit !== LINE_FEED && unit !== CARRIAGE_RETURN) continue;
      this.starts.push(start);
      this.ends.push(at);
      if (unit === CARRIAGE_RETURN && unitAt(at + step) === LINE_FEED) at += step;
      start = at + step;
    }
    this.starts.push(start);
    this.lineCount = this.ends.push(bytes.length);
  }

  lineAt(line: number): string {
    return this.decoder.decode(this.bytes.subarray(this.starts[line], this.ends[line]));
  }

  /** The bytes after the edits. A new line ends as the line that it is put into does. */
  patched(edits: readonly TextEdit[]): Uint8Array {
    return this.patchedInOrder(sortEdits(edits));
  }

  /** For edits that come in text order. None is kept. */
  patchedInOrder(edits: Iterable<TextEdit>): Uint8Array {
    let out = new Uint8Array(this.bytes.length);
    let length = 0;
    const append = (chunk: Uint8Array): void => {
      if (length + chunk.length > out.length) {
        const larger = new Uint8Array(Math.ceil((length + chunk.length) * 1.5));
        larger.set(out);
        out = larger;
      }
      out.set(chunk, length);
      length += chunk.length;
    };
    const offsetOf = this.createOffsetFinder();
    const encode = this.createEncoder();
    let copied = 0;
    for (const { range, text } of edits) {
      const start = offsetOf(range.start);
      if (start < copied) throw new RangeError(`Two edits overlap on line ${range.start.line + 1}`);
      append(this.bytes.subarray(copied, start));
      append(encode(text.replaceAll('\n', () => this.lineEndNear(range.start.line))));
      copied = offsetOf(range.end);
    }
    append(this.bytes.subarray(copied));
    return out.subarray(0, length);
  }

  private createEncoder(): (text: string) => Uint8Array {
    const { encoding } = this.decoder;
    const encode = encoderFor(encoding);
    return (text) => {
      try {
        return encode(text);
      } catch (cause) {
        throw new Error(t`"${text}" cannot be written in ${encoding}, the encoding of this file's text.`, {
          cause,
        });
      }
    };
  }

  private lineEndNear(line: number): string {
    const ended = Math.min(line, this.lineCount - 2);
    return ended < 0
      ? '\n'
      : this.decoder.decode(this.bytes.subarray(this.ends[ended], this.starts[ended + 1]));
  }

  /** Remembers the line last asked about, as edits come in order. */
  private createOffsetFinder(): (position: TextPosition) => number {
    let known = -1;
    let offsets: number[] | undefined;
    return ({ line, character }) => {
      if (line >= this.lineCount) return this.bytes.length;
      if (line !== known) offsets = this.characterOffsets((known = line));
      const within = offsets ? (offsets[character] ?? Infinity) : character * this.unitBytes;
      return Math.min(this.starts[line] + within, this.ends[line]);
    };
  }

  /** Where each character of a line starts; undefined if they all have one size. */
  private characterOffsets(line: number): number[] | undefined {
    const bytes = this.bytes.subarray(this.starts[line], this.ends[line]);
    if (this.lineAt(line).length * this.unitBytes === bytes.length) return undefined;
    const offsets: number[] = [];
    let pending = 0;
    const note = (decoded: string, at: number): void => {
      // A byte that breaks off a sequence yields U+FFFD for that sequence, and then its own character.
      for (let i = 0; i < decoded.length; i++) offsets.push(i === 0 ? pending : at);
      if (decoded !== '') pending = at + 1;
    };
    for (let at = 0; at < bytes.length; at++)
      note(this.decoder.decode(bytes.subarray(at, at + 1), { stream: true }), at);
    note(this.decoder.decode(), bytes.length);
    return offsets;
  }
}
