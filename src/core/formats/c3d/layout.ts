import { t } from '@vscode/l10n';
import type { Fact } from '../../model/clipBase';
import {
  BLOCK_BYTES,
  type C3dLayout,
  offsetOfBlock,
  rotationFrameBytes,
  type RotationLayout,
  type Storage,
  VALUE_BYTES,
} from './c3dFile';
import { declaredFrames, framesBeyondCount } from './frameRange';
import { type LayoutSources, resolveShape, valuesPerFrame } from './frameShape';
import { HEADER_OFFSETS, LABEL_SECTION } from './header';
import { isPositive, NumberView, shortestFloat } from './numbers';
import { recordKeys } from './parameters';
import type { C3dProblemCode } from './problems';

const ASSUMED_FRAME_RATE = 100;

/** The header wins a disagreement that the file's length cannot settle: in real files it is the one that is right. */
function checkAgainstHeader(
  { parameters, report }: LayoutSources,
  code: C3dProblemCode,
  key: string,
  stated: number | undefined,
  expected: number,
): void {
  if (stated === undefined) return;
  const tolerance = code === 'rate-mismatch' || code === 'scale-mismatch' ? Math.abs(expected) * 1e-3 : 0;
  if (Math.abs(stated - expected) <= tolerance) return;
  report(
    code,
    parameters.offsetOf(key),
    t`${key} is ${shortestFloat(stated)}; expected ${shortestFloat(expected)}, as the header gives. The header is used.`,
  );
}

function resolveDataOffset(sources: LayoutSources): number {
  const { header, section, parameters, report } = sources;
  const isUsable = (block: number): boolean => block >= 2 && block !== header.parameterBlock;
  const stated = parameters.count('POINT:DATA_START');
  if (isUsable(header.dataBlock)) {
    checkAgainstHeader(sources, 'bad-data-start', 'POINT:DATA_START', stated, header.dataBlock);
    return offsetOfBlock(header.dataBlock);
  }
  const afterParameters = Math.max(2, Math.ceil(section.endOffset / BLOCK_BYTES) + 1);
  const block = stated !== undefined && isUsable(stated) ? stated : afterParameters;
  report(
    'bad-data-start',
    HEADER_OFFSETS.dataBlock,
    t`The header puts the data at block ${header.dataBlock}; expected a block of its own. Block ${block}, ${block === stated ? t`from POINT:DATA_START` : t`after the parameters`}, is used.`,
  );
  return offsetOfBlock(block);
}

/** A larger scale takes an integer sample beyond the range of a float. */
const MAX_SCALE = 1e34;
const isUsableScale = (scale: number): boolean => isPositive(Math.abs(scale)) && scale <= MAX_SCALE;

function resolveScale(sources: LayoutSources): number {
  const { header, parameters, report } = sources;
  const stated = parameters.number('POINT:SCALE');
  if (isUsableScale(header.scale)) {
    checkAgainstHeader(sources, 'scale-mismatch', 'POINT:SCALE', stated, header.scale);
    return header.scale;
  }
  const scale = stated !== undefined && isUsableScale(stated) ? stated : 1;
  report(
    'scale-mismatch',
    HEADER_OFFSETS.scale,
    t`The header's scale is ${header.scale}; expected a number other than 0, up to ${MAX_SCALE}. ${shortestFloat(scale)} is ${scale === stated ? t`taken from POINT:SCALE` : t`assumed`}.`,
  );
  return scale;
}

export function resolveFrameRate(sources: LayoutSources, { samplesPerFrame }: C3dLayout): Fact<number> {
  const { header, parameters, report } = sources;
  const stated = parameters.number('POINT:RATE');
  const analogRate = samplesPerFrame > 0 ? parameters.number('ANALOG:RATE') : undefined;
  if (isPositive(header.frameRate)) {
    checkAgainstHeader(sources, 'rate-mismatch', 'POINT:RATE', stated, header.frameRate);
    checkAgainstHeader(
      sources,
      'rate-mismatch',
      'ANALOG:RATE',
      analogRate,
      header.frameRate * samplesPerFrame,
    );
    return { value: header.frameRate, source: 'stated' };
  }
  const rate = [stated, analogRate && analogRate / samplesPerFrame].find(isPositive);
  const value = shortestFloat(rate ?? ASSUMED_FRAME_RATE);
  report(
    'rate-mismatch',
    HEADER_OFFSETS.frameRate,
    t`The header's frame rate is ${header.frameRate}; expected a number above 0. ${value} is ${rate ? t`taken from the parameters` : t`assumed`}.`,
  );
  return { value, source: rate ? 'stated' : 'assumed' };
}

