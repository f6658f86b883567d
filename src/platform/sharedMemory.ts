// Posting an array copies it in one stretch. Shared memory is filled in steps, and posted at no cost.
// A browser may have none, and there these are plain copies.
import type { Clip } from '../core/model/clip';
import type { MarkerTrial } from '../core/model/markerTrial';
import { inRuns, type Steps } from '../core/model/slices';
import { createPostedBuffer } from './node/threads';

type Values = Uint8Array | Float32Array | Float64Array;

const RUN_VALUES = 1 << 16;

function sharedLike<Array extends Values>(model: Array, length: number): Array {
  const Type = [Float64Array, Float32Array].find((type) => model instanceof type) ?? Uint8Array;
  const Shared = Type as unknown as new (buffer: ArrayBufferLike) => Array;
  return new Shared(createPostedBuffer(length * model.BYTES_PER_ELEMENT));
}

export function* copyInto<Array extends Values>(target: Array, source: Values): Steps<Array> {
  yield* inRuns(source.length, RUN_VALUES, (start, end) => target.set(source.subarray(start, end), start));
  return target;
}

export function share<Array extends Values>(values: Array): Steps<Array> {
  return copyInto(sharedLike(values, values.length), values);
}

export function shareJoined(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(createPostedBuffer(pieces.reduce((sum, { length }) => sum + length, 0)));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}

type Reader<Array> = (firstIndex: number, frameCount: number) => Array;

function* shareFrames<Array extends Values>(read: Reader<Array>, frameCount: number): Steps<Array> {
  const first = read(0, Math.min(1, frameCount));
  const all = sharedLike(first, first.length * frameCount);
  yield* inRuns(frameCount, Math.ceil(RUN_VALUES / Math.max(1, first.length)), (start, end) =>
    all.set(read(start, end - start), start * first.length),
  );
  return all;
}

/** A trial's readers cannot be posted, so what they give stands in for them. */
interface SharedTrial extends Omit<MarkerTrial, `read${string}` | 'analog' | 'rotations'> {
  readonly positions: Float32Array;
  readonly residuals?: Float32Array;
  readonly cameraMasks?: Uint8Array;
  readonly analog: Omit<MarkerTrial['analog'], 'read'> & { readonly values: readonly Float32Array[] };
  readonly rotations?: Omit<NonNullable<MarkerTrial['rotations']>, 'read'> & {
    readonly values: Float32Array;
  };
}

export type SharedClip = Exclude<Clip, MarkerTrial> | SharedTrial;

/** A clip as data that can be posted to a worker. */
export function* shareClip(clip: Clip): Steps<SharedClip> {
  if (clip.kind === 'skeleton')
    return { ...clip, values: yield* share(clip.values), held: clip.held && (yield* share(clip.held)) };
  const { readPositions, readResiduals, readCameraMasks, analog, rotations, ...rest } = clip;
  const { frameCount } = clip;
  const { channels, samplesPerFrame, rate } = analog;
  const values = [];
  for (let channel = 0; channel < channels.length; channel++) values.push(yield* share(analog.read(channel)));
  return {
    ...rest,
    positions: yield* shareFrames(readPositions.bind(clip), frameCount),
    residuals: readResiduals && (yield* shareFrames(readResiduals.bind(clip), frameCount)),
    cameraMasks: readCameraMasks && (yield* shareFrames(readCameraMasks.bind(clip), frameCount)),
    analog: { channels, samplesPerFrame, rate, values },
    rotations: rotations && {
      names: rotations.names,
      samplesPerFrame: rotations.samplesPerFrame,
      values: yield* shareFrames(rotations.read.bind(rotations), frameCount),
    },
  };
}

/** The worker's side of `shareClip`. Readers give copies, as their callers may write to them. */
export function clipFrom(shared: SharedClip): Clip {
  if (shared.kind === 'skeleton') return shared;
  const { positions, residuals, cameraMasks, analog, rotations, ...rest } = shared;
  const readerOf = <Array extends Values>(all: Array): Reader<Array> => {
    const stride = all.length / Math.max(1, rest.frameCount);
    return (first, count) => all.slice(first * stride, (first + count) * stride) as Array;
  };
  return {
    ...rest,
    readPositions: readerOf(positions),
    readResiduals: residuals && readerOf(residuals),
    readCameraMasks: cameraMasks && readerOf(cameraMasks),
    analog: { ...analog, read: (channel) => analog.values[channel].slice() },
    rotations: rotations && { ...rotations, read: readerOf(rotations.values) },
  };
}
