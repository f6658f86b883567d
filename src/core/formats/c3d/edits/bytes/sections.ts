import { t } from '@vscode/l10n';
import { BLOCK_BYTES, offsetOfBlock, rotationFrameBytes } from '../../c3dFile';
import { HEADER_OFFSETS, LABEL_SECTION } from '../../header';
import { refuseEdit } from '../c3dEdit';
import type { Draft } from './draft';
import { encodeNumbers } from './storedValue';

/** The header holds this block's number in one byte. */
const MAX_PARAMETER_START = 255;

/** A part of the file that starts on a block and that something points to. */
export interface Section {
  readonly kind: 'parameters' | 'frames' | 'rotations' | 'unknown';
  readonly offset: number;
  readonly content: Uint8Array;
  /** Padding, filler or trailing data, as far as the next section. */
  readonly after: Uint8Array;
  readonly moveTo: (block: number) => void;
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
      if (block > MAX_PARAMETER_START)
        refuseEdit(t`The parameters would start at block ${block}; the limit is ${MAX_PARAMETER_START}.`);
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
