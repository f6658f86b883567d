import { t } from '@vscode/l10n';
import { sum } from '../../../../model/arithmetic';
import {
  BLOCK_BYTES,
  type C3dLayout,
  MAX_PARAMETER_BLOCKS,
  offsetOfBlock,
  paddingAfter,
  ROTATION_FLOATS,
  type RotationLayout,
  WORD_MAX,
} from '../../c3dFile';
import { declaredFrames } from '../../frameRange';
import { HEADER_OFFSETS, LABEL_SECTION } from '../../header';
import { readC3d } from '../../readC3d';
import { type Edited, refuseEdit } from '../c3dEdit';
import type { Draft } from './draft';
import { encodeNumbers, isSameBytes, joinBytes } from './storedValue';

const MAX_PARAMETER_BLOCK = 255;

/** A part of the file that starts on a block and that something points to. */
export interface Section {
  readonly kind: 'parameters' | 'frames' | 'rotations' | 'unknown';
  readonly offset: number;
  readonly content: Uint8Array;
  /** Padding, filler or trailing data, as far as the next section. */
  readonly after: Uint8Array;
  readonly moveTo: (block: number) => void;
}

export function rotationFrameBytes({ segmentCount, samplesPerFrame }: RotationLayout): number {
  return segmentCount * samplesPerFrame * ROTATION_FLOATS * 4;
}

/** Everything after the header, in file order. */
export function findSections(draft: Draft): Section[] {
  const { bytes, layout, parameterSection, processor } = draft.file;
  const { dataOffset, rotations } = layout;
  if (dataOffset > bytes.length) refuseEdit(t`The file ends before its samples begin.`);
  const setHeaderWord = (offset: number, block: number): void =>
    draft.header.bytes.set(
      encodeNumbers(t`A block number`, [block], 'integer', processor, 'unsigned'),
      offset,
    );
  const found: (Omit<Section, 'content' | 'after'> & { length: number })[] = [];
  const add = (kind: Section['kind'], offset: number, length: number, moveTo: Section['moveTo']): void =>
    void found.push({ kind, offset, length, moveTo });

  if (parameterSection.offset > 0) {
    const { offset, endOffset } = parameterSection;
    add('parameters', offset, endOffset - offset, (block) => {
      if (block > MAX_PARAMETER_BLOCK)
        refuseEdit(t`The parameters would start at block ${block}; the limit is ${MAX_PARAMETER_BLOCK}.`);
      draft.header.bytes[HEADER_OFFSETS.parameterBlock] = block;
    });
  }
  const dataBytes = layout.frameCount * layout.frameBytes;
  add('frames', dataOffset, dataBytes, (block) => {
    setHeaderWord(HEADER_OFFSETS.dataBlock, block);
    draft.update('POINT:DATA_START', block);
  });
  if (rotations) {
    add('rotations', rotations.dataOffset, rotations.frameCount * rotationFrameBytes(rotations), (block) =>
      draft.update('ROTATION:DATA_START', block),
    );
  }

  const addUnknown = (block: number, moveTo: Section['moveTo']): void => {
    const at = offsetOfBlock(block);
    const isTaken = found.some(({ offset, length }) => at >= offset && at < offset + length);
    if (at > 0 && at <= bytes.length && !isTaken) add('unknown', at, 0, moveTo);
  };
  for (const key of new Set(draft.parameters().map((parameter) => parameter.key))) {
    if (!key.endsWith(':DATA_START') || key === 'POINT:DATA_START') continue;
    addUnknown(draft.before.count(key) ?? 0, (block) => draft.update(key, block));
  }
  if (draft.header.uint16(LABEL_SECTION.keyOffset) === LABEL_SECTION.key) {
    addUnknown(draft.header.uint16(LABEL_SECTION.blockOffset), (block) =>
      setHeaderWord(LABEL_SECTION.blockOffset, block),
    );
  }

  found.sort((a, b) => a.offset - b.offset);
  return found.map(({ kind, offset, length, moveTo }, index) => {
    const next = found[index + 1]?.offset ?? bytes.length;
    if (offset + length > next) {
      const what = {
        parameters: t`parameters`,
        frames: t`frames`,
        rotations: t`rotations`,
        unknown: t`unknown`,
      }[kind];
      refuseEdit(t`The file's ${what} run into the section at block ${next / BLOCK_BYTES + 1}.`);
    }
    const end = offset + length;
    return { kind, offset, moveTo, content: bytes.subarray(offset, end), after: bytes.subarray(end, next) };
  });
}