/** The rotation section, with as many frames as the file has room for. */
function findRotations(sources: LayoutSources, dataOffset: number): RotationLayout | undefined {
  const { bytes, header, parameters, report } = sources;
  const segmentCount = parameters.count('ROTATION:USED');
  if (!segmentCount) return undefined;
  const block = parameters.count('ROTATION:DATA_START') ?? 0;
  const rate = parameters.number('ROTATION:RATE') ?? header.frameRate;
  const samplesPerFrame = parameters.count('ROTATION:RATIO') ?? Math.round(rate / header.frameRate);
  const offset = offsetOfBlock(block);
  const frameCount = Math.floor(
    (bytes.length - offset) / rotationFrameBytes({ segmentCount, samplesPerFrame }),
  );
  if (offset >= dataOffset && isPositive(frameCount)) {
    return { dataOffset: offset, segmentCount, samplesPerFrame, frameCount };
  }
  report(
    'bad-rotations',
    parameters.offsetOf('ROTATION:DATA_START', parameters.offsetOf('ROTATION:USED')),
    t`The file has no frame of ${segmentCount} rotations × ${samplesPerFrame} samples at block ${block}, where the ROTATION group expects them. Rotations are not read.`,
  );
  return undefined;
}

/** Where the parameters, the header's label section and every `DATA_START` but the points' begin. */
function otherSections({ bytes, processor, section, parameters }: LayoutSources): number[] {
  const view = new NumberView(bytes, processor);
  const blocks = recordKeys(section.records)
    .filter((key) => key.endsWith(':DATA_START') && key !== 'POINT:DATA_START')
    .map((key) => parameters.count(key) ?? 0);
  if (view.uint16(LABEL_SECTION.keyOffset) === LABEL_SECTION.key) {
    blocks.push(view.uint16(LABEL_SECTION.blockOffset));
  }
  return [section.offset, ...blocks.map(offsetOfBlock)];
}

export function resolveLayout(sources: LayoutSources): { layout: C3dLayout; storage: Storage } {
  const { bytes, header, section, parameters, report } = sources;
  const byteLength = bytes.length;
  const dataOffset = resolveDataOffset(sources);
  const scale = resolveScale(sources);
  const rotations = findRotations(sources, dataOffset);
  const endBefore = (offsets: readonly number[]): number =>
    offsets.reduce((end, offset) => (offset > dataOffset ? Math.min(end, offset) : end), byteLength);
  const dataEnd = endBefore([section.offset, rotations?.dataOffset ?? 0]);
  const data = bytes.subarray(dataOffset, dataEnd);
  const heldOf = (size: number): number =>
    size > 0 ? Math.floor(data.length / size) : (rotations?.frameCount ?? 0);

  const storage = scale < 0 ? 'float' : 'integer';
  const valueBytes = VALUE_BYTES[storage];
  const shape = resolveShape(
    sources,
    data,
    valueBytes,
    (size) => declaredFrames(header, parameters, heldOf(size), () => undefined).frameCount,
  );
  const frameBytes = valuesPerFrame(shape) * valueBytes;
  const heldFrames = heldOf(frameBytes);
  const declared = declaredFrames(header, parameters, heldFrames, report);
  const unclaimed = bytes.subarray(dataOffset, endBefore(otherSections(sources)));
  const beyond = shape.isDoubtful ? 0 : framesBeyondCount(declared, unclaimed, frameBytes);
  const frameCount = Math.min(declared.frameCount + beyond, heldFrames);
  const endOffset = dataOffset + frameCount * frameBytes;

  if (frameCount < declared.frameCount && (frameBytes > 0 || rotations)) {
    report(
      'truncated-data',
      frameBytes > 0 ? endOffset : byteLength,
      t`The file holds ${frameCount} whole frames; expected ${declared.frameCount}. It may have been cut short.`,
    );
  } else if (rotations && rotations.frameCount < frameCount) {
    report(
      'truncated-data',
      byteLength,
      t`The file holds rotations for ${rotations.frameCount} frames; expected ${frameCount}. It may have been cut short.`,
    );
  } else if (beyond > 0) {
    report(
      'frame-count-mismatch',
      HEADER_OFFSETS.lastFrame,
      t`The header counts ${declared.frameCount} frames; expected ${frameCount}, which overflow its word. All are read.`,
    );
  } else if (frameBytes > 0 && dataEnd - endOffset >= frameBytes + BLOCK_BYTES) {
    report(
      'uncounted-data',
      endOffset,
      t`${dataEnd - endOffset} bytes follow the ${frameCount} declared frames, room for ${heldFrames - frameCount} more; expected only padding. They are not read.`,
    );
  }

  return {
    storage,
    layout: {
      dataOffset,
      frameBytes,
      frameCount,
      firstFrame: declared.firstFrame,
      ...shape,
      pointScale: Math.abs(scale),
      rotations: rotations && { ...rotations, frameCount: Math.min(rotations.frameCount, frameCount) },
    },
  };
}
