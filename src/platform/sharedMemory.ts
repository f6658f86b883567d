// Posting an array copies it in one stretch. Shared memory is filled in steps, and posted at no cost.
// A browser may have none, and there these are plain copies.
import type { Clip, SkeletonClip } from '../core/model/clip';
import type { MarkerTrial } from '../core/model/markerTrial';
import type { Skin } from '../core/model/skin';
import { inRuns, type Steps } from '../core/model/slices';
import { createPostedBuffer } from './node/threads';

type Values = Uint8Array | Uint16Array | Uint32Array | Float32Array | Float64Array;
type Allocate = (byteCount: number) => ArrayBufferLike;

const RUN_VALUES = 1 << 16;

function sharedLike<Array extends Values>(model: Array, length: number, allocate: Allocate): Array {
  const Type =
    [Float64Array, Float32Array, Uint32Array, Uint16Array].find((type) => model instanceof type) ??
    Uint8Array;
  const Shared = Type as unknown as new (buffer: ArrayBufferLike) => Array;
  return new Shared(allocate(length * model.BYTES_PER_ELEMENT));
}

export function* copyInto<Array extends Values>(target: Array, source: Values): Steps<Array> {
  yield* inRuns(source.length, RUN_VALUES, (start, end) => target.set(source.subarray(start, end), start));
  return target;
}

/** A copy with a buffer of its own, which is not shared. */
export function plainCopy(bytes: Uint8Array): Steps<Uint8Array<ArrayBuffer>> {
  return copyInto(new Uint8Array(bytes.length), bytes);
}

export function share<Array extends Values>(values: Array, allocate = createPostedBuffer): Steps<Array> {
  return copyInto(sharedLike(values, values.length, allocate), values);
}

export function shareJoined(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(createPostedBuffer(chunks.reduce((sum, { length }) => sum + length, 0)));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

type Reader<Array> = (firstIndex: number, frameCount: number) => Array;

function* shareFrames<Array extends Values>(
  read: Reader<Array>,
  frameCount: number,
  allocate: Allocate,
): Steps<Array> {
  const first = read(0, Math.min(1, frameCount));
  const all = sharedLike(first, first.length * frameCount, allocate);
  yield* inRuns(frameCount, Math.ceil(RUN_VALUES / Math.max(1, first.length)), (start, end) =>
    all.set(read(start, end - start), start * first.length),
  );
  return all;
}

// A clip's readers cannot be posted, so what they give stands in for them.
type Analog = MarkerTrial['analog'];
type SharedAnalog = Omit<Analog, 'read'> & { readonly values: readonly Float32Array[] };

interface SharedTrial extends Omit<MarkerTrial, `read${string}` | 'analog' | 'rotations'> {
  readonly positions: Float32Array;
  readonly residuals?: Float32Array;
  readonly cameraMasks?: Uint8Array;
  readonly analog: SharedAnalog;
  readonly rotations?: Omit<NonNullable<MarkerTrial['rotations']>, 'read'> & {
    readonly values: Float32Array;
  };
}

export type SharedClip = (Omit<SkeletonClip, 'analog'> & { readonly analog?: SharedAnalog }) | SharedTrial;

function* shareAnalog(analog: Analog, allocate: Allocate): Steps<SharedAnalog> {
  const { channels, samplesPerFrame, rate } = analog;
  const values = [];
  for (const channel of channels.keys()) values.push(yield* share(analog.read(channel), allocate));
  return { channels, samplesPerFrame, rate, values };
}

function analogFrom(shared: SharedAnalog): Analog {
  return { ...shared, read: (channel) => shared.values[channel].slice() };
}

function* shareSkin(skin: Skin, allocate: Allocate): Steps<Skin> {
  // Copies of a part have the same arrays.
  const copies = new Map<Values, Values>();
  function* withArraysShared<Holder extends object>(holder: Holder): Steps<Holder> {
    const entries: [string, unknown][] = Object.entries(holder);
    for (const entry of entries) {
      if (!ArrayBuffer.isView(entry[1])) continue;
      const array = entry[1] as Values;
      entry[1] = copies.get(array) ?? (yield* share(array, allocate));
      copies.set(array, entry[1] as Values);
    }
    return Object.fromEntries(entries) as Holder;
  }
  const meshes = [];
  for (const { influences, ...mesh } of skin.meshes)
    meshes.push({
      ...(yield* withArraysShared(mesh)),
      influences: influences && (yield* withArraysShared(influences)),
    });
  const images = [];
  for (const image of skin.images) images.push(yield* withArraysShared(image));
  return { ...skin, meshes, images };
}

/** A clip as data that can be posted to a worker. */
export function* shareClip(clip: Clip, allocate = createPostedBuffer): Steps<SharedClip> {
  if (clip.kind === 'skeleton')
    return {
      ...clip,
      values: yield* share(clip.values, allocate),
      skin: clip.skin && (yield* shareSkin(clip.skin, allocate)),
      held: clip.held && (yield* share(clip.held, allocate)),
      analog: clip.analog && (yield* shareAnalog(clip.analog, allocate)),
    };
  const { readPositions, readResiduals, readCameraMasks, analog, rotations, ...rest } = clip;
  const { frameCount } = clip;
  return {
    ...rest,
    positions: yield* shareFrames(readPositions.bind(clip), frameCount, allocate),
    residuals: readResiduals && (yield* shareFrames(readResiduals.bind(clip), frameCount, allocate)),
    cameraMasks: readCameraMasks && (yield* shareFrames(readCameraMasks.bind(clip), frameCount, allocate)),
    analog: yield* shareAnalog(analog, allocate),
    rotations: rotations && {
      names: rotations.names,
      samplesPerFrame: rotations.samplesPerFrame,
      values: yield* shareFrames(rotations.read.bind(rotations), frameCount, allocate),
    },
  };
}

/** The worker's side of `shareClip`. Readers give copies, as their callers may write to them. */
export function clipFrom(shared: SharedClip): Clip {
  if (shared.kind === 'skeleton') return { ...shared, analog: shared.analog && analogFrom(shared.analog) };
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
    analog: analogFrom(analog),
    rotations: rotations && { ...rotations, read: readerOf(rotations.values) },
  };
}
