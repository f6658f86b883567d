import { ROTATION_FLOATS, type C3dFile, type RotationLayout } from './c3dFile';
import { NumberView } from './numbers';

type Stored = Float32Array | Int16Array;

/** Decodes one frame's stored points, which start at `stored[from]`, for a result's frame `frame`. */
type DecodeFrame = (stored: Stored, from: number, frame: number) => void;

/** Bounds the copy that a foreign byte order needs. */
const CHUNK_BYTES = 1 << 20;

function forEachFrame(file: C3dFile, firstIndex: number, frameCount: number, decode: DecodeFrame): void {
  const { dataOffset, frameBytes, pointCount } = file.layout;
  if (pointCount === 0) return;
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
    for (let frame = 0; frame < frames; frame++) decode(stored, frame * stride, first + frame - firstIndex);
  }
}

/**
 * The fourth word is signed and 16 bits wide even when stored as a float, so 65535.0 is −1. Some
 * writers leave it valid and store NaN instead; a sum times zero is zero only if all three are finite.
 */
function isPresent(x: number, y: number, z: number, word: number): boolean {
  return !(word < 0) && (word & 0x8000) === 0 && (x + y + z) * 0 === 0;
}

/** frames × points × 3, with NaN in gaps and for frames outside the trial. */
export function decodePositions(file: C3dFile, firstIndex: number, frameCount: number): Float32Array {
  const { pointCount, pointScale } = file.layout;
  const scale = file.storage === 'float' ? 1 : pointScale;
  const positions = new Float32Array(frameCount * pointCount * 3);
  if (firstIndex < 0 || firstIndex + frameCount > file.layout.frameCount) positions.fill(NaN);
  forEachFrame(file, firstIndex, frameCount, (stored, from, frame) => {
    const end = from + pointCount * 4;
    for (let at = from, to = frame * pointCount * 3; at < end; at += 4, to += 3) {
      const x = stored[at];
      const y = stored[at + 1];
      const z = stored[at + 2];
      const factor = isPresent(x, y, z, stored[at + 3]) ? scale : NaN;
      positions[to] = x * factor;
      positions[to + 1] = y * factor;
      positions[to + 2] = z * factor;
    }
  });
  return positions;
}

function decodeFourthWords<Result extends Float32Array | Uint8Array>(
  file: C3dFile,
  firstIndex: number,
  frameCount: number,
  result: Result,
  convert: (word: number) => number,
): Result {
  const { pointCount } = file.layout;
  forEachFrame(file, firstIndex, frameCount, (stored, from, frame) => {
    for (let point = 0, at = from; point < pointCount; point++, at += 4) {
      if (!isPresent(stored[at], stored[at + 1], stored[at + 2], stored[at + 3])) continue;
      result[frame * pointCount + point] = convert(stored[at + 3]);
    }
  });
  return result;
}

export function decodeResiduals(file: C3dFile, firstIndex: number, frameCount: number): Float32Array {
  const { pointCount, pointScale } = file.layout;
  const residuals = new Float32Array(frameCount * pointCount).fill(NaN);
  return decodeFourthWords(file, firstIndex, frameCount, residuals, (word) => (word & 0xff) * pointScale);
}

export function decodeCameraMasks(file: C3dFile, firstIndex: number, frameCount: number): Uint8Array {
  const masks = new Uint8Array(frameCount * file.layout.pointCount);
  return decodeFourthWords(file, firstIndex, frameCount, masks, (word) => (word >> 8) & 0x7f);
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
