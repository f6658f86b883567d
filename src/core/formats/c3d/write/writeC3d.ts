import { t } from '@vscode/l10n';
import { frameRuns } from '../../../model/frames';
import type { SegmentRotations } from '../../../model/markerTrial';
import { joinBytes } from '../../bytes';
import { BLOCK_BYTES, MAX_PARAMETER_BLOCKS, paddingAfter, ROTATION_FLOATS, WORD_MAX } from '../c3dFile';
import { C3D_KEY, EVENT_LABEL_KEY, HEADER_OFFSETS } from '../header';
import { isPositive, NumberView } from '../numbers';
import { type C3dOutline, describeParameters, type FrameRun, list, text } from './standardParameters';
import { encodeRecords, encodeSection, type ParameterDescription, requireInteger } from './writeRecords';

/** What a fresh file takes over from the C3D that its trial was read from. */
export interface Inheritance {
  /** The file's records, given the parameters that the outline implies. */
  records(standard: readonly ParameterDescription[]): Uint8Array[];
  /** Adds to the header's fields. */
  completeHeader(header: NumberView): void;
}

export interface StreamedOutline extends C3dOutline {
  readonly rotations?: SegmentRotations;
  readonly inheritance?: Inheritance;
}

const PARAMETER_BLOCK = 2;
/** A missing matrix and its reliability, as Theia writes them. */
const NO_ROTATION = [0, 0, 0, 1].flatMap((last) => [NaN, NaN, NaN, last]).concat(-1);

function analogShape({ analog }: C3dOutline): { channelCount: number; samplesPerFrame: number } {
  const channelCount = analog?.channels.length ?? 0;
  return { channelCount, samplesPerFrame: analog && channelCount > 0 ? analog.samplesPerFrame : 0 };
}

