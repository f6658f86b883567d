import { t } from '@vscode/l10n';
import type { C3dDescription, C3dOutline, FrameRun, Scales } from './c3dDescription';
import { BLOCK_BYTES, MAX_PARAMETER_BLOCKS, offsetOfBlock, PROCESSOR_CODES, WORD_MAX } from './c3dFile';
import { C3D_KEY, HEADER_OFFSETS } from './header';
import { isPositive, NumberView } from './numbers';
import { describeParameters } from './standardParameters';
import { encodeRecords, requireInteger } from './writeRecords';

export type { C3dDescription } from './c3dDescription';

const PARAMETER_BLOCK = 2;
/** The stored value of the largest coordinate or sample, a little inside a signed word. */
const FULL_SCALE = 32_000;
/** Says that header events have four-character labels. */
const EVENT_LABEL_KEY = 12345;

function analogShape({ analog }: C3dOutline): { channelCount: number; samplesPerFrame: number } {
  const channelCount = analog?.channels.length ?? 0;
  return { channelCount, samplesPerFrame: analog && channelCount > 0 ? analog.samplesPerFrame : 0 };
}

function checkOutline(description: C3dOutline): void {
  const { frameRate, frameCount, firstFrame = 1, points = [] } = description;
  const { channelCount, samplesPerFrame } = analogShape(description);
  if (!isPositive(frameRate))
    throw new RangeError(t`The frame rate is ${frameRate}; expected a number above 0.`);
  requireInteger(t`The frame count`, frameCount, 0, 2 ** 24);
  requireInteger(t`The first frame`, firstFrame, frameCount === 0 ? 1 : 0, 2 ** 31);
  requireInteger(t`The number of points`, points.length, 0, WORD_MAX);
  requireInteger(
    t`The number of analog samples a frame`,
    samplesPerFrame,
    Math.min(1, channelCount),
    WORD_MAX,
  );
  requireInteger(t`Analog channels × samples a frame`, channelCount * samplesPerFrame, 0, WORD_MAX);
}

function checkSamples(description: C3dDescription): void {
  const { frameCount, points = [], positions = [], analog } = description;
  const { samplesPerFrame } = analogShape(description);
  const requireLength = (what: string, values: ArrayLike<number> | undefined, perFrame: number): void => {
    if (!values || values.length === frameCount * perFrame) return;
    throw new RangeError(`${what} has ${values.length} values; expected ${frameCount * perFrame}.`);
  };
  requireLength('positions', positions, points.length * 3);
  requireLength('residuals', description.residuals, points.length);
  requireLength('cameraMasks', description.cameraMasks, points.length);
  for (const { name, values } of analog?.channels ?? [])
    requireLength(`Channel ${name}`, values, samplesPerFrame);
}

function stepFor(values: ArrayLike<number>): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) largest = Math.max(largest, Math.abs(values[i]));
  }
  return Math.fround(largest / FULL_SCALE) || 1;
}

function writeHeader(view: NumberView, description: C3dOutline, scales: Scales, dataBlock: number): void {
  const { points = [], firstFrame = 1, frameCount, frameRate, storage } = description;
  const { channelCount, samplesPerFrame } = analogShape(description);
  view.bytes.set([PARAMETER_BLOCK, C3D_KEY]);
  view.setWord(HEADER_OFFSETS.pointCount, points.length);
  view.setWord(HEADER_OFFSETS.analogValuesPerFrame, channelCount * samplesPerFrame);
  view.setWord(HEADER_OFFSETS.firstFrame, Math.min(firstFrame, WORD_MAX));
  view.setWord(HEADER_OFFSETS.lastFrame, Math.min(firstFrame + frameCount - 1, WORD_MAX));
  view.setFloat(HEADER_OFFSETS.scale, storage === 'integer' ? scales.point : -scales.point);
  view.setWord(HEADER_OFFSETS.dataBlock, dataBlock);
  view.setWord(HEADER_OFFSETS.analogSamplesPerFrame, samplesPerFrame);
  view.setFloat(HEADER_OFFSETS.frameRate, frameRate);
  view.setWord(HEADER_OFFSETS.eventLabelKey, EVENT_LABEL_KEY);
}

/** A measured residual is at least one step, since 0 means computed, and stops at the byte's 255. */
function fourthWord({ residuals, cameraMasks }: FrameRun, sample: number, step: number): number {
  const residual = residuals?.[sample] ?? 0;
  const steps = residual > 0 ? Math.min(0xff, Math.max(1, Math.round(residual / step))) : 0;
  return (requireInteger('A camera mask', cameraMasks?.[sample] ?? 0, 0, 0x7f) << 8) | steps;
}

function frameBytesOf(outline: C3dOutline): number {
  const { channelCount, samplesPerFrame } = analogShape(outline);
  const valueCount = (outline.points?.length ?? 0) * 4 + channelCount * samplesPerFrame;
  return valueCount * (outline.storage === 'integer' ? 2 : 4);
}

