import { viewOf } from '../bytes';
import { type C3dFile, ROTATION_FLOATS, type RotationLayout } from './c3dFile';
import { NumberView } from './numbers';
import {
  floatMasks,
  floatPositions,
  floatResiduals,
  wordMasks,
  wordPositions,
  wordResiduals,
} from './pointDecoders';

export interface ChannelCalibration {
  readonly offset: number;
  readonly scale: number;
  readonly isUnsigned: boolean;
}

/** Every sample of one channel, as (stored − offset) × scale. */
export function decodeChannel(file: C3dFile, channel: number, calibration: ChannelCalibration): Float32Array {
  const { dataOffset, frameBytes, frameCount, pointCount, channelCount, samplesPerFrame } = file.layout;
  const { offset, scale, isUnsigned } = calibration;
  const view = new NumberView(file.bytes, file.processor);
  const isFloat = file.storage === 'float';
  const valueBytes = isFloat ? 4 : 2;
  const values = new Float32Array(frameCount * samplesPerFrame);
  for (let frame = 0, to = 0; frame < frameCount; frame++) {
    let at = dataOffset + frame * frameBytes + (pointCount * 4 + channel) * valueBytes;
    for (let sample = 0; sample < samplesPerFrame; sample++, at += channelCount * valueBytes) {
      const stored = isFloat ? view.float(at) : isUnsigned ? view.uint16(at) : view.int16(at);
      values[to++] = (stored - offset) * scale;
    }
  }
  return values;
}

/** frames × samples × segments × 16, with NaN where the reliability is negative or the file has ended. */
export function decodeRotations(
  file: C3dFile,
  layout: RotationLayout,
  firstIndex: number,
  frameCount: number,
): Float32Array {
  const view = new NumberView(file.bytes, file.processor);
  const perFrame = layout.samplesPerFrame * layout.segmentCount;
  const matrices = new Float32Array(frameCount * perFrame * 16).fill(NaN);
  const end = Math.min(firstIndex + frameCount, layout.frameCount) * perFrame;
  for (let matrix = Math.max(0, firstIndex) * perFrame; matrix < end; matrix++) {
    const at = layout.dataOffset + matrix * ROTATION_FLOATS * 4;
    if (view.float(at + 16 * 4) < 0) continue;
    const to = (matrix - firstIndex * perFrame) * 16;
    for (let i = 0; i < 16; i++) matrices[to + i] = view.float(at + i * 4);
  }
  return matrices;
}

/** Bounds the copy that a foreign byte order needs. */
const CHUNK_BYTES = 1 << 16;

/** Gives each run of points that lie one after another to the function for the file's storage. */
function decodeRuns(
  file: C3dFile,
  firstIndex: number,
  frameCount: number,
  floats: (stored: DataView, from: number, end: number, first: number) => void,
  words: (stored: Int16Array, from: number, end: number, first: number) => void,
): void {
  const { dataOffset, frameBytes, pointCount } = file.layout;
  if (pointCount === 0) return;
  const view = new NumberView(file.bytes, file.processor);
  const stride = frameBytes / (file.storage === 'float' ? 4 : 2);
  const end = Math.min(firstIndex + frameCount, file.layout.frameCount);
  // Where analog fills most of a frame, a copy of the points alone is cheaper.
  const chunkFrames = stride > pointCount * 8 ? 1 : Math.ceil(CHUNK_BYTES / frameBytes);
  for (let frame = Math.max(0, firstIndex); frame < end; frame += chunkFrames) {
    const frames = Math.min(chunkFrames, end - frame);
    const offset = dataOffset + frame * frameBytes;
    const count = (frames - 1) * stride + pointCount * 4;
    const stored = file.storage === 'float' ? view.floats(offset, count) : view.words(offset, count);
    const bytes = stored instanceof Float32Array ? viewOf(stored) : undefined;
    const runFrames = stride === pointCount * 4 ? frames : 1;
    for (let done = 0; done < frames; done += runFrames) {
      const from = done * stride;
      const first = (frame + done - firstIndex) * pointCount;
      const runEnd = from + runFrames * pointCount * 4;
      if (bytes) floats(bytes, from * 4, runEnd * 4, first);
      else words(stored as Int16Array, from, runEnd, first);
    }
  }
}

/** Zeros, or NaN if some of the frames lie outside the trial. */
function floatsFor(file: C3dFile, firstIndex: number, frameCount: number, perPoint: number): Float32Array {
  const floats = new Float32Array(frameCount * file.layout.pointCount * perPoint);
  return firstIndex < 0 || firstIndex + frameCount > file.layout.frameCount ? floats.fill(NaN) : floats;
}

/** frames × points × 3, with NaN in gaps and for frames outside the trial. */
export function decodePositions(file: C3dFile, firstIndex: number, frameCount: number): Float32Array {
  const values = floatsFor(file, firstIndex, frameCount, 3);
  const valueBytes = viewOf(values);
  decodeRuns(
    file,
    firstIndex,
    frameCount,
    (stored, from, end, first) => floatPositions(stored, from, end, first, valueBytes),
    (stored, from, end, first) => wordPositions(stored, from, end, first, values, file.layout.pointScale),
  );
  return values;
}

export function decodeResiduals(file: C3dFile, firstIndex: number, frameCount: number): Float32Array {
  const residuals = floatsFor(file, firstIndex, frameCount, 1);
  const steps = new Float32Array(256);
  for (let step = 0; step < steps.length; step++) steps[step] = step * file.layout.pointScale;
  const [residualBytes, stepBits] = [viewOf(residuals), new Int32Array(steps.buffer)];
  decodeRuns(
    file,
    firstIndex,
    frameCount,
    (stored, from, end, first) => floatResiduals(stored, from, end, first, residualBytes, stepBits),
    (stored, from, end, first) => wordResiduals(stored, from, end, first, residuals, steps),
  );
  return residuals;
}

export function decodeCameraMasks(file: C3dFile, firstIndex: number, frameCount: number): Uint8Array {
  const masks = new Uint8Array(frameCount * file.layout.pointCount);
  decodeRuns(
    file,
    firstIndex,
    frameCount,
    (stored, from, end, first) => floatMasks(stored, from, end, first, masks),
    (stored, from, end, first) => wordMasks(stored, from, end, first, masks),
  );
  return masks;
}

/** Clears a float's sign, whichever byte the processor keeps it in. */
const WITHOUT_SIGNS = 0x7f7f7f7f;

/** False if no point outside a gap is stored as 0, 0, 0. Far quicker than decoding, which it spares most files. */
export function mayHoldZeros({ bytes, layout, processor, storage }: C3dFile): boolean {
  const { dataOffset, frameBytes, frameCount, pointCount } = layout;
  const view = new NumberView(bytes, processor);
  const raw = viewOf(bytes);
  const pointBytes = storage === 'float' ? 16 : 8;
  for (let frame = 0; frame < frameCount; frame++) {
    const start = dataOffset + frame * frameBytes;
    for (let at = start, end = start + pointCount * pointBytes; at < end; at += pointBytes) {
      if ((raw.getInt32(at, true) & WITHOUT_SIGNS) !== 0) continue;
      const isZero =
        pointBytes === 16
          ? ((raw.getInt32(at + 4) | raw.getInt32(at + 8)) & WITHOUT_SIGNS) === 0 &&
            !(view.float(at + 12) < 0)
          : raw.getInt16(at + 4) === 0 && view.int16(at + 6) >= 0;
      if (isZero) return true;
    }
  }
  return false;
}
