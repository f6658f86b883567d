import { ROTATION_FLOATS, type C3dFile, type RotationLayout } from './c3dFile';
import { NumberView } from './numbers';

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