function setTrialField(draft: Draft, key: string, frameNumber: number, isNeeded: boolean): void {
  const lowThenHigh = [frameNumber % (WORD_MAX + 1), Math.floor(frameNumber / (WORD_MAX + 1))];
  const data = encodeNumbers(key, lowThenHigh, 'integer', draft.file.processor, 'unsigned');
  const twoWords = { type: 'integer', dimensions: [2], data } as const;
  if (isNeeded && !draft.find(key)) draft.add(key, twoWords);
  for (const parameter of draft.findAll(key)) {
    const { type, data: old } = parameter.value;
    if (type === 'integer' && old.length >= data.length) draft.overwrite(parameter, lowThenHigh);
    else if (type === 'float' || !isNeeded) draft.overwrite(parameter, [frameNumber]);
    else parameter.value = twoWords;
  }
}

/** States a trial's frames in the header and in every convention that the file uses or now needs. */
export function setFrameNumbers(draft: Draft, firstFrame: number, frameCount: number): void {
  const lastFrame = firstFrame + frameCount - 1;
  const isLong = Math.max(lastFrame, frameCount) > WORD_MAX;
  draft.header.setWord(HEADER_OFFSETS.firstFrame, Math.min(firstFrame, WORD_MAX));
  draft.header.setWord(HEADER_OFFSETS.lastFrame, Math.min(lastFrame, WORD_MAX));
  if (isLong && !draft.find('POINT:LONG_FRAMES')) draft.addNumber('POINT:LONG_FRAMES', 'float', frameCount);
  const keys = ['POINT:FRAMES', 'POINT:LONG_FRAMES'];
  // BTS names the count in the singular.
  if (draft.before.count('POINT:FRAME') === draft.file.layout.frameCount) keys.push('POINT:FRAME');
  for (const parameter of keys.flatMap((key) => draft.findAll(key))) {
    draft.overwrite(parameter, [
      parameter.value.type === 'float' ? frameCount : Math.min(frameCount, WORD_MAX),
    ]);
  }
  setTrialField(draft, 'TRIAL:ACTUAL_START_FIELD', firstFrame, isLong);
  setTrialField(draft, 'TRIAL:ACTUAL_END_FIELD', lastFrame, isLong);
}

const SECTION_HEAD_BYTES = 4;
const BLOCK_COUNT_OFFSET = 2;
/** A name length and a group number of 0 end the records. */
export const TERMINATOR_BYTES = 2;
const SHAPE_FIELDS = ['firstFrame', 'frameCount', 'pointCount', 'channelCount', 'samplesPerFrame'] as const;

/** Samples that replace the file's, with whatever they change in its layout. */
export interface NewSamples extends Partial<Pick<C3dLayout, 'firstFrame' | 'frameCount' | 'pointCount'>> {
  readonly frames: Uint8Array;
  readonly rotations?: Uint8Array;
}

const lengthOf = (parts: readonly Uint8Array[]): number => sum(parts.map(({ length }) => length));

/** The section keeps the blocks it has and gains more if it must. Filler beyond them moves along whole. */
function parameterParts(draft: Draft, { content, after }: Section): Uint8Array[] {
  const head = Uint8Array.from(content.subarray(0, SECTION_HEAD_BYTES));
  const records = draft.encodeRecords();
  const ownBytes = Math.min(
    content.length + after.length,
    Math.max(content.length + paddingAfter(content.length), head[BLOCK_COUNT_OFFSET] * BLOCK_BYTES),
  );
  const spare = after.subarray(0, ownBytes - content.length);
  const filler = after.subarray(spare.length);
  const leftover = spare.subarray(0, spare.findLastIndex(Boolean) + 1);
  const length = head.length + records.length;
  if (length === content.length) {
    return [head, records, leftover, new Uint8Array(spare.length - leftover.length), filler];
  }
  const blocks = Math.ceil((length + Math.max(leftover.length, TERMINATOR_BYTES)) / BLOCK_BYTES);
  if (blocks > MAX_PARAMETER_BLOCKS && length > content.length)
    refuseEdit(t`The parameters would take ${blocks} blocks; the limit is ${MAX_PARAMETER_BLOCKS}.`);
  head[BLOCK_COUNT_OFFSET] = Math.min(MAX_PARAMETER_BLOCKS, Math.max(head[BLOCK_COUNT_OFFSET], blocks));
  const zeros = Math.max(ownBytes, blocks * BLOCK_BYTES) - length - leftover.length;
  return [head, records, leftover, new Uint8Array(zeros), filler];
}

/** New samples get new padding. Whatever else followed the old ones follows them too. */
function sampleParts(draft: Draft, section: Section, samples: Uint8Array, isPadded: boolean): Uint8Array[] {
  const { content, after } = section;
  const oldPadding = after.subarray(0, paddingAfter(content.length));
  // Some writers fill the last block with whatever was in memory.
  const isPadding = after.length === paddingAfter(content.length) || oldPadding.every((byte) => byte === 0);
  const trailing = isPadding ? after.subarray(oldPadding.length) : after;
  const hasData = trailing.some((byte) => byte !== 0);
  if (hasData) draft.notes.push(t`${trailing.length} bytes that follow the samples were kept as they are.`);
  if (!isPadded && !hasData) return [samples];
  return [samples, new Uint8Array(isPadding ? paddingAfter(samples.length) : 0), trailing];
}

