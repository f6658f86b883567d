import { LINE_FEED } from './scanNumbers';

const BEYOND_ASCII = 128;
/** The line feed, and room to read four bytes from it. */
const PADDING = 4;
/** Holds a reader's chunk of text. */
const SHARED_BYTES = 1 << 17;
const encoder = new TextEncoder();

class Storage {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** Rises with each copy, so that an instance can see whether another has overwritten its own. */
  copyCount = 0;

  constructor(length: number) {
    this.bytes = new Uint8Array(length);
    this.view = new DataView(this.bytes.buffer);
  }
}

/** Shared, as a buffer for each file causes full garbage collections while a folder is read. */
let shared: Storage | undefined;

/** A text as bytes, which a loop reads much faster than a string. The lines of one chunk share one copy. */
export class CharacterCodes {
  private text: string | undefined;
  private storage = (shared ??= new Storage(SHARED_BYTES));
  private copyNumber = -1;

  /**
   * A byte for each UTF-16 unit, 128 for any beyond ASCII, and then a line feed. Valid until the next call on
   * any instance.
   */
  of(text: string): DataView {
    if (text !== this.text || this.copyNumber !== this.storage.copyCount) this.copy(text);
    this.text = text;
    return this.storage.view;
  }

  private copy(text: string): void {
    const { length } = text;
    if (this.storage.bytes.length < length + PADDING) this.storage = new Storage(length * 2);
    this.copyNumber = ++this.storage.copyCount;
    const { bytes } = this.storage;
    const { read, written } = encoder.encodeInto(text, bytes);
    if (read !== length || written !== length) {
      for (let i = 0; i < length; i++) bytes[i] = Math.min(text.charCodeAt(i), BEYOND_ASCII);
    }
    bytes[length] = LINE_FEED;
  }
}
