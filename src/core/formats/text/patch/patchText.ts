// How a text is saved: by the least edits that make it hold a changed clip.
import type { Patchable, ReadContext } from '../../format';
import { decodeChunks } from '../encoding';
import type { TextFormat } from '../textModel';
import { eachRepairEdit, lacksPlaces } from './repairEdits';
import { SavedText } from './savedText';

const CHUNK_BYTES = 1 << 20;

export function openTextToPatch(
  language: TextFormat,
  bytes: Uint8Array,
  { name, encoding, sidecar }: ReadContext & { readonly name: string },
): Patchable {
  const skeletonClip = sidecar?.kind === 'skeleton' ? sidecar : undefined;
  // Numbers that get written back need all the digits that the text has.
  const reader = language.createReader({
    fileName: name,
    skeletonClip,
    sizeHint: bytes.length,
    precision: 'double',
  });
  const decode = decodeChunks(encoding, (text) => reader.push(text));
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) decode(bytes.subarray(at, at + CHUNK_BYTES));
  decode();
  const model = reader.finish();
  return {
    clip: model.clip,
    patch({ clip, ...rest }) {
      if (clip.kind !== 'skeleton') return undefined;
      const [change, text] = [{ ...rest, clip }, new SavedText(bytes, encoding)];
      if (lacksPlaces(model, text, change)) return undefined;
      return { bytes: text.patchedInOrder(eachRepairEdit(model, text, change)) };
    },
  };
}
