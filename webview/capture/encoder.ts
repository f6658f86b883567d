import type { ToHost } from '../../src/protocol';

/** Makes a file of the pictures that appear on one canvas. */
export interface Encoder {
  readonly extension: Extract<ToHost, { type: 'save' }>['extension'];
  /** Takes the canvas as it is now, and resolves with the bytes written so far. */
  add(index: number): number | Promise<number>;
  /** The bytes own their whole buffer. */
  finish(): Uint8Array | Promise<Uint8Array>;
  /** Frees what an unfinished file holds. */
  abandon?(): Promise<void>;
}
