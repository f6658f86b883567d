import { clamp } from '../../../src/core/model/arithmetic';
import type { FrameSpan } from '../../../src/core/model/frames';
import type { WireClip } from '../../../src/protocol';

const CHUNK_BYTES = 64 * 1024;
const MAX_CHUNK_FRAMES = 512;
const PREFETCH_SECONDS = 2;
const MAX_CHUNKS_AHEAD = 16;

/** Values for each frame, asked of the host in chunks from the playhead on. */
export class FrameFeed {
  /** The chunk that holds the frame last sought. */
  values?: Float32Array;
  private chunkIndex = -1;
  private readonly chunkFrames: number;

  constructor(
    private readonly clip: WireClip,
    private readonly valuesPerFrame: number,
    /** Returns a chunk that has arrived, and asks for one that has not. */
    private readonly fetch: (span: FrameSpan) => Float32Array | undefined,
  ) {
    const fitting = Math.floor(CHUNK_BYTES / Float32Array.BYTES_PER_ELEMENT / valuesPerFrame);
    this.chunkFrames = clamp(fitting, 1, MAX_CHUNK_FRAMES);
  }

  /** Where the frame starts in `values`, which is absent while the frame is on its way. */
  seek(frameIndex: number, speed: number): number {
    const { chunkFrames, clip } = this;
    const chunkIndex = Math.floor(frameIndex / chunkFrames);
    if (chunkIndex !== this.chunkIndex || !this.values) {
      this.chunkIndex = chunkIndex;
      this.values = this.chunk(chunkIndex);
      const chunkCount = Math.ceil(clip.frameCount / chunkFrames);
      const wanted = Math.ceil((PREFETCH_SECONDS * clip.placement.frameRate.value * speed) / chunkFrames);
      const ahead = Math.min(wanted, MAX_CHUNKS_AHEAD, chunkCount - 1);
      for (let i = 1; i <= ahead; i++) this.chunk((chunkIndex + i) % chunkCount);
    }
    return (frameIndex - chunkIndex * chunkFrames) * this.valuesPerFrame;
  }

  private chunk(index: number): Float32Array | undefined {
    return this.fetch({ start: index * this.chunkFrames, end: (index + 1) * this.chunkFrames });
  }
}