/**
 * Where the file's length chose the layout against the header, the header is put right: other programs go by it, and
 * after the edit the length may not tell.
 */
export function stateLayout(draft: Draft, { pointCount, channelCount, samplesPerFrame }: C3dLayout): void {
  const analogValues = channelCount * samplesPerFrame;
  draft.header.setWord(HEADER_OFFSETS.pointCount, pointCount);
  draft.header.setWord(HEADER_OFFSETS.analogValuesPerFrame, Math.min(analogValues, WORD_MAX));
  if (analogValues > 0) draft.header.setWord(HEADER_OFFSETS.analogSamplesPerFrame, samplesPerFrame);
  if (draft.before.count('POINT:USED') !== pointCount) draft.update('POINT:USED', pointCount);
  if (draft.before.count('ANALOG:USED') !== channelCount) draft.update('ANALOG:USED', channelCount);
}

/** A cut file's count must become the true one, or padding would be read as its missing frames. */
function settleCutFile(draft: Draft, samples: NewSamples): boolean {
  const { header, layout } = draft.file;
  const declared = declaredFrames(header, draft.before, layout.frameCount, () => undefined).frameCount;
  // A count that overflowed its word is read from the file's length, which is about to change.
  if (declared < layout.frameCount && samples.frameCount === undefined)
    setFrameNumbers(draft, layout.firstFrame, layout.frameCount);
  if (declared <= layout.frameCount) return false;
  if (samples.frameCount === undefined) {
    setFrameNumbers(draft, layout.firstFrame, layout.frameCount);
    draft.notes.push(
      t`The file was cut short. It now counts the ${layout.frameCount} whole frames it holds.`,
    );
  }
  return true;
}

/** In a file that contradicts itself, a sound change can tip the reading another way. */
export function checkReadsBack(
  bytes: Uint8Array,
  encoding: string,
  expected: Pick<C3dLayout, (typeof SHAPE_FIELDS)[number]>,
): void {
  const layout = readC3d(bytes, { encoding }).file?.layout;
  if (SHAPE_FIELDS.every((field) => layout?.[field] === expected[field])) return;
  refuseEdit(
    t`The file's header and parameters disagree, and after this edit its samples would be read differently.`,
  );
}

/** Builds the edited file. Sections keep their order, and every pointer follows its section. */
export function assemble(draft: Draft, samples?: NewSamples): Edited {
  const { bytes: input, layout, header, encoding } = draft.file;
  const expected = { ...layout, ...samples };
  const isCut = samples !== undefined && settleCutFile(draft, samples);
  if (samples) stateLayout(draft, { ...layout, pointCount: expected.pointCount });
  const sections = findSections(draft);
  // ezc3d reads to the end of a file whose header stops at its cap, and would take padding for frames.
  const isPadded = expected.firstFrame + expected.frameCount - 1 < WORD_MAX;

  const bodies = sections.map((section) => {
    const { kind, content, after } = section;
    if (kind === 'parameters') return parameterParts(draft, section);
    const replacement = kind === 'unknown' ? undefined : samples?.[kind];
    if (!replacement || content.length === 0) return [content, after];
    return sampleParts(
      draft,
      isCut ? { ...section, after: new Uint8Array() } : section,
      replacement,
      isPadded,
    );
  });

  let offset = sections[0].offset;
  const isResized = sections.some(
    ({ kind, content }, index) =>
      kind === 'parameters' && lengthOf(bodies[index].slice(0, 2)) !== content.length,
  );
  // Without a usable pointer, the samples are found from where the parameters end.
  const needsPointer = isResized && offsetOfBlock(header.dataBlock) !== layout.dataOffset;
  const leads = sections.map((section, index) => {
    const lead = new Uint8Array(paddingAfter(offset));
    offset += lead.length;
    if (offset !== section.offset || (needsPointer && section.kind === 'frames')) {
      section.moveTo(offset / BLOCK_BYTES + 1);
    }
    const length = lengthOf(bodies[index]);
    offset += length;
    // A pointer to an empty section at the end of the file needs no padding before it.
    return !isPadded && length === 0 && index === sections.length - 1 ? new Uint8Array() : lead;
  });

  const bytes = joinBytes([
    draft.header.bytes,
    input.subarray(BLOCK_BYTES, sections[0].offset),
    ...sections.flatMap((section, index) => [
      leads[index],
      // The records are encoded again, now that the pointers among them are known.
      ...(section.kind === 'parameters' ? parameterParts(draft, section) : bodies[index]),
    ]),
  ]);
  if (isSameBytes(bytes, input)) return { bytes: input };
  checkReadsBack(bytes, encoding, expected);
  return { bytes, notes: draft.notes };
}
