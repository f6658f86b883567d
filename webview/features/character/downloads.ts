import { signal } from '@preact/signals-core';
import type { ToViewer } from '../../../src/protocol';
import type { WireBlob } from '../../../src/protocol/character';
import { post } from '../../state/host';

/** Frames and answers share the link, and wait behind no more than these few chunks. */
const CHUNK_BYTES = 192 * 1024;
const MAX_CHUNKS_IN_FLIGHT = 3;

class Download {
  readonly bytes: Uint8Array<ArrayBuffer>;
  requestedBytes = 0;
  receivedBytes = 0;

  constructor(byteCount: number) {
    this.bytes = new Uint8Array(byteCount);
  }
}

/** Fetches blobs from the host in their order, and keeps them for as long as they are wanted. */
export class Downloads {
  private wanted = new Map<string, Download>();
  private readonly receivedShare = signal(1);
  private readonly whole = signal<ReadonlyMap<string, Uint8Array<ArrayBuffer>>>(new Map());

  /** Of all that is wanted, from 0 to 1. */
  get share(): number {
    return this.receivedShare.value;
  }

  /** By id. It is replaced whenever a blob is finished, or others are wanted. */
  get finished(): ReadonlyMap<string, Uint8Array<ArrayBuffer>> {
    return this.whole.value;
  }

  /** Absent until all of it has come. */
  bytesOf({ id }: WireBlob): Uint8Array<ArrayBuffer> | undefined {
    return this.finished.get(id);
  }

  /** Asks again for chunks in flight, as the host drops what it cannot deliver to a hidden viewer. */
  want(blobs: readonly WireBlob[]): void {
    this.wanted = new Map(
      blobs.map(({ id, byteCount }) => [id, this.wanted.get(id) ?? new Download(byteCount)]),
    );
    for (const download of this.wanted.values()) download.requestedBytes = download.receivedBytes;
    this.publishFinished();
    this.requestMore();
  }

  receive({ id, start, bytes }: Extract<ToViewer, { type: 'chunk' }>): void {
    const download = this.wanted.get(id);
    if (download?.receivedBytes !== start) return;
    download.bytes.set(bytes, start);
    download.receivedBytes += bytes.length;
    download.requestedBytes = Math.max(download.requestedBytes, download.receivedBytes);
    this.requestMore();
    if (download.receivedBytes === download.bytes.length) this.publishFinished();
  }

  private publishFinished(): void {
    const done = [...this.wanted].filter(([, { receivedBytes, bytes }]) => receivedBytes === bytes.length);
    this.whole.value = new Map(done.map(([id, { bytes }]) => [id, bytes]));
  }

  private requestMore(): void {
    const progress = { receivedBytes: 0, byteCount: 0 };
    let room = MAX_CHUNKS_IN_FLIGHT * CHUNK_BYTES;
    for (const { requestedBytes, receivedBytes, bytes } of this.wanted.values()) {
      room -= requestedBytes - receivedBytes;
      progress.receivedBytes += receivedBytes;
      progress.byteCount += bytes.length;
    }
    for (const [id, download] of this.wanted) {
      while (room >= CHUNK_BYTES && download.requestedBytes < download.bytes.length) {
        const count = Math.min(CHUNK_BYTES, download.bytes.length - download.requestedBytes);
        post({ type: 'needChunk', id, start: download.requestedBytes, count });
        download.requestedBytes += count;
        room -= count;
      }
    }
    this.receivedShare.value = progress.byteCount > 0 ? progress.receivedBytes / progress.byteCount : 1;
  }
}
