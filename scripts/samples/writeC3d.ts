// A whole C3D from values in memory, for the samples and the tests. The product writes Intel floats alone, so the
// other processors and integer storage are made from those here.
import { BLOCK_BYTES, paddingAfter, type Processor, PROCESSOR_CODES, type Storage, WORD_MAX } from '../../src/core/formats/c3d/c3dFile';
import { HEADER_OFFSETS } from '../../src/core/formats/c3d/header';
import { NumberView } from '../../src/core/formats/c3d/numbers';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { type C3dOutline, type FrameRun, list } from '../../src/core/formats/c3d/write/standardParameters';
import { c3dChunks } from '../../src/core/formats/c3d/write/writeC3d';
import { encodeRecords, type ParameterDescription, requireInteger } from '../../src/core/formats/c3d/write/writeRecords';

export type ChannelDescription = NonNullable<C3dOutline['analog']>['channels'][number] & {
readonly name: string;
  /** frames × samples a frame, in the channel's unit. */
  readonly values: ArrayLike<number>;
};

export interface C3dDescription extends Omit<C3dOutline, 'analog'>, Omit<FrameRun, 'channels'> {
  readonly analog?: { readonly samplesPerFrame: number; readonly channels: readonly ChannelDescription[] };
/** Intel by default. */
readonly processor?: Processor;
/** Float by default. */
readonly storage?: Storage;
/** Added to the standard ones, or put in place of those that do not define the layout. */
readonly parameters?: readonly ParameterDescription[];
}

/** The stored value of the largest coordinate or sample, a little inside a signed word. */
const FULL_SCALE = 32_000;

function checkSamples(description: C3dDescription): void {
  const { frameCount, points = [], positions = [], analog } = description;
  const requireLength = (what: string, values: ArrayLike<number> | undefined, perFrame: number): void => {
    if (!values || values.length === frameCount * perFrame) return;
    throw new RangeError(`${what} has ${values.length} values; expected ${frameCount * perFrame}.`);
  };
  requireLength('positions', positions, points.length * 3);
  requireLength('residuals', description.residuals, points.length);
  requireLength('cameraMasks', description.cameraMasks, points.length);
  for (const { name, values } of analog?.channels ?? [])
    requireLength(`Channel ${name}`, values, analog?.samplesPerFrame ?? 0);
}

function stepFor(values: ArrayLike<number>): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) largest = Math.max(largest, Math.abs(values[i]));
  }
  return Math.fround(largest / FULL_SCALE) || 1;
}

/** What one stored unit is worth in integer storage. */
interface Steps {
readonly point: number;
readonly channels: readonly number[];
}

function parametersOf({ storage, parameters = [] }: C3dDescription, standard: readonly ParameterDescription[], steps: Steps): ParameterDescription[] {
const byKey = new Map(standard.map((parameter) => [parameter.key, parameter]));
if (storage === 'integer') {
byKey.set('POINT:SCALE', { key: 'POINT:SCALE', type: 'float', value: steps.point, locked: true });
const scales = list((key, value: readonly number[]) => ({ key, type: 'float', value }), 'ANALOG:SCALE', steps.channels);
for (const part of scales) byKey.set(part.key, part);
}
for (const parameter of parameters) {
const key = parameter.key.toUpperCase();
if (byKey.get(key)?.locked) throw new RangeError(`${key} is locked, and cannot be replaced.`);
byKey.set(key, { ...parameter, key });
}
return [...byKey.values()];
}

/** The header and the parameters in another processor's encoding. */
function startFor(processor: Processor, intel: Uint8Array): Uint8Array {
const [from, to] = [new NumberView(intel, 'intel'), new NumberView(intel.slice(), processor)];
const copyWord = (at: number): void => to.setWord(at, from.uint16(at));
const copyFloat = (at: number): void => to.setFloat(at, from.float(at));
const { pointCount, scale, dataBlock, analogSamplesPerFrame, frameRate, eventLabelKey } = HEADER_OFFSETS;
for (let at: number = pointCount; at < scale; at += 2) copyWord(at);
[dataBlock, analogSamplesPerFrame, eventLabelKey].forEach(copyWord);
[scale, frameRate].forEach(copyFloat);
to.bytes[BLOCK_BYTES + 3] = PROCESSOR_CODES[processor];
for (const record of readC3d(intel).file?.records ?? []) {
copyWord(record.linkOffset);
if (record.kind === 'group') continue;
const { type, dataOffset, descriptionOffset } = record;
if (type === 'integer') for (let at = dataOffset; at < descriptionOffset; at += 2) copyWord(at);
if (type === 'float') for (let at = dataOffset; at < descriptionOffset; at += 4) copyFloat(at);
}
return to.bytes;
}

/** The frames as the description stores them. `intel` has them as floats, and gives each point's fourth word. */
function framesFor(description: C3dDescription, intel: Uint8Array, steps: Steps): Uint8Array {
const { frameCount, points = [], positions = [], analog, storage, processor = 'intel' } = description;
const { samplesPerFrame = 0, channels = [] } = analog ?? {};
const size = storage === 'integer' ? 2 : 4;
const from = new NumberView(intel, 'intel');
const to = new NumberView(new Uint8Array((intel.length / 4) * size), processor);
let index = 0;
const put = (value: number, step: number): void => {
const at = size * index++;
if (storage !== 'integer') to.setFloat(at, value);
else to.setWord(at, requireInteger('A stored sample', Math.round(value / step), -0x8000, 0x7fff));
};
for (let frame = 0; frame < frameCount; frame++) {
for (let point = frame * points.length; point < (frame + 1) * points.length; point++) {
const fourthWord = from.float(4 * (index + 3));
for (let axis = 0; axis < 3; axis++) put(fourthWord < 0 ? 0 : positions[3 * point + axis], steps.point);
put(fourthWord, 1);
}
for (let sample = frame * samplesPerFrame; sample < (frame + 1) * samplesPerFrame; sample++)
channels.forEach(({ values }, channel) => put(values[sample], steps.channels[channel]));
}
return to.bytes;
}

/** Integer storage spreads each channel, and all coordinates, over 16 bits. Throws a RangeError for what does not fit. */
export function writeC3d(description: C3dDescription): Uint8Array {
const { storage, processor = 'intel', positions = [], analog, firstFrame = 1, frameCount } = description;
const channels = (analog?.channels ?? []).map(({ values }) => values);
const steps = { point: stepFor(positions), channels: channels.map(stepFor) };
const chunks = c3dChunks({ ...description, pointStep: steps.point, inheritance: {
records: (standard) => encodeRecords(parametersOf(description, standard, steps)),
completeHeader(header) {
if (storage === 'integer') header.setFloat(HEADER_OFFSETS.scale, steps.point);
},
} }, [{ ...description, channels }]);
checkSamples(description);
if (storage !== 'integer' && processor === 'intel') return new Uint8Array(Buffer.concat([...chunks]));
const [start, floats] = chunks;
const frames = framesFor(description, floats, steps);
// As in the product, nothing follows the frames under a capped header.
const padding = new Uint8Array(firstFrame + frameCount - 1 < WORD_MAX ? paddingAfter(frames.length) : 0);
return new Uint8Array(Buffer.concat([startFor(processor, start), frames, padding]));
}
