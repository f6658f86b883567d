import { t } from '@vscode/l10n';
import { BLOCK_BYTES, WORD_MAX, type C3dHeader, type C3dLayout, type Processor } from './c3dFile';
import { HEADER_OFFSETS } from './header';
import type { Parameters } from './parameters';
import type { Report } from './problems';
import type { ParameterSection } from './records';

export interface LayoutSources {
  readonly bytes: Uint8Array;
  readonly processor: Processor;
  readonly header: C3dHeader;
  readonly section: ParameterSection;
  readonly parameters: Parameters;
  readonly report: Report;
}

/** What one frame holds. */
export type FrameShape = Pick<C3dLayout, 'pointCount' | 'channelCount' | 'samplesPerFrame'>;
type AnalogShape = Omit<FrameShape, 'pointCount'>;

const analogShape = (channelCount: number, samplesPerFrame: number): AnalogShape =>
  channelCount * samplesPerFrame > 0
    ? { channelCount, samplesPerFrame }
    : { channelCount: 0, samplesPerFrame: 0 };

const analogValues = (shape: AnalogShape): number => shape.channelCount * shape.samplesPerFrame;

export const valuesPerFrame = (shape: FrameShape): number => shape.pointCount * 4 + analogValues(shape);

/** Channels × samples can overflow the header's word, which then wraps or stops at its cap. */
function agreesWithHeader({ analogValuesPerFrame: values }: C3dHeader, shape: AnalogShape): boolean {
  return (
    values === analogValues(shape) % (WORD_MAX + 1) || values === Math.min(analogValues(shape), WORD_MAX)
  );
}

function usedCount(parameters: Parameters, group: 'POINT' | 'ANALOG'): number | undefined {
  const used = parameters.count(`${group}:USED`);
  return used !== undefined && used <= WORD_MAX ? used : undefined;
}

/** Each way to read the analog counts, the likeliest first. */
function analogShapes({ header, parameters }: LayoutSources): AnalogShape[] {
  const { analogValuesPerFrame: values, analogSamplesPerFrame: samples } = header;
  const used = usedCount(parameters, 'ANALOG');
  const ratio = Math.round((parameters.number('ANALOG:RATE') ?? NaN) / header.frameRate);
  const byHeader =
    values === 0 || values % samples === 0
      ? analogShape(values / samples, samples)
      : used && values % used === 0
        ? analogShape(used, values / used)
        : analogShape(values, 1);
  if (used === undefined) return samples > 0 ? [byHeader, analogShape(values, samples)] : [byHeader];

  const byUsed = analogShape(used, samples);
  if (samples > 0 && agreesWithHeader(header, byUsed)) return [byUsed];
  // MotionMonitor stores the channels where channels × samples belongs. The rates then agree with the samples.
  const shapes = used === values && ratio === samples ? [byUsed, byHeader] : [byHeader];
  if (samples > 0) shapes.push(byUsed);
  if (ratio > 0 && ratio <= WORD_MAX) shapes.push(analogShape(used, ratio));
  return shapes;
}

const CLOSE_FIT = 2;

/** A score: `CLOSE_FIT` if the frames end in the data's last block, plus one if just zeros follow them. */
function fitOf(data: Uint8Array, frameBytes: number, frameCount: number): number {
  const spare = data.length - frameBytes * frameCount;
  if (spare < 0) return 0;
  const isClean = data.subarray(data.length - spare).every((byte) => byte === 0);
  // Some writers pad with whatever was in memory. In a short or cut file, that could as well be frames.
  const isPadding = isClean || (data.length % BLOCK_BYTES === 0 && data.length > 16 * BLOCK_BYTES);
  return (spare <= BLOCK_BYTES && isPadding ? CLOSE_FIT : 0) + Number(isClean);
}

function reportShape({ header, parameters, report }: LayoutSources, shape: FrameShape): void {
  const { pointCount, channelCount, samplesPerFrame } = shape;
  const { analogValuesPerFrame: values, analogSamplesPerFrame: samples } = header;
  if (pointCount !== header.pointCount) {
    report(
      'point-count-mismatch',
      HEADER_OFFSETS.pointCount,
      t`The header counts ${header.pointCount} points; expected ${pointCount}, as POINT:USED and the file's length give. ${pointCount} are read.`,
    );
  }
  if (!agreesWithHeader(header, shape)) {
    report(
      'analog-count-mismatch',
      HEADER_OFFSETS.analogValuesPerFrame,
      t`The header counts ${values} analog values a frame; expected ${analogValues(shape)}, for the ${channelCount} channels of ${samplesPerFrame} samples that are read.`,
    );
  } else if (channelCount > 0 && samplesPerFrame !== samples) {
    report(
      'analog-count-mismatch',
      HEADER_OFFSETS.analogSamplesPerFrame,
      t`The header gives ${samples} analog samples a frame; expected a divisor of its ${values} values a frame. They are read as ${channelCount} channels.`,
    );
  }
  const counts = [
    ['POINT:USED', 'point-count-mismatch', pointCount],
    ['ANALOG:USED', 'analog-count-mismatch', channelCount],
  ] as const;
  for (const [key, code, count] of counts) {
    const stated = parameters.count(key) ?? count;
    if (stated === count) continue;
    const message = t`${key} is ${stated}; expected ${count}, as the header gives. The header is used.`;
    report(code, parameters.offsetOf(key), message);
  }
}

/**
 * Where the header and the parameters disagree on what a frame holds, the length of the data decides.
 * `framesFor` gives the frames that the file declares, were they of that many bytes.
 */
export function resolveShape(
  sources: LayoutSources,
  data: Uint8Array,
  valueBytes: number,
  framesFor: (frameBytes: number) => number,
): FrameShape & Pick<C3dLayout, 'isDoubtful'> {
  const { header, parameters } = sources;
  const pointCounts = new Set([header.pointCount, usedCount(parameters, 'POINT') ?? header.pointCount]);
  const analog = analogShapes(sources);
  const shapes = [...pointCounts].flatMap((pointCount) => analog.map((shape) => ({ pointCount, ...shape })));
  const sizes = shapes.map((shape) => valuesPerFrame(shape) * valueBytes);
  const isDisputed = sizes.some((size) => size !== sizes[0]);
  const fits = sizes.map((size) => (isDisputed ? fitOf(data, size, framesFor(size)) : CLOSE_FIT));
  const best = Math.max(...fits);
  const chosen = best >= CLOSE_FIT ? fits.indexOf(best) : 0;
  reportShape(sources, shapes[chosen]);
  return fits[chosen] > 0 ? shapes[chosen] : { ...shapes[chosen], isDoubtful: true };
}
