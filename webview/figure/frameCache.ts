import { clamp } from '../../src/core/model/arithmetic';
import type { WireFrames } from '../../src/protocol';

const CHUNK_VALUES = 1 << 16;
const MAX_CHUNK_FRAMES = 1024;
const MAX_CHUNKS_AHEAD = 16;
/** Few, so that a scrub over a slow link does not queue up frames that it has already passed. */
const MAX_REQUESTS = 2;
/** 64 MB of values. */
const MAX_CHUNKS = 256;
/** To each side of the playhead. With those ahead, they fit in the cache. */
const MAX_REACH_CHUNKS = 48;

interface Chunk {
  readonly values: Float32Array;
  readonly held: Uint8Array;
  /** Per frame: 1 once it has arrived. */
  readonly arrived: Uint8Array;
  complete: boolean;
  lastWanted: number;
}

/** The frames of one revision of a clip, fetched in chunks around the playhead and bounded in size. */
export class FrameCache {
  readonly chunkFrames: number;
  private readonly chunks = new Map<number, Chunk>();
  private readonly requested = new Set<number>();
  private clock = 0;
  private reachFrames = 0;

  constructor(
    private readonly frameCount: number,
    private readonly stride: number,
    private readonly request: (start: number, count: number) => void,
    private readonly maxChunks = MAX_CHUNKS,
  ) {
    this.chunkFrames = clamp(Math.floor(CHUNK_VALUES / stride), 1, MAX_CHUNK_FRAMES);
  }

  /** How many frames to each side are drawn with a frame, and so are fetched and waited for with it. */
  get reach(): number {
    return this.reachFrames;
  }

  set reach(frames: number) {
    this.reachFrames = Math.min(frames, MAX_REACH_CHUNKS * this.chunkFrames);
  }

  /** Copies a frame out, or returns false if it or a frame within `reach` has not arrived. */
  read(frameIndex: number, values: Float64Array, held: Uint8Array): boolean {
    const { chunkFrames, reach } = this;
    const last = Math.min(frameIndex + reach, this.frameCount - 1);
    for (let index = Math.max(0, frameIndex - reach); index <= last;) {
      const key = Math.floor(index / chunkFrames);
      const chunk = this.chunks.get(key);
      if (!chunk?.arrived[index % chunkFrames]) return false;
      index = chunk.complete ? (key + 1) * chunkFrames : index + 1;
    }
    return this.peek(frameIndex, values, held);
  }

  /** Copies a frame out, or returns false if it has not arrived. */
  peek(frameIndex: number, values: Float64Array, held: Uint8Array): boolean {
    const chunk = this.chunks.get(Math.floor(frameIndex / this.chunkFrames));
    const row = frameIndex % this.chunkFrames;
    if (!chunk?.arrived[row]) return false;
    for (let column = 0, at = row * this.stride; column < this.stride; column++, at++) {
      values[column] = chunk.values[at];
      held[column] = chunk.held[at];
    }
    return true;
  }

  add({ start, count, values, held }: WireFrames): void {
    const { stride, chunkFrames } = this;
    const end = Math.min(start + count, this.frameCount);
    for (let from = start; from < end;) {
      const key = Math.floor(from / chunkFrames);
      const to = Math.min(end, (key + 1) * chunkFrames);
      const row = from % chunkFrames;
      const span = [(from - start) * stride, (to - start) * stride] as const;
      const chunk = this.chunks.get(key) ?? this.createChunk(key);
      chunk.values.set(values.subarray(...span), row * stride);
      if (held) chunk.held.set(held.subarray(...span), row * stride);
      else chunk.held.fill(0, row * stride, (row + to - from) * stride);
      chunk.arrived.fill(1, row, row + to - from);
      this.review(key, chunk);
      this.requested.delete(key);
      from = to;
    }
  }

  /** Takes over the previous revision's frames, but for those that an edit changed. */
  inherit(previous: FrameCache, changed: { readonly start: number; readonly end: number }): void {
    if (previous.stride !== this.stride) return;
    this.clock = previous.clock;
    for (const [key, chunk] of previous.chunks) {
      const first = key * this.chunkFrames;
      if (first >= this.frameCount) continue;
      chunk.arrived.fill(0, Math.max(0, changed.start - first), Math.max(0, changed.end - first));
      chunk.arrived.fill(0, this.frameCount - first);
      this.review(key, chunk);
      this.chunks.set(key, chunk);
    }
    previous.chunks.clear();
  }

  /** Asks for what is lacking: the playhead's chunk, those within `reach`, those ahead, then the one behind. */
  fetchAround(frameIndex: number, framesAhead: number, wrap: boolean): void {
    if (this.frameCount === 0) return;
    const chunkCount = Math.ceil(this.frameCount / this.chunkFrames);
    const here = Math.floor(frameIndex / this.chunkFrames);
    const ahead = Math.min(Math.ceil(framesAhead / this.chunkFrames), MAX_CHUNKS_AHEAD);
    this.clock++;
    const first = Math.floor(Math.max(0, frameIndex - this.reach) / this.chunkFrames);
    const last = Math.floor(Math.min(frameIndex + this.reach, this.frameCount - 1) / this.chunkFrames);
    this.want(here);
    for (let key = first; key <= last; key++) this.want(key);
    for (let key = last + 1; key <= last + ahead; key++) {
      if (key < chunkCount || wrap) this.want(key % chunkCount);
    }
    if (first > 0) this.want(first - 1);
  }

  private want(key: number): void {
    const chunk = this.chunks.get(key);
    if (chunk) chunk.lastWanted = this.clock;
    if (chunk?.complete || this.requested.has(key) || this.requested.size >= MAX_REQUESTS) return;
    const length = this.lengthOf(key);
    const firstRow = chunk ? chunk.arrived.indexOf(0) : 0;
    const endRow = chunk ? chunk.arrived.lastIndexOf(0, length - 1) + 1 : length;
    this.requested.add(key);
    this.request(key * this.chunkFrames + firstRow, endRow - firstRow);
  }

  private lengthOf(key: number): number {
    return Math.min(this.chunkFrames, this.frameCount - key * this.chunkFrames);
  }

  private review(key: number, chunk: Chunk): void {
    chunk.complete = chunk.arrived.lastIndexOf(0, this.lengthOf(key) - 1) < 0;
  }

  private createChunk(key: number): Chunk {
    if (this.chunks.size >= this.maxChunks) {
      const [stalest] = [...this.chunks].reduce((a, b) => (b[1].lastWanted < a[1].lastWanted ? b : a));
      this.chunks.delete(stalest);
    }
    const chunk = {
      values: new Float32Array(this.chunkFrames * this.stride),
      held: new Uint8Array(this.chunkFrames * this.stride),
      arrived: new Uint8Array(this.chunkFrames),
      complete: false,
      lastWanted: this.clock,
    };
    this.chunks.set(key, chunk);
    return chunk;
  }
}
