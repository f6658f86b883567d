import { ROTATION_FLOATS, type C3dFile, type RotationLayout } from './c3dFile';
import { NumberView } from './numbers';

type Stored = Float32Array | Int16Array;

/**
 * Decodes the points in `stored[from]` to `stored[end - 1]`, of which the first is the result's point `to`. These
 * loops take all that they use as arguments, which runs much faster than a closure's variables.
 */
type DecodeRun<Result> = (
  stored: Stored,
  from: number,
  end: number,
  result: Result,
  to: number,
  scale: number,
) => void;

/** Bounds the copy that a foreign byte order needs. */
const CHUNK_BYTES = 1 << 16;

function decodeRuns<Result>(
  file: C3dFile,
  firstIndex: number,
  frameCount: number,
  decode: DecodeRun<Result>,
  result: Result,
  scale = 1,
): Result {
  const { dataOffset, frameBytes, pointCount } = file.layout;
  if (pointCount === 0) return result;
  const view = new NumberView(file.bytes, file.processor);
  const stride = frameBytes / (file.storage === 'float' ? 4 : 2);
  const end = Math.min(firstIndex + frameCount, file.layout.frameCount);
  // Where analog fills most of a frame, a copy of the points alone is cheaper.
  const chunkFrames = stride > pointCount * 8 ? 1 : Math.ceil(CHUNK_BYTES / frameBytes);
  for (let first = Math.max(0, firstIndex); first < end; first += chunkFrames) {
    const frames = Math.min(chunkFrames, end - first);
    const offset = dataOffset + first * frameBytes;
    const count = (frames - 1) * stride + pointCount * 4;
    const stored = file.storage === 'float' ? view.floats(offset, count) : view.words(offset, count);
    for (let from = 0, to = (first - firstIndex) * pointCount; from < count; from += stride, to += pointCount)
      decode(stored, from, from + pointCount * 4, result, to, scale);
  }
  return result;
}

/**
 * The fourth word is signed and 16 bits wide even when stored as a float, so 65535.0 is −1. Some
 * writers leave it valid and store NaN instead; a sum times zero is zero only if all three are finite.
 */
function isPresent(x: number, y: number, z: number, word: number): boolean {
  return !(word < 0) && (word & 0x8000) === 0 && (x + y + z) * 0 === 0;
}

const positionRun: DecodeRun<Float32Array> = (stored, from, end, positions, first, scale) => {
  for (let at = from, to = first * 3; at < end; at += 4, to += 3) {
    const x = stored[at];
    const y = stored[at + 1];
    const z = stored[at + 2];
    if (isPresent(x, y, z, stored[at + 3])) {
      positions[to] = x * scale;
      positions[to + 1] = y * scale;
      positions[to + 2] = z * scale;
    } else positions[to] = positions[to + 1] = positions[to + 2] = NaN;
  }
};

const residualRun: DecodeRun<Float32Array> = (stored, from, end, residuals, first, scale) => {
  for (let at = from, to = first; at < end; at += 4, to++) {
    const word = stored[at + 3];
    if (isPresent(stored[at], stored[at + 1], stored[at + 2], word)) residuals[to] = (word & 0xff) * scale;
  }
};

const cameraRun: DecodeRun<Uint8Array> = (stored, from, end, masks, first) => {
  for (let at = from, to = first; at < end; at += 4, to++) {
    const word = stored[at + 3];
    const mask = (word >> 8) & 0x7f;
    if (mask !== 0 && isPresent(stored[at], stored[at + 1], stored[at + 2], word)) masks[to] = mask;
  }
};

/** frames × points × 3, with NaN in gaps and for frames outside the trial. */
export function decodePositions(file: C3dFile, firstIndex: number, frameCount: number): Float32Array {
  const { pointCount, pointScale } = file.layout;
  const positions = new Float32Array(frameCount * pointCount * 3);
  if (firstIndex < 0 || firstIndex + frameCount > file.layout.frameCount) positions.fill(NaN);
  return decodeRuns(
    file,
    firstIndex,
    frameCount,
    positionRun,
    positions,
    file.storage === 'float' ? 1 : pointScale,
  );
}

export function decodeResiduals(file: C3dFile, firstIndex: number, frameCount: number): Float32Array {
  const { pointCount, pointScale } = file.layout;
  const residuals = new Float32Array(frameCount * pointCount).fill(NaN);
  return decodeRuns(file, firstIndex, frameCount, residualRun, residuals, pointScale);
}

export function decodeCameraMasks(file: C3dFile, firstIndex: number, frameCount: number): Uint8Array {
  const masks = new Uint8Array(frameCount * file.layout.pointCount);
  return decodeRuns(file, firstIndex, frameCount, cameraRun, masks);
}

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
