import type { TextEdit } from '../../src/core/model/textEdit';
import { SavedText } from '../../src/core/formats/text/patch/savedText';

export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const patched = new SavedText(new TextEncoder().encode(text)).patched(edits);
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(patched);
}
