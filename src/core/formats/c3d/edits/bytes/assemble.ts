import { t } from '@vscode/l10n';
import { isSameBytes, joinBytes, totalLength } from '../../../bytes';
import {
  BLOCK_BYTES,
  type C3dLayout,
  MAX_PARAMETER_BLOCKS,
  offsetOfBlock,
  paddingAfter,
  WORD_MAX,
} from '../../c3dFile';
import { declaredFrames } from '../../frameRange';
import { SECTION_HEAD_BYTES, TERMINATOR_BYTES } from '../../records';
import { type Edited, refuseEdit } from '../c3dEdit';
import type { Draft } from './draft';
import { findSections, type Section } from './sections';
import { checkReadsBack, setFrameNumbers, stateLayout } from './statedLayout';

const BLOCK_COUNT_OFFSET = 2;

/** Samples that replace the file's, with whatever they change in its layout. */
export interface NewSamples extends Partial<Pick<C3dLayout, 'firstFrame' | 'frameCount' | 'pointCount'>> {
  readonly frames: Uint8Array;
  readonly rotations?: Uint8Array;
}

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

/** A cut file's count must become the true one, or padding would be read as its missing frames. Returns whether it is cut. */
function correctFrameCount(draft: Draft, samples: NewSamples): boolean {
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

/** Builds the edited file. Sections keep their order, and every pointer follows its section. */
export function assemble(draft: Draft, samples?: NewSamples): Edited {
  const { bytes: input, layout, header, encoding } = draft.file;
  const expected = { ...layout, ...samples };
  const isCut = samples !== undefined && correctFrameCount(draft, samples);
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
      kind === 'parameters' && totalLength(bodies[index].slice(0, 2)) !== content.length,
  );
  // Without a usable pointer, the samples are found from where the parameters end.
  const needsPointer = isResized && offsetOfBlock(header.dataBlock) !== layout.dataOffset;
  const leads = sections.map((section, index) => {
    const lead = new Uint8Array(paddingAfter(offset));
    offset += lead.length;
    if (offset !== section.offset || (needsPointer && section.kind === 'frames')) {
      section.moveTo(offset / BLOCK_BYTES + 1);
    }
    const length = totalLength(bodies[index]);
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
