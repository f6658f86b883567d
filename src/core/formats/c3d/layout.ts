import { t } from '@vscode/l10n';
import type { Fact } from '../../model/clip';
import {
  BLOCK_BYTES,
  offsetOfBlock,
  ROTATION_FLOATS,
  WORD_MAX,
  type C3dHeader,
  type C3dLayout,
  type RotationLayout,
  type Storage,
} from './c3dFile';
import { declaredFrames } from './frameRange';
import { HEADER_OFFSETS } from './header';
import { isPositive, shortestFloat } from './numbers';
import type { Parameters } from './parameters';
import type { C3dProblemCode, Report } from './problems';
import type { ParameterSection } from './records';

const ASSUMED_FRAME_RATE = 100;

export interface LayoutSources {
  readonly byteLength: number;
  readonly header: C3dHeader;
  readonly section: ParameterSection;
  readonly parameters: Parameters;
  readonly report: Report;
}

/** The header wins a disagreement: in the files where the two differ, it is what fits the bytes. */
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
const LARGEST_SCALE = 1e34;
const isUsableScale = (scale: number): boolean => isPositive(Math.abs(scale)) && scale <= LARGEST_SCALE;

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
    t`The header's scale is ${header.scale}; expected a number other than 0, up to ${LARGEST_SCALE}. ${shortestFloat(scale)} is ${scale === stated ? t`taken from POINT:SCALE` : t`assumed`}.`,
  );
  return scale;
}

function resolveAnalogShape(sources: LayoutSources): { channelCount: number; samplesPerFrame: number } {
  const { header, parameters, report } = sources;
  const { analogValuesPerFrame: values, analogSamplesPerFrame: samples } = header;
  const used = parameters.count('ANALOG:USED');
  // Channels × samples can overflow the header's word.
  const product = used !== undefined && used <= WORD_MAX ? used * samples : 0;
  if (product > WORD_MAX && (values === WORD_MAX || values === product % (WORD_MAX + 1))) {
    return { channelCount: product / samples, samplesPerFrame: samples };
  }
  if (values === 0 || values % samples === 0) {
    const channelCount = values === 0 ? 0 : values / samples;
    checkAgainstHeader(sources, 'analog-count-mismatch', 'ANALOG:USED', used, channelCount);
    return { channelCount, samplesPerFrame: values === 0 ? 0 : samples };
  }
  const channelCount = used && values % used === 0 ? used : values;
  report(
    'analog-count-mismatch',
    HEADER_OFFSETS.analogSamplesPerFrame,
    t`The header gives ${samples} analog samples a frame; expected a divisor of its ${values} values a frame. They are read as ${channelCount} channels.`,
  );
  return { channelCount, samplesPerFrame: values / channelCount };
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
  const { byteLength, header, parameters, report } = sources;
  const segmentCount = parameters.count('ROTATION:USED');
  if (!segmentCount) return undefined;
  const block = parameters.count('ROTATION:DATA_START') ?? 0;
  const rate = parameters.number('ROTATION:RATE') ?? header.frameRate;
  const samplesPerFrame = parameters.count('ROTATION:RATIO') ?? Math.round(rate / header.frameRate);
  const offset = offsetOfBlock(block);
  const frameCount = Math.floor(
    (byteLength - offset) / (segmentCount * samplesPerFrame * ROTATION_FLOATS * 4),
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

export function resolveLayout(sources: LayoutSources): { layout: C3dLayout; storage: Storage } {
  const { byteLength, header, section, parameters, report } = sources;
  const { pointCount } = header;
  checkAgainstHeader(
    sources,
    'point-count-mismatch',
    'POINT:USED',
    parameters.count('POINT:USED'),
    pointCount,
  );
  const dataOffset = resolveDataOffset(sources);
  const scale = resolveScale(sources);
  const analog = resolveAnalogShape(sources);
  const frameBytes = (pointCount * 4 + analog.channelCount * analog.samplesPerFrame) * (scale < 0 ? 4 : 2);
  const rotations = findRotations(sources, dataOffset);

  const dataEnd = Math.min(
    ...[section.offset, rotations?.dataOffset ?? 0].filter((offset) => offset > dataOffset),
    byteLength,
  );
  const dataBytes = Math.max(0, dataEnd - dataOffset);
  const heldFrames = frameBytes > 0 ? Math.floor(dataBytes / frameBytes) : (rotations?.frameCount ?? 0);
  const declared = declaredFrames(header, parameters, heldFrames, report);
  const frameCount = Math.min(declared.frameCount, heldFrames);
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
  } else if (frameBytes > 0 && dataEnd - endOffset >= frameBytes + BLOCK_BYTES) {
    // A count that stops at the header's cap has probably lost real frames.
    const isAtCap = declared.firstFrame + frameCount - 1 === WORD_MAX;
    report(
      isAtCap ? 'frame-count-mismatch' : 'uncounted-data',
      endOffset,
      t`${dataEnd - endOffset} bytes follow the ${frameCount} declared frames, room for ${heldFrames - frameCount} more; expected only padding. They are not read.`,
    );
  }

  return {
    storage: scale < 0 ? 'float' : 'integer',
    layout: {
      dataOffset,
      frameBytes,
      frameCount,
      firstFrame: declared.firstFrame,
      pointCount,
      ...analog,
      pointScale: Math.abs(scale),
      rotations: rotations && { ...rotations, frameCount: Math.min(rotations.frameCount, frameCount) },
    },
  };
}
