import { LINE_FEED } from './scanNumbers';

const BEYOND_ASCII = 128;
const encoder = new TextEncoder();

/** A text as bytes, which a loop reads much faster than a string. The lines of one chunk share one copy. */
export class CharacterCodes {
  private text: string | undefined;
  private codes = new Uint8Array(0);

  /** A byte for each UTF-16 unit, 128 for any beyond ASCII, and then a line feed. Valid until the next call. */
  of(text: string): Uint8Array {
    if (text !== this.text) this.copy(text);
    this.text = text;
    return this.codes;
  }

  private copy(text: string): void {
    const { length } = text;
    if (this.codes.length <= length) this.codes = new Uint8Array(length * 2 + 1);
    const { codes } = this;
    const { read, written } = encoder.encodeInto(text, codes);
    if (read !== length || written !== length) {
      for (let i = 0; i < length; i++) codes[i] = Math.min(text.charCodeAt(i), BEYOND_ASCII);
    }
    codes[length] = LINE_FEED;
  }
}