function writeFrames(bytes: Uint8Array, outline: C3dOutline, scales: Scales, run: FrameRun): void {
  const { points = [], storage, processor = 'intel' } = outline;
  const { frameCount, positions = [], channels } = run;
  const { samplesPerFrame } = analogShape(outline);
  const view = new NumberView(bytes, processor);
  let offset = 0;
  const put = (value: number, step: number): void => {
    if (storage === 'integer') {
      view.setWord(offset, requireInteger('A stored sample', Math.round(value / step), -0x8000, 0x7fff));
    } else view.setFloat(offset, value);
    offset += storage === 'integer' ? 2 : 4;
  };
  for (let frame = 0; frame < frameCount; frame++) {
    for (let sample = frame * points.length; sample < (frame + 1) * points.length; sample++) {
      const at = sample * 3;
      const isPresent = Number.isFinite(positions[at] + positions[at + 1] + positions[at + 2]);
      for (let i = at; i < at + 3; i++) put(isPresent ? positions[i] : 0, scales.point);
      put(isPresent ? fourthWord(run, sample, scales.point) : -1, 1);
    }
    for (let sample = frame * samplesPerFrame; sample < (frame + 1) * samplesPerFrame; sample++) {
      for (let i = 0; i < channels.length; i++) put(channels[i][sample], scales.channels[i]);
    }
  }
}

/** The header and the parameters: all that precedes the frames. */
function encodeStart(outline: C3dOutline, scales: Scales): Uint8Array {
  const { processor = 'intel' } = outline;
  // The records name the data's block, but their size does not depend on it.
  const recordsFor = (block: number): Uint8Array[] =>
    encodeRecords(describeParameters(outline, scales, block), processor);
  // Four bytes lead the section, and two zeros end it.
  const sectionBytes = recordsFor(0).reduce((size, record) => size + record.length, 4 + 2);
  const blockCount = Math.ceil(sectionBytes / BLOCK_BYTES);
  requireInteger(t`The number of parameter blocks`, blockCount, 1, MAX_PARAMETER_BLOCKS);
  const dataBlock = PARAMETER_BLOCK + blockCount;

  const view = new NumberView(new Uint8Array(offsetOfBlock(dataBlock)), processor);
  writeHeader(view, outline, scales, dataBlock);
  let offset = offsetOfBlock(PARAMETER_BLOCK);
  for (const part of [[1, C3D_KEY, blockCount, PROCESSOR_CODES[processor]], ...recordsFor(dataBlock)]) {
    view.bytes.set(part, offset);
    offset += part.length;
  }
  return view.bytes;
}

function paddingBytesOf(outline: C3dOutline): number {
  const { firstFrame = 1, frameCount } = outline;
  // Under a capped header ezc3d reads to the end of the file, and would take padding for frames.
  if (firstFrame + frameCount - 1 >= WORD_MAX) return 0;
  const dataBytes = frameCount * frameBytesOf(outline);
  return Math.ceil(dataBytes / BLOCK_BYTES) * BLOCK_BYTES - dataBytes;
}

/** A fresh C3D file, with text in UTF-8. Throws a RangeError for anything that the format cannot hold. */
export function writeC3d(description: C3dDescription): Uint8Array {
  checkOutline(description);
  checkSamples(description);
  const { storage, frameCount, positions = [], analog } = description;
  const channels = (analog?.channels ?? []).map(({ values }) => values);
  const scales: Scales = {
    point: stepFor(positions),
    channels: channels.map((values) => (storage === 'integer' ? stepFor(values) : 1)),
  };
  const start = encodeStart(description, scales);
  const bytes = new Uint8Array(
    start.length + frameCount * frameBytesOf(description) + paddingBytesOf(description),
  );
  bytes.set(start);
  writeFrames(bytes.subarray(start.length), description, scales, { ...description, channels });
  return bytes;
}

/**
 * The same in pieces, a run at a time; the runs add up to the outline's frames. Storage is float, since the steps
 * of integers depend on every sample. An outline that does not fit throws here, before any piece is made.
 */
export function c3dPieces(
  outline: Omit<C3dOutline, 'storage'>,
  runs: Iterable<FrameRun>,
): Iterable<Uint8Array> {
  checkOutline(outline);
  const scales: Scales = {
    point: Math.fround(outline.residualStep ?? 1),
    channels: (outline.analog?.channels ?? []).map(() => 1),
  };
  const start = encodeStart(outline, scales);
  function* pieces(): Generator<Uint8Array> {
    yield start;
    for (const run of runs) {
      const bytes = new Uint8Array(run.frameCount * frameBytesOf(outline));
      writeFrames(bytes, outline, scales, run);
      yield bytes;
    }
    yield new Uint8Array(paddingBytesOf(outline));
  }
  return pieces();
}
