import { t } from '@vscode/l10n';
import { toDigits } from '../../model/arithmetic';
import type { AnalogData } from '../../model/clipBase';
import type { C3dFile } from './c3dFile';
import { type ChannelCalibration, decodeChannel } from './samples';
import type { Parameters } from './parameters';
import type { Report } from './problems';

/** An offset beyond this is the middle of an unsigned 16-bit range, not a signed converter's zero. */
const UNSIGNED_OFFSET_FLOOR = 30_000;
/** The middle of a 10-bit converter's range. A smaller offset trims a signed converter. */
const MIN_MID_RANGE_OFFSET = 512;

export function isUnsignedAnalog(parameters: Parameters, channelCount: number, report?: Report): boolean {
  const format = parameters.string('ANALOG:FORMAT').toUpperCase();
  if (format === 'UNSIGNED') return true;
  const offsets = parameters.numberList('ANALOG:OFFSET').slice(0, channelCount);
  if (format === 'SIGNED') {
    // BTK writes SIGNED over an unsigned trial that it saves as floats, and the offsets of 32768 overflow.
    const isFloat = (parameters.number('POINT:SCALE') ?? 0) < 0;
    return isFloat && offsets.filter((offset) => offset === -0x8000).length * 2 > offsets.length;
  }
  const centred = offsets.filter((offset) => Math.abs(offset) > UNSIGNED_OFFSET_FLOOR).length;
  if (centred * 2 <= offsets.length) return false;
  report?.(
    'assumed-unsigned-analog',
    parameters.offsetOf('ANALOG:OFFSET'),
    t`${centred} of ${offsets.length} analog offsets lie near 32768 and ANALOG:FORMAT does not say SIGNED or UNSIGNED. Offsets and samples are read as unsigned.`,
  );
  return true;
}

/** By channel, how its stored samples become values. */
export function readCalibration(
  parameters: Parameters,
  channelCount: number,
  report?: Report,
): (channel: number) => ChannelCalibration {
  const isUnsigned = isUnsignedAnalog(parameters, channelCount, report);
  const offsets = parameters.numberList('ANALOG:OFFSET', isUnsigned ? 'unsigned' : 'signed');
  const scales = parameters.numberList('ANALOG:SCALE');
  const generalScale = parameters.number('ANALOG:GEN_SCALE') ?? 1;
  return (channel) => ({
    offset: offsets[channel] ?? 0,
    scale: (scales[channel] ?? 1) * generalScale,
    isUnsigned,
  });
}

export function readAnalog(
  file: C3dFile,
  parameters: Parameters,
  channelCount: number,
  frameRate: number,
  report: Report,
): AnalogData {
  const { samplesPerFrame } = file.layout;
  const labels = parameters.stringList('ANALOG:LABELS');
  const descriptions = parameters.stringList('ANALOG:DESCRIPTIONS');
  const units = parameters.stringList('ANALOG:UNITS');
  const calibrationOf = readCalibration(parameters, channelCount, report);
  const channels = Array.from({ length: channelCount }, (_, index) => {
    const { offset, scale } = calibrationOf(index);
    return {
      name: labels[index] ?? '',
      description: descriptions[index] ?? '',
      unit: units[index] ?? '',
      ...(offset >= MIN_MID_RANGE_OFFSET && { lowestReading: Math.fround(-offset * scale) }),
    };
  });
  return {
    channels,
    samplesPerFrame,
    // Rounding drops the noise of the product: 59.94 × 15 is 899.1.
    rate: toDigits(frameRate * samplesPerFrame, 12),
    read(channel: number): Float32Array {
      if (!channels[channel]) throw new RangeError(`There is no analog channel at index ${channel}.`);
      return decodeChannel(file, channel, calibrationOf(channel));
    },
  };
}