function checkOutline(outline: C3dOutline): void {
  const { frameRate, frameCount, firstFrame = 1, points = [] } = outline;
  const { channelCount, samplesPerFrame } = analogShape(outline);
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

function writeHeader(view: NumberView, outline: C3dOutline, dataBlock: number): void {
  const { points = [], firstFrame = 1, frameCount, frameRate, pointStep = 1 } = outline;
  const { channelCount, samplesPerFrame } = analogShape(outline);
  view.bytes.set([PARAMETER_BLOCK, C3D_KEY]);
  view.setWord(HEADER_OFFSETS.pointCount, points.length);
  view.setWord(HEADER_OFFSETS.analogValuesPerFrame, channelCount * samplesPerFrame);
  view.setWord(HEADER_OFFSETS.firstFrame, Math.min(firstFrame, WORD_MAX));
  view.setWord(HEADER_OFFSETS.lastFrame, Math.min(firstFrame + frameCount - 1, WORD_MAX));
  view.setFloat(HEADER_OFFSETS.scale, -pointStep);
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
  return 4 * ((outline.points?.length ?? 0) * 4 + channelCount * samplesPerFrame);
}

function encodeFrames(outline: C3dOutline, run: FrameRun): Uint8Array {
  const { points = [], pointStep = 1 } = outline;
  const step = Math.fround(pointStep);
  const { frameCount, positions = [], channels } = run;
  const { samplesPerFrame } = analogShape(outline);
  const view = new NumberView(new Uint8Array(frameCount * frameBytesOf(outline)), 'intel');
  let offset = 0;
  const put = (value: number): void => {
    view.setFloat(offset, value);
    offset += 4;
  };
  for (let frame = 0; frame < frameCount; frame++) {
    for (let sample = frame * points.length; sample < (frame + 1) * points.length; sample++) {
      const at = sample * 3;
      const isPresent = Number.isFinite(positions[at] + positions[at + 1] + positions[at + 2]);
      for (let i = at; i < at + 3; i++) put(isPresent ? positions[i] : 0);
      put(isPresent ? fourthWord(run, sample, step) : -1);
    }
    for (let sample = frame * samplesPerFrame; sample < (frame + 1) * samplesPerFrame; sample++) {
      for (let i = 0; i < channels.length; i++) put(channels[i][sample]);
    }
  }
  return view.bytes;
}

/** The rotations have a section of their own, in the blocks after the frames. */
function rotationGroup(outline: StreamedOutline, dataBlock: number): ParameterDescription[] {
  if (!outline.rotations) return [];
  const { names, samplesPerFrame } = outline.rotations;
  const block = dataBlock + Math.ceil((outline.frameCount * frameBytesOf(outline)) / BLOCK_BYTES);
  // A float holds the block numbers that a word cannot. The type must not depend on `dataBlock`, which it would move.
  const type = block - dataBlock + PARAMETER_BLOCK + MAX_PARAMETER_BLOCKS > WORD_MAX ? 'float' : 'integer';
  return [
    { key: 'ROTATION:USED', type: 'integer', value: names.length, locked: true },
    { key: 'ROTATION:DATA_START', type, value: block, locked: true },
    { key: 'ROTATION:RATIO', type: 'integer', value: samplesPerFrame, locked: true },
    { key: 'ROTATION:RATE', type: 'float', value: outline.frameRate * samplesPerFrame, locked: true },
    ...list(text, 'ROTATION:LABELS', names),
  ];
}

/** Each matrix is followed by its reliability, which is negative where there is none. */
function* rotationChunks(rotations: SegmentRotations, frameCount: number): Generator<Uint8Array> {
  const frameValues = rotations.names.length * rotations.samplesPerFrame * ROTATION_FLOATS;
  for (const [first, count] of frameRuns(frameCount, frameValues)) {
    const matrices = rotations.read(first, count);
    const view = new NumberView(new Uint8Array(count * frameValues * 4), 'intel');
    for (let at = 0, offset = 0; at < matrices.length; at += 16, offset += ROTATION_FLOATS * 4) {
      const matrix = Number.isNaN(matrices[at]) ? NO_ROTATION : [...matrices.subarray(at, at + 16), 0];
      matrix.forEach((value, i) => view.setFloat(offset + i * 4, value));
    }
    yield view.bytes;
  }
  yield new Uint8Array(paddingAfter(frameCount * frameValues * 4));
}

/** The header and the parameters: all that precedes the frames. */
function encodeStart(outline: StreamedOutline): Uint8Array {
  const sectionFor = (dataBlock: number): Uint8Array => {
    const standard = [...describeParameters(outline, dataBlock), ...rotationGroup(outline, dataBlock)];
    return encodeSection(
      joinBytes(outline.inheritance?.records(standard) ?? encodeRecords(standard)),
      'intel',
    );
  };
  // The records name the data's block, but their size does not depend on it.
  const blockCount = sectionFor(0).length / BLOCK_BYTES;
  requireInteger(t`The number of parameter blocks`, blockCount, 1, MAX_PARAMETER_BLOCKS);
  const dataBlock = PARAMETER_BLOCK + blockCount;

  const header = new NumberView(new Uint8Array(BLOCK_BYTES), 'intel');
  writeHeader(header, outline, dataBlock);
  outline.inheritance?.completeHeader(header);
  return joinBytes([header.bytes, sectionFor(dataBlock)]);
}

function paddingBytesOf(outline: StreamedOutline): number {
  const { firstFrame = 1, frameCount } = outline;
  // Under a capped header ezc3d reads to the end of the file, and would take padding for frames.
  if (firstFrame + frameCount - 1 >= WORD_MAX && !outline.rotations) return 0;
  return paddingAfter(frameCount * frameBytesOf(outline));
}

/**
 * A fresh C3D file of Intel floats and UTF-8 text, a run at a time; the runs add up to the outline's frames. An outline
 * that the format cannot hold throws a RangeError here, before any chunk is made.
 */
export function c3dChunks(outline: StreamedOutline, runs: Iterable<FrameRun>): Iterable<Uint8Array> {
  checkOutline(outline);
  const start = encodeStart(outline);
  function* chunks(): Generator<Uint8Array> {
    yield start;
    for (const run of runs) yield encodeFrames(outline, run);
    yield new Uint8Array(paddingBytesOf(outline));
    if (outline.rotations) yield* rotationChunks(outline.rotations, outline.frameCount);
  }
  return chunks();
}
